"""Previews and calls for dice in words."""

from tracker.rules.mechanics.armour import armour
from tracker.rules.mechanics.rolls import range_band
from tracker.rules.queries.preview import AttackOdds, ModeOdds, MoveOdds
from tracker.rules.state.dice import Ask
from tracker.rules.state.fight import Combatant
from tracker.rules.state.house import HouseRules
from tracker.rules.state.values import total
from tracker.text.language import N_, _
from tracker.text.names import mode_name
from tracker.text.numbers import (
    armour_words,
    dice,
    dotted,
    mean,
    number,
    percent,
    points,
    signed,
)
from tracker.text.terms import armour_sum, spelt_out, term_rows

_ASKS = {
    "attack": N_("Attack roll. Target: {target}"),
    "damage": N_("Damage, hit {hit} of {hits}. Target: {target}"),
    "save": N_("Agility save"),
    "fall": N_("Damage from the fall"),
    "skill": N_("Skill roll"),
    "cost": N_("AP that the action costs"),
    "item": N_("{what}: healing. Target: {target}"),
    "harm": N_("{what}: damage"),
    "recovery": N_("{what}: healing"),
    "free": N_("Roll"),
}


def ask_words(ask: Ask, names: dict[int, str]) -> tuple[str, str]:
    """What the roll is for, and what to type."""
    target = names.get(ask.target or 0, "")
    purpose = _(_ASKS[ask.purpose]).format(target=target, hit=ask.hit, hits=ask.hits, what=ask.what)
    entry = _("Total of {dice}: {least} to {most}").format(
        dice=dice(ask.dice), least=number(ask.dice.least), most=number(ask.dice.most)
    )
    return purpose, entry


def reach_words(metres: int | None) -> str:
    return _("the GM enters the cost") if metres is None else _("up to {n} m").format(n=metres)


def _tiring(odds: MoveOdds) -> str:
    return _("fatigue {change}").format(change=signed(odds.fatigue)) if odds.fatigue else ""


def move_summary(odds: MoveOdds) -> str:
    further = "" if odds.further is None else _("{n} m more fit").format(n=odds.further)
    return dotted(points(odds.ap), further, armour_words(odds.armour), _tiring(odds))


def move_risk(odds: MoveOdds) -> str:
    if odds.dc is None:
        return _("No save")
    return _("Save against {dc}: stumble {stumble}, fall {fall}").format(
        dc=odds.dc, stumble=percent(odds.stumble), fall=percent(odds.fall)
    )


def mode_summary(mode: str, odds: ModeOdds) -> str:
    lines = [
        f"{mode_name(mode)}: {reach_words(odds.reach)}",
        _("Actions on the move: {penalty}").format(penalty=signed(odds.penalty)),
        dotted(armour_words(odds.armour), _tiring(odds.move) if odds.move else ""),
    ]
    return "\n".join([*lines, move_risk(odds.move)] if odds.move else lines)


def attack_rows(odds: AttackOdds) -> list[tuple[str, str]]:
    rows = term_rows(odds.terms)
    for at, term in enumerate(odds.terms):
        if term.label == "range" and odds.shot.weapon.range:
            near, far = range_band(-term.value, odds.shot.weapon.range)
            rows[at] = _("Range, {near}–{far} m").format(near=near, far=far), rows[at][1]
    return [*rows, (_("Against AC"), number(total(odds.victims[0].armour)))]


def attack_sum(odds: AttackOdds) -> str:
    return _("d20{terms} against AC {ac}").format(
        terms=spelt_out(0, odds.terms)[1:], ac=armour_sum(odds.victims[0].armour)
    )


def face_needed(odds: AttackOdds) -> str:
    return (
        _("Cannot hit")
        if odds.victims[0].needs is None
        else _("Hits on {n}+").format(n=odds.victims[0].needs)
    )


def attack_outlook(odds: AttackOdds) -> str:
    text = _("On average: hits {hits}, damage {damage}").format(
        hits=number(odds.victims[0].hits),
        damage="?" if odds.victims[0].damage is None else mean(odds.victims[0].damage),
    )
    return dotted(text, _("lands next turn") if odds.owed else "")


def stopping_words(odds: AttackOdds | None) -> str:
    if odds is None:
        return _("Stopping first leaves no AP to attack")
    if odds.owed:
        return _("Stopping first: {chance}, but it lands next turn").format(
            chance=percent(odds.victims[0].chance)
        )
    return _("Stopping first: {chance}").format(chance=percent(odds.victims[0].chance))


def armour_explained(who: Combatant, house: HouseRules) -> str:
    return _("Against shots from afar: {ranged}\nIn melee: {melee}").format(
        ranged=armour_sum(armour(who, house, True)), melee=armour_sum(armour(who, house, False))
    )
