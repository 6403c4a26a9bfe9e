"""A window that stays open beside the fight."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tracker.ui.dialogs.base import Dialog

_CURTAIN_AND_ODDS = Qt.Key.Key_F6, Qt.Key.Key_F9
_QUIT = Qt.Key.Key_Q, ord("Й")  # the same key, in the Russian layout


class Aside(Dialog):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A few keys go on to the GM's window, but none that plays a turn."""
        control = event.modifiers() == Qt.KeyboardModifier.ControlModifier
        passed_on = event.key() in (_QUIT if control else _CURTAIN_AND_ODDS)
        if passed_on and (parent := self.parentWidget()):
            QApplication.sendEvent(parent, event)
        else:
            super().keyPressEvent(event)
