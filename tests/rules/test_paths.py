"""Moves and shots on a map."""

import pytest

from tests.support import END, Played, do, person, shoot

RUN = do("declare", mode="run")
PISTOL = {"name": "Pistol", "skill": 8, "ap": 2, "range": 1}


def on_a_map(*steps, grid="square", target=(9, 0), head=None, **plan):
    people = [person("A", at=[0, 0], weapons=[PISTOL]), person("B", at=target)]
    return Played(*steps, combatants=people, map={"grid": grid} | plan, **head or {})


def go(*path, **keys):
    return do("move", path=path, **keys)


def east(first, last, **keys):
    return go(*([x, 0] for x in range(first, last + 1)), **keys)


def fire(**keys):
    return shoot(**{"distance": None} | keys)


def distances(played):
    """At a range coefficient of 1, every metre after the first costs a point."""
    return [1 - roll["range"] for roll in played.rolls if roll["kind"] == "attack"]


def patches(*surfaces):
    return [{"at": [x, 0], "surface": each} for x, each in enumerate(surfaces) if each]


@pytest.mark.parametrize(
    ("target", "squares", "hexes"),
    [((3, 2), 3, 5), ((3, -2), 3, 3), ((-2, -5), 5, 7), ((-1, 4), 4, 4)],
)
def test_a_distance_is_the_least_number_of_steps(target, squares, hexes):
    assert distances(on_a_map(fire(), target=target)) == [squares]
    assert distances(on_a_map(fire(), target=target, grid="hex")) == [hexes]


def test_a_typed_distance_or_surface_wins_over_the_maps():
    steps = RUN, east(1, 1, surface="uneven", dice=[20]), fire(distance=4)
    played = on_a_map(*steps, surfaces=patches(None, "swamp"))
    assert (played.rolls[0]["against"], distances(played)) == (10, [4])


def test_a_shot_at_someone_off_the_map_needs_a_distance():
    assert on_a_map(fire(), target=None).code == "needs_distance"


def test_a_shot_on_the_move_counts_from_the_last_cell_reached():
    shots = [fire(on_the_move=True)] * 4
    assert distances(on_a_map(east(1, 5), *shots)) == [9, 7, 5, 4]
    assert distances(on_a_map(east(1, 1), east(2, 5), *shots)) == [9, 7, 5, 4]
    assert distances(on_a_map(RUN, east(1, 7), *shots)) == [9, 5, 2, 2]
    assert distances(on_a_map(east(1, 5), fire())) == [4]


def test_a_step_that_is_only_half_taken_does_not_count():
    steps = do("set", who="A", size="diminutive"), east(1, 2), *[fire(on_the_move=True)] * 4
    assert distances(on_a_map(*steps)) == [9, 9, 8, 7]


def test_a_token_put_elsewhere_shoots_from_there():
    steps = east(1, 5), do("set", who="A", at=[7, 0]), fire(on_the_move=True)
    assert distances(on_a_map(*steps)) == [2]


def test_typed_metres_leave_the_token_where_it_is():
    row = on_a_map(do("move", metres=3))["A"]
    assert (row["at"], row["metres"]) == ([0, 0], 3)


@pytest.mark.parametrize(
    ("grid", "second", "code"),
    [
        ("square", [2, 1], None),
        ("square", [2, -1], None),
        ("square", [1, 1], "sharp_turn"),
        ("square", [1, -1], "sharp_turn"),
        ("hex", [1, 1], None),
        ("hex", [2, -1], None),
        ("hex", [0, 1], "sharp_turn"),
        ("hex", [1, -1], "sharp_turn"),
        ("hex", [2, 1], "broken_path"),
    ],
)
def test_a_runner_bends_by_one_direction_a_step(grid, second, code):
    assert on_a_map(RUN, go([1, 0], second), grid=grid).code == code
    assert on_a_map(RUN, go([1, 0]), go(second), grid=grid).code == code


@pytest.mark.parametrize(
    "between",
    [
        [END, END, END, END],
        [do("declare", mode="walk", force=True), go([3, 0], [2, 0]), RUN | {"force": True}],
        [go([3, 0], surface="uneven", dice=[1]), END, END],
        [END, do("damage", who="A", amount=20), END, do("heal", who="A", amount=5), END],
    ],
    ids=["a turn standing", "a walk", "a fall", "being passed over"],
)
def test_a_runner_may_turn_freely_after(between):
    played = on_a_map(RUN, east(1, 2), *between, go([2, 1]))
    assert (played.code, played["A"]["at"]) == (None, [2, 1])


def test_a_stumble_that_covers_no_ground_keeps_the_heading():
    stumble = east(3, 3, surface="rocky", dice=[9])
    steps = do("set", who="A", size="tiny", ap=11), RUN, east(1, 2), stumble
    played = on_a_map(*steps, END, END, go([2, 1]))
    assert (played.code, played["A"]["at"]) == ("sharp_turn", [2, 0])


@pytest.mark.parametrize(
    ("surfaces", "dc"),
    [
        (patches("swamp", "flat", "uneven"), 10),
        (patches(None, "forest", "uneven"), 20),
        (patches(None, "uneven", None, "swamp"), 15),
    ],
    ids=["not the cell left", "the worst", "the fight's own"],
)
def test_a_move_saves_against_the_cells_that_it_enters(surfaces, dc):
    played = on_a_map(RUN, east(1, 2, dice=[20]), surfaces=surfaces, head={"surface": "rocky"})
    assert played.rolls[0]["against"] == dc


def test_ground_as_easy_as_flat_still_calls_for_a_runners_save():
    head = {"house_rules": {"surface_dc": {"uneven": 5}}}
    played = on_a_map(RUN, east(1, 2), surfaces=patches(None, None, "uneven"), head=head)
    assert len(played.rolls) == 1


def test_painting_replaces_what_was_there():
    def paint(brush):
        return do("paint", cells=[[1, 0]], brush=brush)

    def saves(*steps):
        played = on_a_map(RUN, *steps, east(1, 2, dice=[20]), surfaces=patches(None, None, "rocky"))
        return played.code or [roll["against"] for roll in played.rolls]

    assert saves(paint("forest"), paint("wall")) == "blocked"
    assert saves(paint("wall"), paint("forest")) == [20]
    assert saves(paint("forest"), paint("wall"), paint("clear")) == [15]


def test_a_new_grid_keeps_the_walls_and_a_new_map_does_not():
    hexes = do("map", grid="hex")
    assert on_a_map(hexes, go([1, 0]), walls=[[1, 0]]).code == "blocked"
    assert on_a_map(hexes, go([1, 1])).code == "broken_path"
    assert on_a_map(do("map", grid=None), hexes, go([1, 0]), walls=[[1, 0]]).code is None
    assert "at" not in on_a_map(do("map", grid=None))["A"]


def test_a_heading_that_the_new_grid_lacks_is_forgotten():
    assert on_a_map(RUN, go([1, 1]), do("map", grid="hex"), go([0, 1])).code is None
