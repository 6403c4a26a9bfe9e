"""Shading and hovering for a runner with 12 AP, on 100 by 100 painted cells with 40 tokens."""

import random
from functools import partial
from itertools import product

from msgspec.structs import replace

from benchmarks.fights import leave_to_resume, sheets
from benchmarks.figures import p95_ms, row
from benchmarks.windows import resumed, timed
from tracker.rules.engine import steps
from tracker.rules.state.grid import DIRECTIONS, Grid
from tracker.rules.state.tables import SURFACES
from tracker.storage.fights.script import Script


def battlefield(grid: Grid) -> Script:
    dice = random.Random(1)
    cells = [cell for cell in product(range(100), repeat=2) if cell != (50, 50)]
    dice.shuffle(cells)
    people = [replace(s, at=at) for s, at in zip(sheets(40), [(50, 50), *cells], strict=False)]
    patches = tuple(steps.Patch(cell, dice.choice(list(SURFACES))) for cell in cells)
    plan = steps.MapPlan(grid, tuple(cells[-800:]), patches)
    return Script(steps.Setup(map=plan, combatants=tuple(people)), (steps.Declare("run"),))


def measure(grid: Grid) -> None:
    leave_to_resume(battlefield(grid))
    tracker = resumed()
    panel = tracker.window.maps.panel()
    shading = p95_ms([timed(panel.shade) for _ in range(100)])
    goals = [cell for cell in product(range(100), repeat=2) if cell in panel.reach]
    hover = p95_ms([timed(partial(panel.canvas.point_at, cell)) for cell in goals[::4]])
    placings = [steps.Set(who="Fighter 0", at=cell) for cell in goals[::16]]
    whole = p95_ms([timed(partial(tracker.model.play, step)) for step in placings])
    result = f"shading {shading:.1f} ms, hover {hover:.1f} ms (a whole step: {whole:.0f} ms)"
    row(f"Map, {grid} grid, p95 with repainting", result, "16 ms", max(shading, hover) <= 16)
    tracker.window.close()
    tracker.stop()


if __name__ == "__main__":
    for each in DIRECTIONS:
        measure(each)
