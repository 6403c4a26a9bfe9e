"""20,000 steps by key presses, beside the same steps with no window."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from benchmarks.fights import leave_to_resume, script
from benchmarks.figures import megabytes, row
from benchmarks.windows import TURN, press, resumed
from tracker.referee.referee import Referee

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
    half = STEPS // 6 + 1  # in turns of three steps
    (first, objects), (middle, _), (last, objects_after) = turns(200), turns(half), turns(half)
    assert tracker.model.history.position > STEPS
    tracker.stop()
    fight, bare, without = script(12, STEPS), Referee(), megabytes("VmRSS")
    bare.play_script(fight, "benchmark")
    history, leaked = megabytes("VmRSS") - without, objects_after - objects
    row("20,000 steps through the window: Qt objects", f"{leaked:+}", "+0", not leaked)
    # Caches of fixed size fill during the first half, so only the second tells them from a leak.
    for span, grown, alone in (
        ("all of them", last - first, history),
        ("the last 10,000", last - middle, history / 2),
    ):
        result = f"{grown / alone:.2f}× (+{grown:.0f} MB; history alone +{alone:.0f})"
        row(f"… memory over {span}", result, "1.3×", grown < 1.3 * alone)
