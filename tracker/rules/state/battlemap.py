"""The optional map: an endless grid with walls, surfaces and a picture underneath."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tracker.rules.state.grid import Grid, cell_along, distance, offset
from tracker.rules.state.lines import Line, Offset, blocking, box_round
from tracker.rules.state.values import Cell, Value

_WALLS_FOR_A_METRE = 10  # checking one metre of a line costs as much as sifting so many walls


class Picture(Value):
    # A digest and never a path, so that a fight cannot point at somebody's files.
    file: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\.(png|jpg)\Z")]
    pixels_per_cell: Annotated[float, Meta(ge=1, le=10_000)]
    x: Offset = 0  # of its top left corner, in cells
    y: Offset = 0


class BattleMap(Value):
    grid: Grid
    walls: frozenset[Cell] = frozenset()
    surfaces: dict[Cell, str] = {}
    picture: Picture | None = None
    lines: tuple[Line, ...] = ()
    flat_top: bool = False  # how hexes are drawn; no rule depends on it

    def painted(self, cells: tuple[Cell, ...], brush: str) -> "BattleMap":
        if brush == "wall":
            return replace(self, walls=self.walls.union(cells))
        surfaces = self.surfaces | dict.fromkeys(cells, brush)
        if brush == "clear":
            surfaces = {cell: kind for cell, kind in surfaces.items() if kind != brush}
        return replace(self, walls=self.walls.difference(cells), surfaces=surfaces)

    def squeezes(self, start: Cell, end: Cell) -> bool:
        """Whether a diagonal step would slip between two walls that meet at a corner."""
        (x0, y0), (x1, y1), walls = start, end, self.walls
        return (
            (x0, y1) in walls
            and (x1, y0) in walls
            and x0 != x1
            and y0 != y1
            and self.grid == "square"
        )

    def wall_between(self, start: Cell, end: Cell) -> bool:
        """Or a line that is not an open door."""
        length = distance(self.grid, start, end)
        if length and self.lines:
            near = blocking(self.lines, box_round(start, end, margin=0.1))
            if any(line.meets(start, end) for line in near):
                return True
        cell, reached = start, 0
        for metres in self._worth_checking(start, end, length):
            before = (
                cell if metres == reached + 1 else cell_along(self.grid, start, end, metres - 1)
            )
            cell, reached = cell_along(self.grid, start, end, metres), metres
            if (metres < length and cell in self.walls) or self.squeezes(before, cell):
                return True
        return False

    def _worth_checking(self, start: Cell, end: Cell, length: int) -> Iterator[int]:
        """The metres of a line at which it may meet a wall: far along a long line, few."""
        walked = min(length, len(self.walls) // _WALLS_FOR_A_METRE)
        yield from range(1, walked + 1)
        if walked < length:
            (x, y), (across, down) = start, offset(start, end)
            near = [
                w for w in self.walls if abs((w[0] - x) * down - (w[1] - y) * across) <= 2 * length
            ]
            reached = {distance(self.grid, start, wall) for wall in near}
            yield from {
                each + on for each in reached for on in (0, 1) if walked < each + on <= length
            }
