"""What goes on from one fight to the next."""

from collections.abc import Sequence

from msgspec.structs import asdict

from tracker.rules.engine import steps
from tracker.rules.mechanics.lineup import uniquely_named
from tracker.rules.state.fight import Fight
from tracker.rules.state.house import HouseChanges, HouseRules
from tracker.rules.state.sheet import Sheet, as_kept


def party(fight: Fight) -> list[Sheet]:
    return [as_kept(who) for who in fight.in_order() if who.side == "players"]


def next_setup(
    fight: Fight, carried: Sequence[Sheet], foes: Sequence[Sheet], surface: str | None
) -> steps.Setup:
    """An encounter may list the party too: those carried over stand in for their namesakes."""
    names = [each.name for each in carried]
    others = [each for each in foes if each.side != "players" or each.name not in names]
    house = None if fight.house == HouseRules() else HouseChanges(**asdict(fight.house))
    return steps.Setup(surface, house, None, (*carried, *uniquely_named(names, others)))
