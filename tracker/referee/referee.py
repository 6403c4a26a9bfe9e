"""A fight and its file, kept in step."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.rules.engine import steps
from tracker.rules.resolve import resolve
from tracker.rules.state.dice import Ask, Roller
from tracker.rules.state.refusal import Refusal
from tracker.storage.fights import records
from tracker.storage.fights.records import Contents, Record
from tracker.storage.fights.script import Script
from tracker.storage.files import FileError, write_atomically
from tracker.storage.maps.pictures import copy_pictures
from tracker.text.refusals import refusal_text

if TYPE_CHECKING:
    from tracker.storage.fights.journal import Journal


def roll_die(sides: int) -> int:
    return random.randint(1, sides)


def by_program(ask: Ask) -> Roller:
    return roll_die


class Referee:
    """With no journal, it lives in memory alone."""

    def __init__(self, contents: Contents | None = None, journal: "Journal | None" = None) -> None:
        self._contents = contents or Contents()
        self.history = self._contents.history
        self.journal = journal

    @property
    def title(self) -> str:
        return self._contents.title

    @property
    def path(self) -> Path | None:
        return self.journal.path if self.journal else None

    @property
    def trouble(self) -> str:
        return self.journal.trouble if self.journal else ""

    def play(
        self, step: steps.ScriptStep, roller_for: Callable[[Ask], Roller | None] = by_program
    ) -> None:
        """Raises Refusal or DiceNeeded, with nothing changed."""
        if isinstance(step, steps.Undo):
            self.seek(self.history.position - 1)
        elif isinstance(step, steps.Redo):
            self.seek(self.history.position + 1)
        else:
            entry, fight = resolve(self.history.fight, step, roller_for)
            self.history.append(entry, fight)
            self._record(Record(step=entry.step, dice=entry.dice, events=entry.events))

    def play_script(self, script: Script, file: object) -> tuple[int, Refusal] | None:
        """Stops at a refused step, and returns its number and the refusal."""
        if script.head != steps.Setup():
            try:
                self.play(script.head)
            except Refusal as refusal:
                raise FileError(file, refusal_text(refusal), "combatants") from None
        for number, step in enumerate(script.steps, 1):
            try:
                self.play(step)
            except Refusal as refusal:
                return number, refusal
        return None

    def seek(self, position: int) -> None:
        self.history.seek(position)
        self._record(Record(seek=position))

    def rename(self, title: str) -> None:
        self._contents.title = title
        self._record(Record(title=title))

    def _record(self, record: Record) -> None:
        line, self._contents.checksum = records.line_of(record, self._contents.checksum)
        self._contents.data += line
        self.catch_up()

    def catch_up(self) -> None:
        if self.journal:
            self.journal.keep(self._contents.data)

    def save_copy(self, path: Path) -> None:
        journal = _journal(path)
        try:
            write_atomically(journal.path, bytes(self._contents.data))
            if self.path:
                copy_pictures(self.path, journal.path)
        finally:
            journal.close()

    def close(self) -> None:
        if self.journal:
            self.journal.close()


def _journal(path: Path) -> "Journal":
    from tracker.storage.fights.journal import Journal  # its locking library is slow to import

    return Journal(path)


def read_fight(path: Path) -> Referee:
    """To look at: it takes no lock and writes nothing."""
    return Referee(records.contents_of(records.read_file(path), path))


def open_fight(path: Path, new: Contents | None = None) -> Referee:
    """To play on. With `new`, a file that is not there yet begins with those contents."""
    if new is None:
        records.holds_a_fight(path)  # a mistyped path should leave no lock behind
    journal = _journal(path)
    try:
        if new is not None and not path.exists():
            kept = Referee(new, journal)
            kept.catch_up()
            return kept
        on_disk = records.read_file(path)
        contents = records.contents_of(on_disk, path)
    except BaseException:
        journal.close()
        raise
    journal.found(on_disk, contents.data)
    return Referee(contents, journal)
