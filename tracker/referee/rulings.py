"""What a player's step needs the GM for, even when the players are trusted."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from tracker.referee.seat_steps import as_it_is
from tracker.rules.engine import steps
from tracker.rules.queries import aims
from tracker.rules.queries.doors import doors_beside
from tracker.rules.queries.preview import attack_odds
from tracker.rules.queries.seats import stopped_short
from tracker.rules.state.fight import Fight
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.tables import ACTIONS

Doubt = Literal["jump", "token", "key", "far_door", "victims", "reach", "wall", "dice"]


class Ruling(NamedTuple):
    """For the GM's eyes."""

    step: steps.SeatStep | None  # what accepting would enter; None if nothing can be
    doubt: Doubt | Refusal | None = None


def ruling_on(fight: Fight, me: int, step: steps.SeatStep) -> Ruling:
    """`step` is one that its player had no cause to doubt."""
    try:
        as_it_is(fight, me, step)
    except Refusal as refusal:
        if refusal.code == "needs_cost":
            return Ruling(step, "jump")
        if refusal.code == "blocked" and isinstance(step, steps.Move):
            return Ruling(stopped_short(fight, step), refusal)
        return Ruling(None, refusal)
    return Ruling(step, _doubt(fight, me, step))


def _doubt(fight: Fight, me: int, step: steps.SeatStep) -> Doubt | None:
    """What the rules leave to the GM's own sense."""
    placed = aims.on_the_map(fight, fight.combatants[me])
    match step:
        case steps.Move(path=None) if placed:
            return "token"
        case steps.Act(action=str(action)) if ACTIONS[action].door == "key":
            return "key"
        case steps.Act(door=int(door)) if door not in doors_beside(fight):
            return "far_door"
        case steps.Attack():
            odds = attack_odds(fight, replace(step, dice=()))
            if placed and step.also is not None:
                return "victims"
            return "reach" if odds.out_of_reach else "wall" if odds.wall else None
    return None
