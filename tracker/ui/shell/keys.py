"""From a key press to a command, on either layout, from any control that can spare the key."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QMainWindow,
    QWidget,
)

from tracker.ui.commands.command import Command
from tracker.ui.kit.fields import NumberField

# The same keys, as the Russian layout and the English one label them.
_LATIN = dict(
    zip(map(ord, "ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ"), map(ord, "QWERTYUIOPASDFGHJKLZXCVBNM"), strict=True)
)
_EDITING = {"Del", "Ins", "Ctrl+V"}
_TEXT_EDITING = _EDITING | {"Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z"}


def key_name(event: QKeyEvent) -> str:
    modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    modifiers &= ~Qt.KeyboardModifier.GroupSwitchModifier
    key = event.key()
    key = _LATIN.get(ord(chr(key).upper()[0]), key) if 0x400 <= key < 0x500 else key
    name = QKeySequence(QKeyCombination(modifiers, Qt.Key(key))).toString()
    return "Enter" if name == "Return" else name


def takes_digits(widget: QObject) -> bool:
    """The window sees only those that a field has turned down."""
    return isinstance(widget, QLineEdit | QAbstractSpinBox | QComboBox | QMainWindow)


def _needs(widget: QObject, key: str) -> bool:
    """Whether the focused control has its own use for the key."""
    if isinstance(widget, NumberField | QAbstractSpinBox):
        return key in _EDITING
    if isinstance(widget, QLineEdit):
        return key in _TEXT_EDITING or key == "Space" or len(key.removeprefix("Shift+")) == 1
    return key == "Space" and isinstance(widget, QAbstractButton | QComboBox)


class Keys(QObject):
    """Qt's own shortcuts differ by layout and by platform, so presses are looked up here."""

    def __init__(
        self,
        parent: QObject,
        commands: Iterable[Command],
        run: Callable[[str], None],
        in_place: Callable[[QObject, str, QKeyEvent], bool],
    ) -> None:
        super().__init__(parent)
        self._commands = {key: each.name for each in commands for key in each.keys}
        self._run, self._in_place = run, in_place

    def watch(self, widget: QWidget) -> None:
        widget.installEventFilter(self)

    def eventFilter(self, widget: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        key = key_name(event)
        command = None if _needs(widget, key) else self._commands.get(key)
        if event.isAutoRepeat():
            return bool(command) or key == "Enter"
        if command:
            self._run(command)
            return True
        if key == "Enter" and isinstance(widget, QAbstractButton) and not widget.isCheckable():
            widget.click()
            return True
        return self._in_place(widget, key, event)
