"""A few ready choices, each a digit away."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QWidget

from tracker.ui.kit.drawing import elided
from tracker.ui.kit.widgets import chip

_WIDTH = 360
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class Picker(QWidget):
    """Up and Down reach every choice; only the first `most` have a chip and a digit."""

    picked = Signal(int)
    own_keys = frozenset("123456789")

    def __init__(self, choices: list[tuple[str, str]], columns: int, most: int = 9) -> None:
        """Each choice is its words and its hint."""
        super().__init__()
        self.current: int | None = None
        self._count = len(choices)
        room = _WIDTH // columns - 36
        self.chips = [
            chip(f"{at + 1}  {elided(words, 12, room)}", partial(self.pick, at), hint)
            for at, (words, hint) in enumerate(choices[:most])
        ]
        grid = QGridLayout()
        grid.setSpacing(4)
        grid.setContentsMargins(0, 0, 0, 0)
        for at, each in enumerate(self.chips):
            each.setObjectName("pick")
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.addWidget(each, *divmod(at, columns))
        self.setLayout(grid)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.installEventFilter(self)

    def pick(self, at: int) -> None:
        self.mark(at)
        self.picked.emit(at)

    def mark(self, at: int | None) -> None:
        self.current = at
        for place, each in enumerate(self.chips):
            each.setChecked(place == at)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """It may also watch a field, and then takes a digit only in place of the whole text."""
        if (
            not (self._count and isinstance(event, QKeyEvent))
            or event.type() != QEvent.Type.KeyPress
        ):
            return False
        if step := _STEPS.get(event.key()):
            self.pick(
                min(0, step) % self._count
                if self.current is None
                else (self.current + step) % self._count
            )
            return True
        spare = not isinstance(watched, QLineEdit) or watched.selectedText() == watched.text()
        if spare and event.text() in map(str, range(1, len(self.chips) + 1)):
            self.pick(int(event.text()) - 1)
            return True
        return False
