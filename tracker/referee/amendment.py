"""An amendment while it is being thought over: what was thrown, and what would come of it."""

import random
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from tracker.referee.bounds import within_bounds
from tracker.referee.referee import Referee, RollerFor
from tracker.rules.engine import steps
from tracker.rules.engine.entry import Entry
from tracker.rules.resolve import resolve_with
from tracker.rules.state.dice import Ask, Cup, DiceNeeded
from tracker.rules.state.fight import Fight
from tracker.rules.state.refusal import Refusal


class Outcome(NamedTuple):
    step: steps.Amend  # with the dice rolled for it, so that playing it gives this very outcome
    fight: Fight | None = None  # None until the real dice of `ask` are thrown
    replayed: tuple[Entry, ...] = ()
    ask: Ask | None = None


class _NotingCup(Cup):
    def __init__(self, entry: Entry) -> None:
        super().__init__(entry.dice)
        self.totals: list[tuple[Ask, int]] = []

    def throw(self, ask: Ask) -> int:
        total = super().throw(ask)
        if ask.dice.groups:
            self.totals.append((ask, total))
        return total


class Amendment:
    """Of the `number`-th of the steps that stand."""

    def __init__(self, referee: Referee, number: int, roller_for: RollerFor) -> None:
        history = referee.history
        self._referee, self._roller_for = referee, roller_for
        self.entry, *self.later = history.since(number - 1)
        assert not isinstance(self.entry.step, steps.Amend)
        self.step: steps.Step = self.entry.step
        self.before = history.fight_after(number - 1)
        self._seed = random.getrandbits(64)  # new dice stay as they fell while the GM types

    def thrown(self) -> list[tuple[Ask, int]]:
        """The step's rolls, each with its total."""
        cup = _NotingCup(self.entry)
        with suppress(Refusal, DiceNeeded):  # the rules may have changed since it was saved
            resolve_with(self.before, self.step, cup)
        return cup.totals

    def foresee(self, replacement: steps.Step | None) -> Outcome:
        """None strikes the step. Raises Refusal, and changes nothing."""
        step = within_bounds(steps.Amend(len(self.later) + 1, replacement))
        assert isinstance(step, steps.Amend)
        chance = random.Random(self._seed)

        def roll(sides: int) -> int:
            return chance.randint(1, sides)

        try:
            entry, fight = self._referee.foresee(
                step, lambda ask: roll if self._roller_for(ask) else None
            )
        except DiceNeeded as need:
            return Outcome(replace(step, dice=need.thrown), ask=need.ask)
        return Outcome(replace(step, dice=entry.dice), fight, entry.replayed)
