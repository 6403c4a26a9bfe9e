"""Two marks on the picture, at the ends of a distance that the GM knows."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from tracker.ui.kit.drawing import smooth
from tracker.ui.kit.theme import DARK, colour

_RADIUS = 6


class Marks(QWidget):
    """It lies over the canvas and takes the left button. Panning and zooming pass through."""

    marked = Signal(bool)  # whether both ends are

    def __init__(self, canvas: QWidget, on_screen: Callable[[], QTransform]) -> None:
        super().__init__(canvas)
        self._canvas, self._on_screen = canvas, on_screen
        self.marks: list[QPointF] = []  # in the picture's pixels, so they stay on what they mark
        self._pointer = QPointF()
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMouseTracking(True)
        canvas.installEventFilter(self)
        self.hide()

    def begin(self) -> None:
        self.marks = []
        self.resize(self._canvas.size())
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.resize(self._canvas.size())
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.setAccepted(event.button() == Qt.MouseButton.LeftButton)
        if event.isAccepted():
            point = self._on_screen().inverted()[0].map(event.position())
            second = len(self.marks) == 1 and self.marks[0] != point
            self.marks = [self.marks[0], point] if second else [point]
            self._pointer = event.position()
            self.marked.emit(second)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        event.setAccepted(not event.buttons() & ~Qt.MouseButton.LeftButton)
        self._pointer = event.position()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        points = [self._on_screen().map(each) for each in self.marks]
        with QPainter(self) as painter:
            for ink, width in ((DARK.back, 5), (DARK.amber, 2)):
                smooth(painter).setPen(QPen(colour(ink), width))
                if points:
                    painter.drawLine(points[0], [*points, self._pointer][1])
                for point in points:
                    painter.drawEllipse(point, _RADIUS, _RADIUS)
