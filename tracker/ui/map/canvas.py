"""The GM's view of the map: pan, zoom, a cursor, and what is drawn over it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QPolygonF,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from tracker.audience.view import MapView
from tracker.rules.state.grid import cells_between
from tracker.rules.state.values import Cell
from tracker.text.language import _
from tracker.ui.kit.drawing import CENTRE, NO_BRUSH, around, draw_box, draw_text, smooth, text_width
from tracker.ui.kit.theme import DARK, colour
from tracker.ui.kit.tiles import Tiles
from tracker.ui.kit.widgets import ENTER_KEYS
from tracker.ui.map.lens import Lens, centre, framing, landmarks, ring, run_shape, within_limits
from tracker.ui.map.painter import MapPainter, fill_runs, pen, runs_of, surface_brushes

_SCALES = 3.0, 120.0
_KEY = Qt.Key
_ARROWS: dict[int, Cell] = {
    _KEY.Key_Left: (-1, 0),
    _KEY.Key_Right: (1, 0),
    _KEY.Key_Up: (0, -1),
    _KEY.Key_Down: (0, 1),
}
_ZOOMS: dict[int, float] = {_KEY.Key_Plus: 1.25, _KEY.Key_Equal: 1.25, _KEY.Key_Minus: 0.8}


class Scene(NamedTuple):
    map_view: MapView
    picture: Path | None = None
    labels: tuple[tuple[Cell, str, bool], ...] = ()  # under each target; flagged behind a wall
    bands: tuple[tuple[Cell, int, str], ...] = ()  # rings: the centre, metres and a caption


class MapCanvas(QWidget):
    pointed = Signal()  # the cursor moved
    chosen = Signal(object, bool)  # a cell, and whether Shift was held
    dragged = Signal(object, object)  # a token, from a cell to a cell
    painted = Signal(object)
    stepped_back = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Map"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setMinimumSize(240, 200)
        self.scene: Scene | None = None
        self.brush = ""  # with one, dragging paints
        self.cursor_cell: Cell | None = None
        self.path: tuple[Cell, ...] = ()  # from the mover's own cell
        self.marker: Callable[[QPointF], None] | None = None  # takes the clicks, as world points
        self._segment: tuple[QPointF, ...] = ()
        self._pointer = QPointF()  # in the world
        self._view: tuple[float, float, float] | None = None  # scale, x, y
        self._painter, self._tags = MapPainter(), Tiles()
        self._drawn: tuple[Lens, Scene, QPixmap] | None = None
        self._press: QPointF | None = None
        self._carried: Cell | None = None
        self._stroke: dict[Cell, None] = {}
        self._moved = False

    def show_scene(self, scene: Scene | None) -> None:
        self.scene = scene
        self.update()

    def show_segment(self, *ends: QPointF) -> None:
        """Between two world points, or from one to the pointer. With none, nothing."""
        self._segment = ends
        self.update()

    @property
    def lens(self) -> Lens:
        assert self.scene
        map_view, area = self.scene.map_view, QRectF(self.rect())
        if self._view is None:
            self._view = framing(
                map_view.terrain.grid, landmarks(map_view), area, (_SCALES[0], 30)
            )[1:4]
        return Lens(map_view.terrain.grid, *self._view, (0, 0, area.width(), area.height()))

    def look(self, view: tuple[float, float, float] | None) -> None:
        """None frames the tokens."""
        self._view = view
        self.update()

    def reveal(self, cell: Cell) -> None:
        lens = self.lens
        if not lens.rect.adjusted(10, 10, -10, -10).contains(lens.point(cell)):
            point = centre(lens.grid, cell)
            self.look((lens.scale, point.x(), point.y()))

    def zoom(self, factor: float, about: QPointF) -> None:
        lens = self.lens
        scale = max(_SCALES[0], min(lens.scale * factor, _SCALES[1]))
        shift = (about - lens.rect.center()) * (1 / lens.scale - 1 / scale)
        self.look((scale, lens.x + shift.x(), lens.y + shift.y()))

    def point_at(self, cell: Cell | None) -> None:
        if cell != self.cursor_cell:
            self.cursor_cell = cell
            self.pointed.emit()
            self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        assert self.scene
        self._press, self._moved = event.position(), False
        cell = self.lens.cell(event.position())
        self.point_at(cell)
        if event.button() == Qt.MouseButton.LeftButton and not self.marker:
            if self.brush:
                self._stroke = {cell: None}
            elif any(token.at == cell for token in self.scene.map_view.tokens):
                self._carried = cell

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        lens, point = self.lens, event.position()
        cell, self._pointer = lens.cell(point), lens.to_world(point)
        if self._segment:
            self.update()
        if self._press is not None:
            shift = point - self._press
            self._moved |= shift.manhattanLength() > QApplication.startDragDistance()
            if self._stroke and self.cursor_cell:
                self._stroke |= dict.fromkeys(
                    [*cells_between(lens.grid, self.cursor_cell, cell), cell]
                )
            elif self._moved and not self._carried:
                self._press = point
                self.look(
                    (lens.scale, lens.x - shift.x() / lens.scale, lens.y - shift.y() / lens.scale)
                )
                return
        self.point_at(cell)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press is None:
            return
        cell, stroke, carried = self.lens.cell(event.position()), self._stroke, self._carried
        self._press, self._stroke, self._carried = None, {}, None
        if stroke:
            self.painted.emit(tuple(stroke))
        elif carried and cell != carried:
            self.dragged.emit(carried, cell)
        elif self.marker and not self._moved and event.button() == Qt.MouseButton.LeftButton:
            self._pointer = self.lens.to_world(event.position())
            self.marker(self._pointer)
        elif not self._moved and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(cell, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif not self._moved:
            self.stepped_back.emit()
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has done the work."""

    def leaveEvent(self, event: object) -> None:
        self.point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        assert self.scene
        key, tokens = event.key(), self.scene.map_view.tokens
        home = next((t.at for t in tokens if t.active), self.lens.cell(self.lens.rect.center()))
        cell = self.cursor_cell or home
        if key in _ARROWS:
            self._go(within_limits((cell[0] + _ARROWS[key][0], cell[1] + _ARROWS[key][1])))
        elif key in (_KEY.Key_PageUp, _KEY.Key_PageDown) and tokens:
            cells = list(dict.fromkeys(token.at for token in tokens))
            at = cells.index(cell) if cell in cells else 0
            self._go(cells[(at + (1 if key == _KEY.Key_PageDown else -1)) % len(cells)])
        elif key in _ZOOMS:
            self.zoom(_ZOOMS[key], self.lens.point(cell))
        elif key == _KEY.Key_Home:
            self.look(None)
        elif key == _KEY.Key_Backspace:
            self.stepped_back.emit()
        elif key not in ENTER_KEYS or event.isAutoRepeat():
            event.ignore()
        elif self.brush:
            self.painted.emit((cell,))
        else:
            self.chosen.emit(cell, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def _go(self, cell: Cell) -> None:
        self.reveal(cell)
        self.point_at(cell)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.scene is None:
            return
        lens = self.lens
        if not self._drawn or self._drawn[0] != lens or self._drawn[1] is not self.scene:
            self._drawn = lens, self.scene, self._draw(lens, self.scene)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._drawn[2])
            if self._stroke:
                fill_runs(painter, lens, runs_of(self._stroke), *surface_brushes(self.brush, DARK))
            smooth(painter).setBrush(NO_BRUSH)
            line = (self._carried, self.cursor_cell) if self._carried else self.path
            if len(line) > 1:
                painter.setPen(pen(DARK.text, 2.5, dashed=True))
                points = [lens.point(cell) for cell in line if cell]
                if not self._carried:
                    points[0] = (points[0] + points[1]) / 2  # clear of the token's letters
                painter.drawPolyline(QPolygonF(points))
            if self._segment:
                ends = [lens.transform.map(end) for end in (*self._segment, self._pointer)[:2]]
                painter.setPen(pen(DARK.amber, 2))
                painter.drawLine(ends[0], ends[1])
                for end in ends:
                    painter.drawEllipse(end, 4, 4)
            if self.cursor_cell and not self.marker:
                shape = run_shape(lens.grid, 1).translated(centre(lens.grid, self.cursor_cell))
                painter.setPen(pen(DARK.text, 2))
                painter.drawPolygon(lens.transform.map(shape))

    def _draw(self, lens: Lens, scene: Scene) -> QPixmap:
        """All that hovering leaves as it is."""
        layer = QPixmap(self.size() * self.devicePixelRatioF())
        layer.setDevicePixelRatio(self.devicePixelRatioF())
        layer.fill(colour(DARK.card))
        with QPainter(layer) as painter:
            self._painter.paint(painter, lens, scene.map_view, DARK, scene.picture)
            smooth(painter)
            for cell, metres, caption in scene.bands:
                outline = lens.transform.map(ring(lens.grid, cell, metres))
                painter.setPen(pen(DARK.purple))
                painter.setBrush(NO_BRUSH)
                painter.drawPolygon(outline)
                box = outline.boundingRect()
                self._tag(painter, QPointF(box.center().x(), box.top() - 8), caption, DARK.purple)
                self._tag(
                    painter, QPointF(box.right() + 12, box.center().y()), caption, DARK.purple
                )
            for cell, text, flagged in scene.labels:
                point = lens.point(cell) + QPointF(0, lens.scale / 2 + 8)
                if lens.rect.contains(point):
                    self._tag(painter, point, text, DARK.red if flagged else DARK.text)
        return layer

    def _tag(self, painter: QPainter, point: QPointF, text: str, ink: str) -> None:
        box = around(point, text_width(text, 11) + 8, 15).toRect()

        def paint(tile: QPainter) -> None:
            inside = QRectF(0, 0, box.width(), box.height())
            draw_box(tile, inside, DARK.back, 3)
            draw_text(tile, inside, text, 11, ink, CENTRE)

        self._tags.draw(painter, box, "", (text, ink), paint)
