"""Starts the tracker or a bare window, and prints its peak memory once it has been painted."""

import os
import sys

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

from benchmarks.figures import megabytes


def painted() -> None:
    print(megabytes(), flush=True)
    os._exit(0)


class Watcher(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, painted)
        return False


def watched_loop(app: QApplication, loop=QApplication.exec) -> int:
    (window,) = (each for each in app.topLevelWidgets() if isinstance(each, QMainWindow))
    window.installEventFilter(Watcher(window))
    return loop()


def baseline() -> None:
    from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

    app, window, table = QApplication([]), QMainWindow(), QTableWidget(12, 6)
    for at in range(12 * 6):
        table.setItem(*divmod(at, 6), QTableWidgetItem(f"Cell {at}"))
    window.setCentralWidget(table)
    window.resize(1366, 720)
    window.show()
    app.exec()


if __name__ == "__main__":
    QApplication.exec = watched_loop
    if sys.argv[1] == "baseline":
        baseline()
    else:
        from tracker.cli.main import main

        main([])
