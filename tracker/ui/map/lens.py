"""Between cells and pixels. In world units, neighbouring cells' centres are 1 apart."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, floor, sqrt
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF, QTransform

from tracker.audience.view import MapView
from tracker.rules.queries.reach import Run
from tracker.rules.state.grid import DIRECTIONS, Grid, nearest_cell
from tracker.rules.state.values import MAX_COORDINATE, Cell

HEX_PITCH = sqrt(3) / 2
HEX_TIP = 1 / sqrt(3)


def centre(grid: Grid, cell: tuple[float, float]) -> QPointF:
    x, y = cell
    return QPointF(x + y / 2, y * HEX_PITCH) if grid == "hex" else QPointF(x, y)


@lru_cache(maxsize=512)
def run_shape(grid: Grid, length: int) -> QPolygonF:
    """The outline of a row of cells, the first of them centred on the origin."""
    if grid == "square":
        return QPolygonF(QRectF(-0.5, -0.5, length, 1))
    edge = [((i - 1) / 2, HEX_TIP if i % 2 else HEX_TIP / 2) for i in range(2 * length + 1)]
    return QPolygonF([*(QPointF(x, -y) for x, y in edge), *(QPointF(x, y) for x, y in edge[::-1])])


def ring(grid: Grid, cell: Cell, metres: int) -> QPolygonF:
    """A line round the cells within `metres`."""
    corners = DIRECTIONS[grid][1::2] if grid == "square" else DIRECTIONS[grid]
    return QPolygonF([centre(grid, cell) + centre(grid, way) * (metres + 0.5) for way in corners])


class Lens(NamedTuple):
    grid: Grid
    scale: float  # pixels to a metre
    x: float  # the world point in the middle
    y: float
    area: tuple[float, float, float, float]

    @property
    def rect(self) -> QRectF:
        return QRectF(*self.area)

    @property
    def transform(self) -> QTransform:
        middle, scale = self.rect.center(), self.scale
        return QTransform(
            scale, 0, 0, scale, middle.x() - self.x * scale, middle.y() - self.y * scale
        )

    @property
    def world(self) -> QRectF:
        """What is in sight, and a margin."""
        return self.transform.inverted()[0].mapRect(self.rect).adjusted(-1, -1, 1, 1)

    @property
    def rows(self) -> range:
        pitch, world = HEX_PITCH if self.grid == "hex" else 1, self.world
        return range(floor(world.top() / pitch), ceil(world.bottom() / pitch) + 1)

    def point(self, cell: Cell) -> QPointF:
        return self.transform.map(centre(self.grid, cell))

    def strips(self, runs: Iterable[Run]) -> list[QRectF]:
        """Rows of cells as plain rectangles, which is all that shows of very small hexes."""
        slant, pitch = (0.5, HEX_PITCH) if self.grid == "hex" else (0, 1)
        wide, tall, origin = self.scale, self.scale * pitch, self.point((0, 0))
        left, top = origin.x() - wide / 2, origin.y() - tall / 2
        return [
            QRectF(left + (x + y * slant) * wide, top + y * tall, length * wide, tall)
            for x, y, length in runs
        ]

    def to_world(self, point: QPointF) -> QPointF:
        return self.transform.inverted()[0].map(point)

    def cell(self, point: QPointF) -> Cell:
        world = self.to_world(point)
        y = world.y() / HEX_PITCH if self.grid == "hex" else world.y()
        return within_limits(nearest_cell(self.grid, world.x() - y / 2 * (self.grid == "hex"), y))


def within_limits(cell: Cell) -> Cell:
    x, y = (max(-MAX_COORDINATE, min(each, MAX_COORDINATE)) for each in cell)
    return x, y


def landmarks(map_view: MapView) -> list[Cell]:
    return [token.at for token in map_view.tokens] or list(map_view.terrain.walls) or [(8, 8)]


def framing(
    grid: Grid, cells: Iterable[Cell], area: QRectF, scales: tuple[float, float], margin: float = 3
) -> Lens:
    """The closest view of all `cells` that `scales` allows."""
    box = QPolygonF([centre(grid, cell) for cell in cells]).boundingRect()
    box.adjust(-margin, -margin, margin, margin)
    scale = max(scales[0], min(area.width() / box.width(), area.height() / box.height(), scales[1]))
    place = area.x(), area.y(), area.width(), area.height()
    return Lens(grid, scale, box.center().x(), box.center().y(), place)
