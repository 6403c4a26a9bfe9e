"""The slowest single commands, at the limits, in CPU time."""

import time
from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from benchmarks.fights import leave_to_resume, script, sheets
from benchmarks.figures import row
from benchmarks.windows import KEY, press, resumed, timed
from tracker.rules.engine import steps
from tracker.rules.state.values import MAX_COORDINATE
from tracker.storage import library
from tracker.storage.fights.script import Script
from tracker.ui.dialogs.library import LibraryDialog
from tracker.ui.shell.app import Tracker


def report(title: str, tracker: Tracker, action: Callable[[], object]) -> None:
    began = time.process_time()
    timed(action)
    seconds = time.process_time() - began
    row(title, f"{seconds:.2f} s", "0.5 s", seconds < 0.5)
    tracker.window.close()
    tracker.stop()


def deleting() -> None:
    library.store("combatants", sheets(10_000))
    tracker = resumed()
    tracker.window.run("library")
    dialog = tracker.window.findChild(LibraryDialog)
    timed(dialog.listing.selectAll)
    report("Deleting 10,000 library entries", tracker, dialog.delete.click)
    assert not library.load_library().combatants


def initiative() -> None:
    leave_to_resume(script(1000, 3))
    tracker = resumed()
    tracker.window.order.selectAll()
    timed(lambda: tracker.window.run("initiative"))
    QApplication.focusWidget().setText("1d20")
    report("Initiative for 1,000 rows", tracker, lambda: press(KEY.Key_Return))
    assert all(who.initiative for who in tracker.model.fight.in_order())


def far_away() -> None:
    cells = [(MAX_COORDINATE, MAX_COORDINATE), *(divmod(n, 11) for n in range(120))]
    people = tuple(replace(each, at=at) for each, at in zip(sheets(121), cells, strict=True))
    setup = steps.Setup(map=steps.MapPlan("square", ((20, 20),)), combatants=people)
    leave_to_resume(Script(setup, (steps.Disclose(map=True),)))
    tracker = resumed()
    report("A step at the map's far limit, 120 others", tracker, lambda: press(KEY.Key_J))


if __name__ == "__main__":
    deleting()
    initiative()
    far_away()
