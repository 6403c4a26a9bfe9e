"""The fight as one player knows it. A seat's data, previews and refusals come from this alone."""

from contextlib import suppress

from msgspec.structs import replace

from tracker.audience.view import without_hidden
from tracker.audience.witness import Audience
from tracker.rules.engine import steps
from tracker.rules.queries.seats import from_seat
from tracker.rules.resolve import resolve
from tracker.rules.state.dice import Ask, DiceNeeded
from tracker.rules.state.fight import Fight
from tracker.rules.state.refusal import Refusal


def audience_of(audience: Audience, fight: Fight, me: int) -> Audience:
    """The players' own, unless the character is hidden: nobody is hidden from themselves."""
    if not fight.combatants[me].hidden:
        return audience
    acting = fight.active_id == me
    stage = fight if acting else audience.stage
    shown = replace(stage.combatants[me], hidden=False)
    stage = replace(stage, combatants=stage.combatants | {me: shown})
    return replace(audience, stage=stage, marked=(me,) if acting else audience.marked)


def known_fight(audience: Audience) -> Fight:
    """With nobody hidden in it, and no door known to be locked."""
    fight = without_hidden(audience)
    if fight.map and any(line.door == "locked" for line in fight.map.lines):
        lines = (replace(e, door="closed") if e.door == "locked" else e for e in fight.map.lines)
        return replace(fight, map=replace(fight.map, lines=tuple(lines)))
    return fight


def as_far_as_known(
    known: Fight, me: int, step: steps.ScriptStep, live: bool = False
) -> steps.SeatStep:
    """The step, for the rules. Raises any Refusal that the player could have foreseen.

    A `live` one comes from a real phone, with the GM at hand to price a jump.
    """
    who = known.combatants[me]
    step = tried = from_seat(known, who, step)
    if live:
        _check_map_is_shown(known, step)
        if isinstance(step, steps.Move) and who.mode.priced_by_gm:
            tried = replace(step, ap=0)
    with suppress(DiceNeeded):
        resolve(known, replace(tried, dice=()))
    return step


def first_ask(known: Fight, step: steps.SeatStep) -> Ask | None:
    """The player's next roll, past the step's own dice. No die is asked for on a hidden account."""
    if isinstance(step, steps.EndTurn | steps.Delay):  # what they set off is the next one's
        return None
    try:
        resolve(known, step)
    except DiceNeeded as need:
        return need.ask
    except Refusal:  # a jump that is not priced yet
        pass
    return None


def _check_map_is_shown(known: Fight, step: steps.ScriptStep) -> None:
    """Or a phone could feel out the walls of a map that the players have not been shown."""
    cells = (getattr(step, key, None) for key in ("path", "at", "door"))
    if not known.map_shown and any(each is not None for each in cells):
        raise Refusal("not_allowed", "map")
