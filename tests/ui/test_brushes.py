"""Painting the map, and rubbing it out."""

from tests.support import person


def test_the_eraser_takes_away_the_walls_and_surfaces_that_it_crosses(fight):
    patches = [{"at": [4, y], "surface": "swamp"} for y in (0, 1)]
    gm = fight(
        combatants=[person("A", at=[0, 0]), person("B", at=[9, 0])],
        map={"grid": "square", "walls": [[3, 0], [3, 1]], "surfaces": patches},
    )
    panel = gm.window.maps.panel()
    gm.pick(panel.brush, "Eraser")
    start, end = (panel.canvas.lens.point((x, 0)).toPoint() for x in (2, 5))
    gm.drag(panel.canvas, start, end)
    ground = gm.model.fight.map
    assert (ground.walls, ground.surfaces) == ({(3, 1)}, {(4, 1): "swamp"})
