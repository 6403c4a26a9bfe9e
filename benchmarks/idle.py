"""What the program does when the GM does nothing."""

import time

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.fights import leave_to_resume, script
from benchmarks.figures import row
from benchmarks.windows import TURN, press, resumed

SECONDS = 5


class TimerCounter(QObject):
    fired = -1  # the last is the one that ends the wait

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.fired += event.type() == QEvent.Type.Timer
        return False


if __name__ == "__main__":
    leave_to_resume(script(12, 498))
    tracker = resumed()
    for key in TURN:
        press(key)
    QTest.qWait(1500)
    counter, loop = TimerCounter(), QEventLoop()
    QApplication.instance().installEventFilter(counter)
    QTimer.singleShot(SECONDS * 1000, loop.quit)
    began = time.process_time()
    loop.exec()
    cpu = (time.process_time() - began) * 1000
    QApplication.instance().removeEventFilter(counter)
    result = f"{counter.fired} timers, {cpu:.1f} ms of CPU"
    row(f"Idle for {SECONDS} s", result, "none", counter.fired == 0 and cpu < 5)
    tracker.stop()
