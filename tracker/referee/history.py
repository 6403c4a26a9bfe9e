"""Every step of a fight, and the place among them that undo and redo have reached."""

from typing import Any

from tracker.audience.witness import Audience, watch
from tracker.rules.engine import steps
from tracker.rules.engine.entry import Entry
from tracker.rules.engine.fold import fold_all
from tracker.rules.queries.report import report
from tracker.rules.state.fight import Fight
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.values import MAX_STEPS

# Keeping every fight would cost combatants x steps; from a mark, undo folds at most this many.
_STEPS_PER_MARK = 32


class History:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.position = 0
        self.fight = Fight()
        self.audience = Audience()
        self._marks = [(self.fight, self.audience)]

    @property
    def floor(self) -> int:
        """The head of a script is where its fight begins, so it cannot be undone."""
        return int(bool(self.entries) and isinstance(self.entries[0].step, steps.Setup))

    @property
    def done(self) -> list[Entry]:
        return self.entries[: self.position]

    @property
    def undoable(self) -> Entry | None:
        return self.entries[self.position - 1] if self.position > self.floor else None

    @property
    def redoable(self) -> Entry | None:
        return self.entries[self.position] if self.position < len(self.entries) else None

    def report(self) -> dict[str, Any]:
        return report(self.fight, self.done)

    def append(self, entry: Entry, result: Fight | None = None) -> None:
        """Take a new step, forgetting those undone. A known `result` saves folding it again."""
        if self.position - self.floor >= MAX_STEPS:
            raise Refusal("too_many", "steps", limit=MAX_STEPS)
        del self._marks[self.position // _STEPS_PER_MARK + 1 :]
        self._advance(entry, result)
        self.entries[self.position - 1 :] = [entry]

    def seek(self, position: int) -> None:
        if position < self.floor:
            raise Refusal("nothing_to_undo")
        if position > len(self.entries):
            raise Refusal("nothing_to_redo")
        mark = position // _STEPS_PER_MARK
        if not mark * _STEPS_PER_MARK <= self.position <= position:
            self.fight, self.audience = self._marks[mark]
            self.position = mark * _STEPS_PER_MARK
        while self.position < position:
            self._advance(self.entries[self.position])

    def _advance(self, entry: Entry, result: Fight | None = None) -> None:
        fight = result or fold_all(self.fight, entry.events)
        self.fight, self.audience = fight, watch(self.audience, entry.events, fight)
        self.position += 1
        if self.position == len(self._marks) * _STEPS_PER_MARK:
            self._marks.append((self.fight, self.audience))
