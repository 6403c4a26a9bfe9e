"""Lining a picture up with the grid."""

from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from tracker.rules.state.battlemap import Picture
from tracker.rules.state.values import MAX_COORDINATE
from tracker.storage.maps.pictures import LEAST_PIXELS, MOST_PIXELS
from tracker.text.language import _
from tracker.ui.kit.fields import BadEntry, FractionField
from tracker.ui.kit.widgets import ENTER_KEYS, button, column, label, note, row, tip


class _Nudged(FractionField):
    """A spin box would drop the decimal mark that is not the system's."""

    def __init__(self, name: str, low: int, high: int, step: float) -> None:
        super().__init__(name, low, high)
        self._step = step
        self.setToolTip(tip(f"{name}\n{_('Up, Down and the wheel nudge it.')}"))
        self.setFixedWidth(62)

    def _nudge(self, steps: int) -> None:
        with suppress(BadEntry):
            self.put(round(max(self.low, min(self.fraction() + steps * self._step, self.high)), 2))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._nudge(1 if event.key() == Qt.Key.Key_Up else -1)
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if turned := event.angleDelta().y():
            self._nudge(1 if turned > 0 else -1)


class AlignStrip(QWidget):
    """The map follows its fields; nothing is entered until Done."""

    changed = Signal()
    accepted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._picture: Picture | None = None
        self.pixels = _Nudged(_("Pixels to a cell"), LEAST_PIXELS, MOST_PIXELS, 0.25)
        self.across = _Nudged(
            _("Shift to the right, in cells"), -MAX_COORDINATE, MAX_COORDINATE, 0.05
        )
        self.down = _Nudged(_("Shift down, in cells"), -MAX_COORDINATE, MAX_COORDINATE, 0.05)
        self.done = button(_("Done"), self.accepted.emit, "primary")
        parts = (
            label(_("Pixels to a cell"), 12),
            self.pixels,
            label("→"),
            self.across,
            label("↓"),
            self.down,
        )
        self.advice = note()
        self.metres = FractionField(_("Marked distance"), 0, MAX_COORDINATE, unit=_("m"))
        self.metres.setFixedWidth(80)
        marking = row(self.advice, self.metres, self.done)
        marking.setStretch(0, 1)
        self.setLayout(column(marking, row(*parts, None, spacing=4), spacing=4))
        for box in (self.pixels, self.across, self.down):
            box.textChanged.connect(self.changed)
        self.hide()

    def begin(self, picture: Picture) -> None:
        self.put(picture.pixels_per_cell, picture.x, picture.y)
        self.ask_metres(False)
        self._picture = picture
        self.show()
        self.pixels.begin()

    def put(self, pixels: float, x: float, y: float) -> None:
        for field, value in ((self.pixels, pixels), (self.across, x), (self.down, y)):
            field.put(round(value, 3))

    def ask_metres(self, marked: bool) -> None:
        self.advice.setText(
            _("How far apart are the marks?")
            if marked
            else _("Click both ends of a distance that you know.")
        )
        self.metres.clear()
        self.metres.setVisible(marked)
        (self.metres if marked else self.pixels).begin()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() in ENTER_KEYS)
        if event.isAccepted():
            self.accepted.emit()

    def end(self) -> None:
        self._picture = None
        self.hide()

    def picture(self) -> Picture | None:
        """Raises BadEntry."""
        if self._picture is None:
            return None
        self.metres.check()
        pixels = self.pixels.fraction() or self.pixels.refuse(_("a number"))
        x, y = self.across.fraction(), self.down.fraction()
        return replace(self._picture, pixels_per_cell=pixels, x=x, y=y)
