"""The steps that lines bar, worked out once for each square of the map and kept as rows of bits."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import ceil, floor

from tracker.rules.state.grid import DIRECTIONS, Grid, within
from tracker.rules.state.lines import Line, blocking, box_round
from tracker.rules.state.values import Cell

_SIDE = LEAST_WIDTH = 16
_SLACK = 1e-6  # for rounding: what is this near is left to `Line.meets`
_Rows = dict[tuple[Cell, int], int]  # by direction and y: the cells that no such step can enter


def _near(line: Line, corner: Cell, reach: int) -> Iterator[Cell]:
    """The square's cells that have some of the line within `reach` across and down."""
    left, top, right, bottom = box_round(line.start, line.end, margin=reach + _SLACK)
    (x0, y0), (x1, y1) = line.start, line.end
    dx, dy = x1 - x0, y1 - y0
    most = (abs(dx) + abs(dy)) * reach + _SLACK
    for y in range(max(corner[1], ceil(top)), min(corner[1] + _SIDE, floor(bottom) + 1)):
        for x in range(max(corner[0], ceil(left)), min(corner[0] + _SIDE, floor(right) + 1)):
            if abs(dx * (y - y0) - dy * (x - x0)) <= most:
                yield x, y


@lru_cache(maxsize=8192)
def _barred_by(line: Line, grid: Grid, radius: int, corner: Cell) -> _Rows:
    rows: _Rows = defaultdict(int)
    (x0, y0), (x1, y1) = line.start, line.end
    dx, dy, ring = x1 - x0, y1 - y0, DIRECTIONS[grid]
    # How far each leads across the line. One that ends on the side where it began cannot meet it.
    rays = [(dx * ray[1] - dy * ray[0], *ray) for ray in within(grid, radius)]
    backs = [(dy * way[0] - dx * way[1], way) for way in ring]
    for x, y in _near(line, corner, radius or 1):
        side = dx * (y - y0) - dy * (x - x0)
        gap = abs(side) - _SLACK
        sign = 0 if gap <= 0 else -1 if side > 0 else 1
        for ray in rays:
            if ray[0] * sign >= gap and line.meets((x, y), (x + ray[1], y + ray[2])):
                rays.remove(ray)
                rays.insert(0, ray)  # it is likely to serve for the next cell too
                ways = list(ring)
                break
        else:
            if radius:
                continue  # every step starts in a cell that the token covers
            ways = [
                way
                for across, way in backs
                if across * sign >= gap and line.meets((x, y), (x - way[0], y - way[1]))
            ]
        for way in ways:
            rows[way, y] |= 1 << x - corner[0]
    return rows


@lru_cache(maxsize=1024)
def _square(near: tuple[Line, ...], grid: Grid, radius: int, corner: Cell) -> _Rows:
    rows: _Rows = defaultdict(int)
    for line in near:
        for key, bits in _barred_by(line, grid, radius, corner).items():
            rows[key] |= bits
    return rows


@lru_cache(maxsize=2)
def _blocks(
    lines: tuple[Line, ...], grid: Grid, radius: int
) -> dict[tuple[int, int, int], dict[Cell, int]]:
    """By a square's corner and a window's width, as they are asked for."""
    return {}


def _block(
    lines: tuple[Line, ...], grid: Grid, radius: int, corner: Cell, width: int
) -> dict[Cell, int]:
    """A square's rows, laid `width` bits apart."""
    x0, y0 = corner
    near = blocking(lines, box_round(corner, (x0 + _SIDE, y0 + _SIDE), margin=radius + 2))
    block: dict[Cell, int] = defaultdict(int)
    for (way, y), bits in _square(tuple(near), grid, radius, corner).items():
        block[way] |= bits << (y - y0) * width
    return block


def barred_steps(
    lines: tuple[Line, ...], grid: Grid, radius: int, corner: Cell, width: int
) -> dict[Cell, int]:
    """For each direction, a bit for each cell of a window that a step in it cannot enter."""
    assert width >= LEAST_WIDTH
    barred = dict.fromkeys(DIRECTIONS[grid], 0)
    (left, top), blocks = corner, _blocks(lines, grid, radius)
    first_column = sum(1 << row * width for row in range(_SIDE))
    for x0 in range(left - left % _SIDE, left + width, _SIDE) if lines else ():
        first, last = max(0, left - x0), min(_SIDE, left + width - x0)
        inside = ((1 << last) - (1 << first)) * first_column
        for y0 in range(top - top % _SIDE, top + width, _SIDE):
            if (x0, y0, width) not in blocks:
                blocks[x0, y0, width] = _block(lines, grid, radius, (x0, y0), width)
            by = (y0 - top) * width + x0 - left
            for way, bits in blocks[x0, y0, width].items():
                barred[way] |= (bits & inside) << by if by > 0 else (bits & inside) >> -by
    return barred
