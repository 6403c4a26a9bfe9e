"""Armour class."""

from tracker.rules.state.fight import Combatant
from tracker.rules.state.house import HouseRules
from tracker.rules.state.tables import METRES_RUN_PER_AC, MODES
from tracker.rules.state.values import Term, Terms, nonzero, total


def stationary(who: Combatant) -> bool:
    return who.idle or not who.mode.moves


def armour(who: Combatant, house: HouseRules, ranged: bool, metres: int | None = None) -> Terms:
    """The terms of the AC. A ranged attack with no `metres` comes from afar."""
    terms = [Term("condition", each.ac, each.name) for each in who.conditions]
    covering: str | None = who.declaration.mode
    if stationary(who):
        terms.append(Term("stationary", -max(0, who.agility_ac)))
        low = (key for key, mode in MODES.items() if mode.cover and mode.posture == who.posture)
        covering = next(low, None) if house.posture_ac_when_still else None
    elif who.mode.running:
        bonus = who.turn.metres_run // METRES_RUN_PER_AC
        terms.append(Term("mode", bonus, who.declaration.mode))
    if covering and ranged:
        mode = MODES[covering]
        if not mode.cover_from_afar or metres is None or metres >= house.crawl_cover_from:
            terms.append(Term("mode", mode.cover, covering))
    return (Term("ac", who.ac), *nonzero(*terms))


def armour_classes(who: Combatant, house: HouseRules) -> tuple[int, int]:
    """The AC against a shot from afar, and in melee."""
    return total(armour(who, house, True)), total(armour(who, house, False))
