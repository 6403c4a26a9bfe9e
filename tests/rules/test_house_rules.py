"""Each house rule, in the default reading and in the other."""

import pytest

from tests.support import END, Played, do, person, shoot

RUN = do("declare", mode="run")


@pytest.mark.parametrize(
    ("on", "posture", "ac"),
    [(False, "crouched", 12), (True, "crouched", 14), (False, "prone", 12), (True, "prone", 16)],
)
def test_posture_ac_when_still(on, posture, ac):
    steps = do("declare", mode="still"), do("posture", to=posture)
    row = Played(*steps, house_rules={"posture_ac_when_still": on})["A"]
    assert (row["ac_ranged"], row["ac_melee"]) == (ac, 12)


@pytest.mark.parametrize(("reading", "penalties"), [("round", [-10, -10]), ("moving", [-10, 0])])
def test_crawl_penalty(reading, penalties):
    played = Played(
        do("set", who="A", posture="prone"),
        do("declare", mode="crawl"),
        do("move", metres=1),
        shoot(on_the_move=True),
        shoot(),
        house_rules={"crawl_penalty": reading},
    )
    assert [roll["activity"] for roll in played.rolls] == penalties


@pytest.mark.parametrize(
    ("rules", "distance", "ac"),
    [({}, 1, 12), ({}, 2, 16), ({"crawl_cover_from": 9}, 8, 12), ({"crawl_cover_from": 9}, 9, 16)],
)
def test_crawl_cover_from(rules, distance, ac):
    steps = do("declare", mode="crawl", who="B"), shoot(distance=distance)
    assert Played(*steps, house_rules=rules).rolls[0]["against"] == ac


@pytest.mark.parametrize(
    ("reading", "posture", "metres"), [("stumble", "standing", 8), ("fall", "prone", 4)]
)
def test_failed_run(reading, posture, metres):
    rules = {"failed_run": reading}
    row = Played(RUN, do("move", metres=8, dice=[9]), surface="uneven", house_rules=rules)["A"]
    assert (row["posture"], row["metres"], row["hp"]) == (posture, metres, 20)


@pytest.mark.parametrize(("on", "dcs"), [(False, []), (True, [5])])
def test_run_save_on_flat(on, dcs):
    played = Played(RUN, do("move", metres=2, dice=[9]), house_rules={"run_save_on_flat": on})
    assert [roll["against"] for roll in played.rolls] == dcs


@pytest.mark.parametrize(("reading", "fatigue"), [("round", 0), ("unbroken", 2)])
def test_fatigue_window(reading, fatigue):
    dash = do("move", metres=12)
    played = Played(RUN, dash, END, END, dash, house_rules={"fatigue_window": reading})
    assert played["A"]["fatigue"] == fatigue


@pytest.mark.parametrize(("reading", "fatigue"), [("no_ap", 3), ("no_run", 2)])
def test_rest(reading, fatigue):
    steps = do("set", who="A", fatigue=3), do("move", metres=1), END
    assert Played(*steps, house_rules={"rest": reading})["A"]["fatigue"] == fatigue


@pytest.mark.parametrize(("on", "hits"), [(False, [1, 0]), (True, [0, 1])])
def test_natural_rolls(on, hits):
    steps = shoot(dice=[1, 1], modifier=30), shoot(dice=[20, 1], modifier=-30)
    played = Played(*steps, house_rules={"natural_rolls": on})
    assert [roll["hits"] for roll in played.rolls] == hits


@pytest.mark.parametrize(("dcs", "against"), [({}, 20), ({"ruins": 25}, 25)])
def test_surface_dc(dcs, against):
    steps = RUN, do("move", metres=2, dice=[20])
    played = Played(*steps, surface="ruins", house_rules={"surface_dc": dcs})
    assert played.rolls[0]["against"] == against


def test_a_change_is_not_retroactive():
    wild = shoot(dice=[1, 1], modifier=30)
    change = do("house_rules", rules={"natural_rolls": True})
    played = Played(wild, change, wild, combatants=[person("A"), person("B", hp=50)])
    assert [roll["hits"] for roll in played.rolls] == [1, 0]
