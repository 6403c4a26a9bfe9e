"""A seat's step at the gate: first as its player knows the fight, and then as it is."""

from contextlib import suppress

from msgspec.structs import replace

from tracker.audience.seat import as_far_as_known, audience_of, known_fight
from tracker.audience.witness import Audience
from tracker.rules.engine import steps
from tracker.rules.engine.draft import Draft
from tracker.rules.queries.seats import from_seat, seated
from tracker.rules.resolve import resolve
from tracker.rules.state.dice import DiceNeeded
from tracker.rules.state.fight import Combatant, Fight
from tracker.rules.state.refusal import Refusal


def seat_of(fight: Fight, audience: Audience, name: str) -> Combatant:
    if me := seated(fight, name):
        return me
    Draft(known_fight(audience)).named(name)
    raise Refusal("not_allowed", "side", name=name)


def as_it_is(fight: Fight, me: int, step: steps.ScriptStep) -> steps.SeatStep:
    """Raises Refusal, for the GM's eyes: it may name someone hidden."""
    step = from_seat(fight, fight.combatants[me], step)
    with suppress(DiceNeeded):
        resolve(fight, replace(step, dice=()))
    return step


def judged(fight: Fight, audience: Audience, step: steps.ScriptStep) -> tuple[steps.SeatStep, int]:
    """The step for the rules, and whose it is. Raises Refusal, fit for the player to read."""
    me = seat_of(fight, audience, step.seat or "").id
    as_far_as_known(known_fight(audience_of(audience, fight, me)), me, step)
    try:
        return as_it_is(fight, me, step), me
    except Refusal as secret:
        if secret.code == "locked":  # whoever tries a door finds that out
            raise
        raise Refusal(secret.code, "unseen") from None
