"""The geometry behind the map: routes that are offered, cells under a point, and lines of fire."""

from itertools import product
from math import dist, sqrt

import pytest

from tests.support import Played, do, person, shoot, step_of
from tracker.rules.queries.preview import attack_odds
from tracker.rules.queries.reach import Reach
from tracker.rules.state.grid import distance, nearest_cell

RUN = do("declare", mode="run")


def fight(*steps, at=(0, 0), target=(50, 50), grid="square", **plan):
    people = [person("A", at=at), person("B", at=target)]
    return Played(*steps, combatants=people, map={"grid": grid} | plan).fight


def shaded(reach, risky=False):
    return {(x + i, y) for x, y, length in reach.runs(risky=risky) for i in range(length)}


@pytest.mark.parametrize(
    "route",
    [
        [(1, 0), (2, 0), (3, 0), (4, 0)],
        [(0, -1), (0, -2), (0, -3), (0, -4)],
        [(1, 0), (2, 1), (3, 1), (4, 1), (5, 2), (6, 2)],
        [(0, -1), (-1, -2), (-1, -3), (-1, -4), (-2, -5), (-2, -6)],
    ],
)
def test_a_route_over_open_ground_keeps_to_the_straight_line(route):
    cells = tuple((x + 20, y - 7) for x, y in route)
    assert Reach(fight(at=(20, -7))).path_to(cells[-1]) == cells


def test_waypoints_use_up_the_metres():
    reach = Reach(fight(), tuple((x, 0) for x in range(1, 7)))
    assert (8, 2) in reach
    assert [reach.path_to(cell) for cell in ((9, 0), (3, 0))] == [None, None]
    assert shaded(Reach(fight(), tuple((x, 0) for x in range(1, 9)))) == set()


def test_a_runner_leaves_a_waypoint_with_its_heading_and_its_risk():
    rough = fight(RUN, surfaces=[{"at": [1, 0], "surface": "rocky"}])
    reach = Reach(rough, tuple((x, 0) for x in range(1, 16)))
    assert (shaded(reach), shaded(reach, risky=True)) == (set(), {(16, -1), (16, 0), (16, 1)})


def test_a_jump_shades_nothing_and_goes_as_far_as_the_gm_says():
    reach = Reach(fight(do("declare", mode="jump")))
    assert (shaded(reach), len(reach.path_to((30, 0)))) == (set(), 30)


def test_nothing_is_offered_past_the_edge_of_the_map():
    reach = Reach(fight(at=(9_998, 0), walls=[[9_999, 0]]))
    assert [(x, 0) in reach for x in (9_999, 10_000, 10_001)] == [False, True, False]


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_point_lies_in_the_cell_with_the_nearest_centre(grid):
    def drawn(x, y):
        return (x + y / 2, y * sqrt(3) / 2) if grid == "hex" else (x, y)

    cells = list(product(range(-3, 4), repeat=2))
    for across, down in product(range(-12, 13), repeat=2):
        point = across / 7 + 0.013, down / 7 + 0.005
        nearest = min(cells, key=lambda cell: dist(drawn(*cell), drawn(*point)))
        assert nearest_cell(grid, *point) == nearest


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_cell_is_no_distance_from_itself(grid):
    assert distance(grid, (3, -2), (3, -2)) == 0


@pytest.mark.parametrize(
    ("grid", "target", "between"),
    [
        ("square", (6, 2), {(4, 1), (5, 2)}),
        ("square", (2, 4), {(3, 2), (2, 3)}),
        ("hex", (5, 2), {(4, 1), (4, 2)}),
    ],
)
def test_only_a_wall_under_the_line_of_fire_is_flagged(grid, target, between):
    def flagged(wall):
        scene = fight(at=(3, 1), target=target, grid=grid, walls=[wall])
        return attack_odds(scene, step_of(shoot())).wall

    assert set(filter(flagged, product(range(1, 8), range(6)))) == between
