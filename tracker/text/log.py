"""The GM's log: every event in words, every sum spelt out.

Lines are in the present tense with the name apart, so Russian needs no gender or case.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.rules.engine import events as ev
from tracker.rules.engine.entry import Entry
from tracker.rules.state.sheet import given
from tracker.rules.state.timeline import Span, Task
from tracker.rules.state.values import Terms
from tracker.text import names as words
from tracker.text.house import house_changes
from tracker.text.language import _, ngettext
from tracker.text.numbers import MINUS, dice, metres, number, points, signed
from tracker.text.status import backing_words, condition_text, deed_name
from tracker.text.terms import armour_sum, spelt_out

Names = dict[int, str]


class Line(NamedTuple):
    who: str
    text: str
    tone: str = "plain"  # or quiet, round, harm, ruling


def log_lines(entry: Entry, names: Names) -> list[Line]:
    lines = []
    for event in entry.events:
        who = names[event.who] if isinstance(event, ev.About) else ""
        for part in (_clock, _moving, _acting, _lineup, _table):
            lines += [Line(who, text, tone) for text, tone in part(event, names)]
    return lines


Said = Iterator[tuple[str, str]]


def _ruling(text: str) -> tuple[str, str]:
    return _("{text} (GM's ruling)").format(text=text), "ruling"


def _cost(span: Span) -> str:
    return points(span.end - span.start)


def _roll(die: int, terms: Terms, total: int) -> str:
    text = f"{spelt_out(die, terms)} = {number(total)}" if terms else str(die)
    return _("natural {sum}").format(sum=text) if die in (1, 20) else text


def damage_words(amount: int) -> str:
    return _("{n} damage").format(n=amount)


def _clock(event: ev.Event, names: Names) -> Said:
    match event:
        case ev.RoundBegan():
            yield _("Round {n}").format(n=event.round), "round"
        case ev.TurnBegan():
            yield _("begins the turn"), "quiet"
        case ev.Delayed():
            yield _("delays the turn"), "plain"
        case ev.Resumed():
            yield _("resumes the turn"), "plain"
        case ev.Rested():
            yield _("rests: fatigue {change}").format(change=signed(-event.points)), "plain"
        case ev.ConditionCounted(turns=0) | ev.ConditionEnded():
            yield _("condition ends: {name}").format(name=event.name), "plain"
        case ev.ConditionSet():
            yield (
                _("condition: {name}").format(name=condition_text(event.condition, names)),
                "plain",
            )


def _moving(event: ev.Event, names: Names) -> Said:
    match event:
        case ev.Declared():
            parts = words.mode_name(event.declaration.mode), backing_words(event.declaration)
            text = _("declares: {mode}").format(mode=", ".join(filter(None, parts)))
            yield _ruling(text) if event.forced else (text, "plain")
        case ev.PostureChanged():
            yield f"{words.posture_phrase(event.to)}, {_cost(event.span)}", "plain"
        case ev.CareTaken():
            yield _("takes care, {ap}").format(ap=_cost(event.span)), "plain"
        case ev.Moved() if event.span.metres:
            parts = move_words(event.span.metres, event.span.what), _cost(event.span)
            yield ", ".join((*parts, _("backing")) if event.backing else parts), "plain"
        case ev.SaveWaived():
            yield _ruling(_("makes no save"))
        case ev.SaveRolled():
            yield _save(event), "harm" if event.fell or event.ap_lost else "plain"
        case ev.Tired():
            yield _("tires: fatigue {change}").format(change=signed(event.points)), "plain"


def move_words(distance: int, mode: str) -> str:
    return _("moves {n} m {manner}").format(n=distance, manner=words.mode_manner(mode))


def _save(event: ev.SaveRolled) -> str:
    text = _("Agility save ({surface}): {sum} against {dc}.").format(
        surface=words.surface_name(event.surface),
        sum=_roll(event.die, event.terms, event.total),
        dc=event.against,
    )
    outcome = [_("Falls") if event.fell else _("Stumbles") if event.ap_lost else _("Success")]
    if event.ap_lost:
        outcome.append(_("loses {ap}").format(ap=points(event.ap_lost)))
    if event.damage:
        outcome.append(damage_words(event.damage))
    return f"{text} {', '.join(outcome)}"


def _acting(event: ev.Event, names: Names) -> Said:
    match event:
        case ev.Acted():
            facts = {"what": deed_name(event.deed), "ap": _cost(event.span), "owed": event.owed}
            if event.owed:
                yield _("{what}: {ap} paid, {owed} more to pay").format(**facts), "plain"
            elif event.continued:
                yield _("{what}: the last {ap} paid").format(**facts), "plain"
            elif isinstance(event.deed, Task):
                yield "{what}, {ap}".format(**facts), "plain"
        case ev.Dropped():
            text = _("{what}: cancelled") if event.cancelled else _("{what}: lapses")
            yield text.format(what=deed_name(event.deed)), "plain"
        case ev.AmbushSet():
            yield _("keeps {ap} for the ambush").format(ap=points(event.ap)), "plain"
        case ev.AttackRolled():
            text = f"{_aim(event, names)} {_outcome(event)}"
            ruled = event.shot.hits is not None or event.shot.damage is not None
            yield _ruling(text) if ruled else (text, "plain")
        case ev.SkillRolled():
            text = _("skill roll: {sum} against {dc}.").format(
                sum=_roll(event.die, event.terms, event.total), dc=number(event.against)
            )
            yield f"{text} {_('Success') if event.success else _('Failure')}", "plain"


def attack_words(melee: bool, target: str) -> str:
    return (_("strikes {target}") if melee else _("shoots {target}")).format(target=target)


def _aim(event: ev.AttackRolled, names: Names) -> str:
    shot = event.shot
    details = [shot.weapon.name]
    if shot.distance is not None and not shot.weapon.melee:
        details.append(metres(shot.distance))
    if shot.sniper:
        details.append(_("sniper shot"))
    return _("{attack} ({details}): {sum} against AC {ac}.").format(
        attack=attack_words(shot.weapon.melee, names[shot.target]),
        details=", ".join(details),
        sum=_roll(event.die, event.terms, event.total),
        ac=armour_sum(event.armour),
    )


def hit_words(hits: int) -> str:
    if hits > 1:
        return ngettext("{n} hit", "{n} hits", hits)
    return _("Hit") if hits else _("Miss")


def _outcome(event: ev.AttackRolled) -> str:
    if not event.hits and not event.damage:
        return hit_words(0)
    damage = damage_words(event.damage)
    if len(event.rolled) > 1 or (event.rolled and event.absorption):
        if event.absorption:
            each = (f"{number(roll)} {MINUS} {event.absorption}" for roll in event.rolled)
            sums = _("{rolls} absorbed").format(rolls=words.listed(list(each), 20))
        else:
            sums = words.listed([number(roll) for roll in event.rolled], 20)
        damage += f" ({sums})"
    return f"{hit_words(event.hits)}, {damage}"


def _lineup(event: ev.Event, names: Names) -> Said:
    match event:
        case ev.Joined():
            yield _("joins, from the next round") if event.waits else _("joins the fight"), "quiet"
        case ev.Left():
            yield _("leaves the fight"), "plain"
        case ev.Placed():
            yield _("takes place {n} in the order").format(n=event.place + 1), "quiet"
        case ev.Edited() if given(event.changes).keys() == {"at"} and not event.was.at:
            yield _("is placed on the map"), "quiet"
        case ev.Edited():
            was = given(event.was)
            changes = (_change(key, was[key], now) for key, now in given(event.changes).items())
            yield _ruling("; ".join(changes))
        case ev.ApGiven():
            yield _ruling(
                _("AP left: {n} ({change})").format(n=event.left, change=signed(event.amount))
            )
        case ev.Hurt(cause="gm"):
            yield _("takes {n} damage").format(n=event.amount), "harm"
        case ev.Healed():
            yield _("regains {n} HP").format(n=event.amount), "plain"
        case ev.WentDown():
            yield _("is down"), "harm"


def _change(key: str, was: object, now: object) -> str:
    if key in ("weapons", "notes"):
        return _("{field}: changed").format(field=words.field_name(key))
    return f"{words.field_name(key)}: {_value(key, was)} → {_value(key, now)}"


def _value(key: str, value: object) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, int | float):
        return number(value)
    if isinstance(value, tuple):
        return f"({'; '.join(map(number, value))})"
    if key == "posture":
        return words.posture_name(str(value))
    if key in ("side", "size"):
        return _((words.SIDE_NAMES | words.SIZE_NAMES)[str(value)])
    return "—" if value is None else str(value)


def _table(event: ev.Event, names: Names) -> Said:
    match event:
        case ev.SurfaceSet():
            yield _("Ground: {surface}").format(surface=words.surface_name(event.surface)), "plain"
        case ev.HouseRulesSet() if changes := house_changes(event.rules):
            yield _("House rules: {changes}").format(changes=changes), "ruling"
        case ev.DiceRolled():
            text = _("Roll of {dice}: {total}")
            faces = words.listed([str(face) for face in event.faces], 30)
            text = text.format(dice=dice(event.expression), total=number(event.total))
            yield f"{text} ({faces})" if faces else text, "plain"
        case ev.GridSet():
            grid = _(words.GRID_NAMES[event.grid]) if event.grid else _("No map")
            yield _("Map: {change}").format(change=grid), "quiet"
        case ev.Painted():
            cells = ngettext("{n} cell painted", "{n} cells painted", len(event.cells))
            yield _("Map: {change}").format(change=cells), "quiet"
        case ev.PictureSet():
            change = _("picture placed") if event.picture else _("picture removed")
            yield _("Map: {change}").format(change=change), "quiet"
        case ev.ScreenSet():
            text = _("Players see the map: {map}; enemies' AP: {ap}")
            yield text.format(map=_value("", event.map), ap=_value("", event.enemy_ap)), "quiet"


def entry_title(entry: Entry, names: Names, most: int = 48) -> str:
    """A step in a few words, for the undo menu."""
    if ended := next((e for e in entry.events if isinstance(e, ev.TurnEnded)), None):
        return _("end of turn: {name}").format(name=names[ended.who])
    lines = [line for line in log_lines(entry, names) if line.tone != "round"]
    if not lines:
        return _("a step that changed nothing")
    line = next((each for each in lines if each.tone != "quiet"), lines[0])
    title = f"{line.who} — {line.text}" if line.who else line.text
    return title if len(title) <= most else title[: most - 1].rstrip() + "…"
