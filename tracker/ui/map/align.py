"""Lining a picture up with the grid."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QDoubleSpinBox, QWidget

from tracker.rules.state.battlemap import Picture
from tracker.rules.state.values import MAX_COORDINATE
from tracker.text.language import _
from tracker.ui.kit.widgets import ENTER_KEYS, button, label, row, tip


def _spinner(name: str, low: float, high: float, step: float) -> QDoubleSpinBox:
    box = QDoubleSpinBox(minimum=low, maximum=high, singleStep=step)
    box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
    box.setAccessibleName(name)
    box.setToolTip(tip(f"{name}\n{_('Up, Down and the wheel nudge it.')}"))
    box.setFixedWidth(62)
    return box


class AlignStrip(QWidget):
    """The map follows its fields; nothing is entered until Done."""

    changed = Signal()
    accepted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._picture: Picture | None = None
        self.pixels = _spinner(_("Pixels to a cell"), 1, 10_000, 0.25)
        self.across = _spinner(
            _("Shift to the right, in cells"), -MAX_COORDINATE, MAX_COORDINATE, 0.05
        )
        self.down = _spinner(_("Shift down, in cells"), -MAX_COORDINATE, MAX_COORDINATE, 0.05)
        self.done = button(_("Done"), self.accepted.emit, "primary")
        parts = (
            label(_("Pixels to a cell"), 12),
            self.pixels,
            label("→"),
            self.across,
            label("↓"),
            self.down,
        )
        self.setLayout(row(*parts, None, self.done, spacing=4))
        for box in (self.pixels, self.across, self.down):
            box.valueChanged.connect(self.changed)
        self.hide()

    def begin(self, picture: Picture) -> None:
        self.pixels.setValue(picture.pixels_per_cell)
        self.across.setValue(picture.x)
        self.down.setValue(picture.y)
        self._picture = picture
        self.show()
        self.pixels.setFocus()
        self.pixels.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() in ENTER_KEYS)
        if event.isAccepted():
            self.accepted.emit()

    def end(self) -> None:
        self._picture = None
        self.hide()

    def picture(self) -> Picture | None:
        pixels, x, y = self.pixels.value(), self.across.value(), self.down.value()
        return self._picture and replace(self._picture, pixels_per_cell=pixels, x=x, y=y)
