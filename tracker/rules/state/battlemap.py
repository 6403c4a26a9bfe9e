"""The optional map: an endless grid with walls, surfaces and a picture underneath."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tracker.rules.state.grid import Grid, cell_along, distance, offset
from tracker.rules.state.lines import Line, Offset, blocking, box_round
from tracker.rules.state.values import Cell, Value

_WALLS_FOR_A_METRE = 20  # checking one metre of a line costs as much as sifting so many walls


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
        beside = {(start[0], end[1]), (end[0], start[1])} - {start, end}
        return self.grid == "square" and bool(beside) and beside <= self.walls

    def wall_between(self, start: Cell, end: Cell) -> bool:
        """Or a line that is not an open door."""
        length = distance(self.grid, start, end)
        if length and self.lines:
            near = blocking(self.lines, box_round(start, end, margin=0.1))
            if any(line.meets(start, end) for line in near):
                return True
        for metres in self._worth_checking(start, end, length):
            cell = cell_along(self.grid, start, end, metres)
            if metres < length and cell in self.walls:
                return True
            if self.squeezes(cell_along(self.grid, start, end, metres - 1), cell):
                return True
        return False

    def _worth_checking(self, start: Cell, end: Cell, length: int) -> Iterable[int]:
        """The metres of a line at which it may meet a wall: of a long line, few."""
        if length * _WALLS_FOR_A_METRE < len(self.walls):
            return range(1, length + 1)
        (x, y), (across, down) = start, offset(start, end)
        near = (w for w in self.walls if abs((w[0] - x) * down - (w[1] - y) * across) <= 2 * length)
        reached = {distance(self.grid, start, wall) for wall in near}
        return {each + on for each in reached for on in (0, 1) if 0 < each + on <= length}
