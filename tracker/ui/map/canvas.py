"""The GM's view of the map: pan, zoom, a cursor, and what is drawn over it."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QInputEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QPolygonF,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from tracker.rules.queries.doors import line_at
from tracker.rules.state.grid import cells_between, covered, distance, offset
from tracker.rules.state.lines import Line
from tracker.rules.state.values import Cell
from tracker.text.language import _
from tracker.ui.kit.drawing import NO_BRUSH, smooth
from tracker.ui.kit.theme import DARK, colour
from tracker.ui.kit.tiles import Tiles
from tracker.ui.kit.widgets import ENTER_KEYS
from tracker.ui.map.lens import CORNERS, SIDES, Lens, framing, landmarks, ring, within_limits
from tracker.ui.map.line_tool import LineEraser, LinePen
from tracker.ui.map.painter import MapPainter, fill_runs, runs_of, surface_brushes
from tracker.ui.map.scene import Scene
from tracker.ui.map.strokes import on_screen, outline, paint_door, paint_padlock, pen, thickness
from tracker.ui.map.tags import Tag, lay_out, paint_tag

_SCALES = 3.0, 120.0
_KEY = Qt.Key
_ARROWS: dict[int, Cell] = {
    _KEY.Key_Left: (-1, 0),
    _KEY.Key_Right: (1, 0),
    _KEY.Key_Up: (0, -1),
    _KEY.Key_Down: (0, 1),
}
_ZOOMS: dict[int, float] = {_KEY.Key_Plus: 1.25, _KEY.Key_Equal: 1.25, _KEY.Key_Minus: 0.8}
_DOOR_PIXELS, _DOOR_METRES = 8, 0.3  # how near the pointer must be, whichever is less


class MapCanvas(QWidget):
    pointed = Signal()  # the cursor moved
    chosen = Signal(object, bool)  # a cell, and whether Shift was held
    dragged = Signal(object, object)  # a token, from a cell to a cell
    painted = Signal(object)
    stepped_back = Signal()
    asked = Signal()  # a right click, or the menu key

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Map"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setMinimumSize(200, 160)
        self.scene: Scene | None = None
        self.brush = ""  # with one, dragging paints
        self.drafter: LinePen | LineEraser | None = None  # with one, the left button is its own
        self.cursor_cell: Cell | None = None
        self.cursor_line: int | None = None
        self.lit: Line | None = None  # the door that a click would work
        self.tags: list[Tag] = []
        self.path: tuple[Cell, ...] = ()  # from the mover's own cell
        self.plan: tuple[Cell, ...] = ()  # the path of the plan pointed at, likewise
        self.marker: Callable[[QPointF], None] | None = None  # takes the clicks, as world points
        self._segment: tuple[QPointF, ...] = ()
        self._pointer = QPointF()  # in the world
        self._view: tuple[float, float, float] | None = None  # scale, x, y
        self._painter, self._tags = MapPainter(), Tiles()
        self._drawn: tuple[Lens, Scene, QPixmap] | None = None
        self._press: QPointF | None = None
        self._carried: Cell | None = None
        self._stroke: dict[Cell, None] = {}
        self._moved = self._drafting = False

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
        terrain = map_view.terrain
        if self._view is None:
            closest = max(30, area.width() // 20)
            self._view = framing(terrain, landmarks(map_view), area, (_SCALES[0], closest))[1:4]
        return Lens(
            terrain.grid, *self._view, (0, 0, area.width(), area.height()), terrain.flat_top
        )

    def look(self, view: tuple[float, float, float] | None) -> None:
        """None frames the tokens."""
        self._view = view
        self.update()

    def reveal(self, cell: Cell) -> None:
        lens = self.lens
        if not lens.rect.adjusted(10, 10, -10, -10).contains(lens.point(cell)):
            # No further than it takes, so that the others stay in sight too.
            at, edge = lens.point(cell), min(2 * lens.scale, self.width() / 2, self.height() / 2)
            inner = lens.rect.adjusted(edge, edge, -edge, -edge)
            x = at.x() - min(max(at.x(), inner.left()), inner.right())
            y = at.y() - min(max(at.y(), inner.top()), inner.bottom())
            point = lens.to_world(lens.rect.center() + QPointF(x, y))
            self.look((lens.scale, point.x(), point.y()))

    def zoom(self, factor: float, about: QPointF) -> None:
        lens = self.lens
        scale = max(_SCALES[0], min(lens.scale * factor, _SCALES[1]))
        shift = (about - lens.rect.center()) * (1 / lens.scale - 1 / scale)
        self.look((scale, lens.x + shift.x(), lens.y + shift.y()))

    def point_at(self, cell: Cell | None, line: int | None = None) -> None:
        if (cell, line) != (self.cursor_cell, self.cursor_line):
            self.cursor_cell, self.cursor_line = cell, line
            self.pointed.emit()
            self.update()

    def _follow(self, event: QMouseEvent) -> None:
        assert self.scene
        lens, point = self.lens, event.position()
        near = min(_DOOR_PIXELS / lens.scale, _DOOR_METRES)
        line = line_at(self.scene.map_view.terrain, lens.place(point), near)
        self._draft(point, _shifted(event))
        self.point_at(lens.cell(point), line)

    def _draft(self, point: QPointF | None, free: bool = False) -> None:
        if self.drafter:
            self.drafter.move(self.lens, point, free)
            self.update()

    def _draft_at(self, cell: Cell) -> None:
        """By keyboard, the pen is at the cursor's upper left corner."""
        x, y = CORNERS[self.lens.grid][0]
        self._draft(self.lens.point((cell[0] + x, cell[1] + y)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        assert self.scene
        self._press, self._moved = event.position(), False
        cell, grid = self.lens.cell(event.position()), self.lens.grid
        self._follow(event)
        if event.button() == Qt.MouseButton.LeftButton and not self.marker:
            if self.drafter:
                self._drafting = True
                self.drafter.press()
            elif self.brush:
                self._stroke = {cell: None}
            elif any(distance(grid, t.at, cell) <= t.radius for t in self.scene.map_view.tokens):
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
            elif self._moved and not (self._carried or self._drafting):
                self._press = point
                self.look(
                    (lens.scale, lens.x - shift.x() / lens.scale, lens.y - shift.y() / lens.scale)
                )
                return
        self._follow(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press is None:
            return
        cell, stroke, carried = self.lens.cell(event.position()), self._stroke, self._carried
        self._press, self._stroke, self._carried = None, {}, None
        drafting, self._drafting = self._drafting, False
        if drafting and self.drafter:
            self._draft(event.position(), _shifted(event))
            self.drafter.release()
        elif stroke:
            self.painted.emit(tuple(stroke))
        elif carried and cell != carried and (self._moved or self.lit is None):
            self.dragged.emit(carried, cell)
        elif self.marker and not self._moved and event.button() == Qt.MouseButton.LeftButton:
            self._pointer = self.lens.to_world(event.position())
            self.marker(self._pointer)
        elif not self._moved and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(cell, _shifted(event))
        elif not self._moved:
            self.asked.emit()
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has done the work, and a second ends a chain of lines."""
        if self.drafter:
            self.drafter.cancel()
            self.update()

    def leaveEvent(self, event: object) -> None:
        self._draft(None)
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
        elif key == _KEY.Key_Menu or (key == _KEY.Key_F10 and _shifted(event)):
            self.point_at(cell, line_at(self.scene.map_view.terrain, cell, 0.75))
            self.asked.emit()
        elif key not in ENTER_KEYS or event.isAutoRepeat():
            event.ignore()
        elif self.drafter:
            self._draft_at(cell)
            self.drafter.press()
            self.drafter.release()
        elif self.brush:
            self.painted.emit((cell,))
        else:
            self.chosen.emit(cell, _shifted(event))

    def _go(self, cell: Cell) -> None:
        self.reveal(cell)
        self._draft_at(cell)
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
            line = (self._carried, self.cursor_cell) if self._carried else self.path or self.plan
            if len(line) > 1:
                painter.setPen(pen(DARK.text, 2.5, dashed=True))
                points = [lens.point(cell) for cell in line if cell]
                if not self._carried:
                    points[0] = (points[0] + points[1]) / 2  # clear of the token's letters
                painter.drawPolyline(QPolygonF(points))
                if line is self.plan:
                    painter.setPen(pen(DARK.text, 2))
                    painter.drawLines(outline(lens, {self.plan[-1]}))
            if self._segment:
                ends = [lens.transform.map(end) for end in (*self._segment, self._pointer)[:2]]
                painter.setPen(pen(DARK.amber, 2))
                painter.drawLine(ends[0], ends[1])
                for end in ends:
                    painter.drawEllipse(end, 4, 4)
            if not self.marker:
                self._paint_cursor(painter, lens, self.scene)

    def _paint_cursor(self, painter: QPainter, lens: Lens, scene: Scene) -> None:
        if self.drafter:
            self.drafter.paint(painter, lens)
        elif self.lit:
            painter.setPen(pen(DARK.text, thickness(lens) * 2 + 7))
            painter.drawLine(on_screen(lens, self.lit))
            paint_door(painter, lens, self.lit, DARK)
            paint_padlock(painter, lens, self.lit, DARK)
        elif self.cursor_cell:
            painter.setPen(pen(DARK.text, 2))
            painter.drawLines(outline(lens, set(self._footprint(scene, self.cursor_cell))))

    def _footprint(self, scene: Scene, cell: Cell) -> list[Cell]:
        """The cells that the token being moved would cover."""
        grid, held = scene.map_view.terrain.grid, self._carried
        for token in sorted(scene.map_view.tokens, key=lambda each: (each.down, each.radius)):
            if held and distance(grid, token.at, held) <= token.radius:
                x, y = offset(held, cell)
                return covered(grid, (token.at[0] + x, token.at[1] + y), token.radius)
            if not held and token.active and self.path[-1:] == (cell,):
                return covered(grid, cell, token.radius)
        return [cell]

    def _draw(self, lens: Lens, scene: Scene) -> QPixmap:
        """All that the cursor and the path are drawn over."""
        ratio = self.devicePixelRatioF()
        layer = self._drawn[2] if self._drawn else QPixmap()
        if (layer.size(), layer.devicePixelRatio()) != (self.size() * ratio, ratio):
            layer = QPixmap(self.size() * ratio)
            layer.setDevicePixelRatio(ratio)
            layer.fill(colour(DARK.card))
        with QPainter(layer) as painter:
            self._painter.paint_ground(painter, lens, scene.map_view, DARK, scene.picture)
            smooth(painter).setBrush(NO_BRUSH)
            captions = []
            for cell, metres, caption in scene.bands:
                band = lens.upright.map(ring(lens.grid, cell, metres))
                painter.setPen(pen(DARK.purple))
                painter.drawPolygon(band)
                box = band.boundingRect()
                captions.append((QPointF(box.center().x(), box.top() - 8), caption))
                captions.append((QPointF(box.right() + 12, box.center().y()), caption))
            _paint_blasts(painter, lens, scene)
            self._painter.paint_pieces(painter, lens, scene.map_view, DARK)
            if scene.aimed:
                _paint_cross_hairs(painter, lens.point(scene.aimed.at), lens.scale)
            self.tags = lay_out(lens, scene.map_view, scene.labels, captions)
            for tag in self.tags:
                paint_tag(painter, self._tags, tag)
        return layer


def _shifted(event: QInputEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


def _paint_blasts(painter: QPainter, lens: Lens, scene: Scene) -> None:
    """Where it is aimed has a solid edge; where it is only tried, a dashed edge."""
    if scene.blast and scene.blast.cells:
        fill_runs(painter, lens, runs_of(scene.blast.cells), QBrush(colour(DARK.red, 80)))
    for blast in filter(None, {scene.blast, scene.aimed}):
        painter.setPen(pen(DARK.red, 2, dashed=blast != scene.aimed))
        if blast.cells is None:
            painter.drawPolygon(lens.upright.map(ring(lens.grid, blast.at, blast.radius)))
        elif blast.cells:
            painter.drawLines(outline(lens, blast.cells))


def _paint_cross_hairs(painter: QPainter, middle: QPointF, scale: float) -> None:
    """Open in the middle, where a token's label may be."""
    radius = max(6, scale * 0.5)
    painter.setPen(pen(DARK.text, 2))
    painter.setBrush(NO_BRUSH)
    painter.drawEllipse(middle, radius, radius)
    for x, y in SIDES["square"]:
        way = QPointF(x, y) * radius
        painter.drawLine(middle + way * 0.75, middle + way * 1.4)
