"""One step of history."""

from msgspec.structs import replace

from tracker.rules.engine.events import Event
from tracker.rules.engine.steps import Step
from tracker.rules.state.dice import Thrown
from tracker.rules.state.values import Value


class Entry(Value):
    """One step of history: as entered, the dice that it used, and what came of it."""

    step: Step
    dice: tuple[Thrown, ...]
    events: tuple[Event, ...]

    def replayable(self) -> Step:
        return replace(self.step, dice=self.dice)
