"""Fatigue and rest."""

from tracker.rules.state.fight import Combatant
from tracker.rules.state.house import HouseRules
from tracker.rules.state.tables import FREE_CON_MULTIPLES, MAX_FATIGUE
from tracker.rules.state.values import Term, Terms, nonzero


def _points(metres: int, con: int) -> int:
    return max(0, -(-metres // con) - FREE_CON_MULTIPLES)


def fatigue_from_running(who: Combatant, metres: int, house: HouseRules) -> int:
    before = who.turn.metres_run + (who.streak if house.fatigue_window == "unbroken" else 0)
    gained = _points(before + metres, who.con) - _points(before, who.con)
    return min(gained, MAX_FATIGUE - who.fatigue)


def exhausted(who: Combatant) -> bool:
    return who.fatigue >= MAX_FATIGUE


def rests(who: Combatant, house: HouseRules) -> bool:
    turn = who.turn
    if who.down:
        return False
    if house.rest == "no_run":
        return not turn.metres_run
    return not turn.spent and not turn.lost and turn.given >= 0


def burdens(who: Combatant) -> Terms:
    """What weighs on every roll: fatigue and conditions."""
    conditions = (Term("condition", each.rolls, each.name) for each in who.conditions)
    return nonzero(Term("fatigue", -who.fatigue), *conditions)
