"""20,000 steps by key presses, beside the same steps with no window."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from benchmarks.fights import leave_to_resume, script
from benchmarks.figures import megabytes, row
from benchmarks.windows import TURN, press, resumed
from tracker.storage.fights import KeptFight

STEPS = 20_000


def turns(count: int) -> tuple[float, int]:
    """The memory and the Qt objects after so many turns."""
    for key in TURN * count:
        press(key)
    windows = QApplication.topLevelWidgets()
    return megabytes("VmRSS"), sum(1 + len(each.findChildren(QObject)) for each in windows)


if __name__ == "__main__":
    leave_to_resume(script(12, 0))
    tracker = resumed()
    before, after = turns(200), turns(STEPS // 3 + 1)
    assert tracker.model.history.position > STEPS
    tracker.stop()
    fight, bare, without = script(12, STEPS), KeptFight(), megabytes("VmRSS")
    bare.play_script(fight, "benchmark")
    grown, history, leaked = (
        after[0] - before[0],
        megabytes("VmRSS") - without,
        after[1] - before[1],
    )
    result = f"+{grown:.0f} MB (history alone: +{history:.0f}), {leaked} more Qt objects"
    row(
        "20,000 steps through the window",
        result,
        "history alone",
        grown < 1.3 * history and not leaked,
    )
