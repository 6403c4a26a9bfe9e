"""One step of history."""

from msgspec.structs import replace

from tracker.rules.engine.events import Event
from tracker.rules.engine.steps import StoredStep
from tracker.rules.state.dice import Thrown
from tracker.rules.state.values import Value


class Entry(Value):
    """One step of history: as entered, the dice that it used, and what came of it."""

    step: StoredStep
    dice: tuple[Thrown, ...]
    events: tuple[Event, ...]
    replayed: tuple["Entry", ...] = ()  # what an amendment puts in place of the steps it goes back
    joined: bool = False  # to the step before it, in a turn that the program played
    by: int | None = None  # the combatant whose phone entered it

    def replayable(self) -> StoredStep:
        return replace(self.step, dice=self.dice)
