"""Conditions and their durations."""

from msgspec.structs import replace

from tracker.rules.engine import events as ev
from tracker.rules.engine import steps
from tracker.rules.engine.draft import Draft
from tracker.rules.state.fight import Combatant, Condition, Edge, Expiry
from tracker.rules.state.refusal import Refusal


def add_condition(draft: Draft, step: steps.AddCondition) -> None:
    for who in draft.all_named(step.who):
        until = None
        if step.until:
            clock = who if step.until.of is None else draft.named(step.until.of)
            until = Expiry(step.until.edge, clock.id, step.until.turns)
        condition = Condition(step.name, step.rolls, step.ac, step.ap, step.public, until)
        draft.emit(ev.ConditionSet(who.id, condition))


def end_condition(draft: Draft, step: steps.EndCondition) -> None:
    for who in draft.all_named(step.who):
        if all(each.name != step.name for each in who.conditions):
            raise Refusal("no_such_condition", name=who.name, condition=step.name)
        draft.emit(ev.ConditionEnded(who.id, step.name))


def _timed_by(draft: Draft, clock: Combatant) -> list[tuple[int, Condition, Expiry]]:
    return [
        (who.id, condition, condition.until)
        for who in draft.fight.combatants.values()
        if who.conditions
        for condition in who.conditions
        if condition.until and condition.until.of == clock.id
    ]


def count_down(draft: Draft, clock: Combatant, edge: Edge) -> None:
    for bearer, condition, until in _timed_by(draft, clock):
        if until.edge == edge:
            draft.emit(ev.ConditionCounted(bearer, condition.name, until.turns - 1))


def hand_over_clocks(draft: Draft, gone: Combatant) -> None:
    """A duration counted by someone who has left goes on by its bearer's turns."""
    for bearer, condition, until in _timed_by(draft, gone):
        draft.emit(ev.ConditionSet(bearer, replace(condition, until=replace(until, of=bearer))))
