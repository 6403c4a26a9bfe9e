"""Drawing and erasing lines and doors."""

from collections.abc import Callable

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from tracker.rules.engine import steps
from tracker.rules.queries.doors import drawing, end_near, line_at
from tracker.rules.state.battlemap import BattleMap
from tracker.rules.state.grid import nearest_cell
from tracker.rules.state.lines import Line, Point
from tracker.text.language import _
from tracker.ui.kit.drawing import NO_BRUSH
from tracker.ui.kit.theme import DARK
from tracker.ui.map.lens import CORNERS, Lens, limited
from tracker.ui.map.strokes import on_screen, paint_door, paint_walls, pen, thickness

Enter = Callable[[steps.Step], bool]
_PULL = 8  # pixels


class LinePen:
    """A drag draws one line. Clicks draw a chain of them, until the last point is clicked again."""

    def __init__(self, battle_map: Callable[[], BattleMap], enter: Enter, doors: bool) -> None:
        self._map, self._enter, self._doors = battle_map, enter, doors
        self._start: Point | None = None
        self._tip: Point | None = None
        self._fresh = False  # this press put the start down

    def advice(self) -> str:
        return _("Drag, or click from corner to corner. Shift: free-hand.")

    def cancel(self) -> bool:
        begun, self._start = self._start is not None, None
        return begun

    def move(self, lens: Lens, pixel: QPointF | None, free: bool) -> None:
        if pixel is None:
            self._tip = None
            return
        point = lens.place(pixel)
        if not free:
            x, y = nearest_cell(lens.grid, *point)
            corners = [(x + across, y + down) for across, down in CORNERS[lens.grid]]
            point = end_near(self._map(), point, corners, _PULL / lens.scale)
        digits = 2 if free else 12  # a hex's corner is the same from each of its three cells
        self._tip = limited(round(point[0], digits)), limited(round(point[1], digits))

    def press(self) -> None:
        self._fresh = self._start is None
        self._start = self._start or self._tip

    def release(self) -> None:
        start, tip = self._start, self._tip
        if start and tip and start != tip:
            drawn = self._enter(drawing(self._map(), self._line(start, tip)))
            self._start = tip if drawn and not (self._fresh or self._doors) else None
        elif not self._fresh:
            self._start = None

    def _line(self, start: Point, end: Point) -> Line:
        return Line(start, end, "closed" if self._doors else None)

    def paint(self, painter: QPainter, lens: Lens) -> None:
        if self._start and self._tip and self._doors:
            paint_door(painter, lens, self._line(self._start, self._tip), DARK)
        elif self._start and self._tip:
            paint_walls(painter, lens, [self._line(self._start, self._tip)], DARK)
        painter.setPen(pen(DARK.blue, 2))
        painter.setBrush(NO_BRUSH)
        for end in filter(None, (self._start, self._tip)):
            painter.drawEllipse(lens.point(end), 4, 4)


class LineEraser:
    """It takes the line that is clicked, or all that a stroke crosses."""

    def __init__(self, battle_map: Callable[[], BattleMap], enter: Enter) -> None:
        self._map, self._enter = battle_map, enter
        self._tip: Point | None = None
        self._doomed: set[int] = set()
        self._rubbing = False

    def advice(self) -> str:
        return _("Click a line or a door to erase it, or drag across several.")

    def cancel(self) -> bool:
        begun, self._rubbing, self._doomed = self._rubbing, False, set()
        return begun

    def move(self, lens: Lens, pixel: QPointF | None, free: bool) -> None:
        last, self._tip = self._tip, None if pixel is None else lens.place(pixel)
        if not self._rubbing:
            under = line_at(self._map(), self._tip, _PULL / lens.scale) if self._tip else None
            self._doomed = set() if under is None else {under}
        elif last and self._tip and last != self._tip:
            lines = enumerate(self._map().lines)
            self._doomed |= {at for at, line in lines if line.meets(last, self._tip)}

    def press(self) -> None:
        self._rubbing = True

    def release(self) -> None:
        doomed = tuple(sorted(self._doomed))
        if self.cancel() and doomed:
            self._enter(steps.EraseLines(doomed))

    def paint(self, painter: QPainter, lens: Lens) -> None:
        painter.setPen(pen(DARK.red, thickness(lens) * 2 + 4, 200))
        for at in self._doomed:
            painter.drawLine(on_screen(lens, self._map().lines[at]))
