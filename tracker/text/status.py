"""A combatant's state in a few words."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.rules.state.fight import Combatant, Condition, Declaration, Fight
from tracker.rules.state.timeline import Deed, Shot
from tracker.text.language import _, ngettext
from tracker.text.names import SIDE_NAMES, SIZE_NAMES, action_name, field_name, posture_name
from tracker.text.numbers import dotted, signed


def backing_words(declaration: Declaration) -> str:
    if declaration.careful:
        return _("backing, careful")
    return _("backing") if declaration.backing else ""


def deed_name(deed: Deed, short: bool = False) -> str:
    if isinstance(deed, Shot):
        return deed.weapon.name
    return action_name(deed.what, short) if deed.listed else deed.what


def condition_text(condition: Condition, names: dict[int, str]) -> str:
    effects = [
        f"{label} {signed(value)}"
        for label, value in (
            (_("rolls"), condition.rolls),
            (_("AC"), condition.ac),
            (_("AP"), condition.ap),
        )
        if value
    ]
    if until := condition.until:
        if until.edge == "start":
            when = _("until the start of a turn: {name}")
        else:
            when = _("until the end of a turn: {name}")
        effects.append(when.format(name=names[until.of]))
        if until.turns > 1:
            effects.append(ngettext("{n} turn", "{n} turns", until.turns))
    return f"{condition.name} ({', '.join(effects)})" if effects else condition.name


def status_line(fight: Fight, who: Combatant) -> str:
    return dotted(*_states(fight, who))


def _states(fight: Fight, who: Combatant) -> Iterator[str]:
    if who.hidden:
        yield _("hidden")
    if who.down:
        yield _("down")
        return
    if who.turn.delayed:
        yield _("delaying")
    if who.in_ambush:
        yield _("in ambush")
    if who.waits_in == fight.round:
        yield _("joins next round")
    if who.pending:
        what = deed_name(who.pending.deed, short=True)
        yield _("{what}: {n} AP to pay").format(what=what, n=who.pending.owed)
    if who.posture != "standing":
        yield posture_name(who.posture)
    yield backing_words(who.declaration)
    for each in who.conditions:
        yield f"{each.name} ({each.until.turns})" if each.until else each.name


def combatant_details(fight: Fight, who: Combatant) -> str:
    """What the row has no room for."""
    figures = (f"{field_name(key)} {getattr(who, key)}" for key in ("con", "save", "absorption"))
    lines = [
        dotted(who.name, _(SIDE_NAMES[who.side]), _(SIZE_NAMES[who.size])),
        dotted(*figures),
        status_line(fight, replace(who, conditions=())),
        *(condition_text(each, fight.names) for each in who.conditions),
        who.notes,
    ]
    return "\n".join(filter(None, lines))
