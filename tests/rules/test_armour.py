"""Armour class."""

import pytest

from tests.support import END, Played, do, person, shoot
from tests.words import log


def classes(row):
    return row["ac_ranged"], row["ac_melee"]


@pytest.mark.parametrize(("agility", "ac"), [(3, 9), (1, 11), (0, 12), (-2, 12)])
def test_someone_stationary_loses_the_agility_part_only_if_it_is_positive(agility, ac):
    played = Played(do("declare", mode="still"), combatants=[person("A", agility_ac=agility)])
    assert classes(played["A"]) == (ac, ac)


NIMBLE = [person("A", agility_ac=3), person("B", agility_ac=3)]


@pytest.mark.parametrize(
    ("mode", "ac"), [("walk", (12, 12)), ("crouch", (14, 12)), ("crawl", (16, 12))]
)
def test_a_low_mode_guards_against_shots_even_before_its_turn(mode, ac):
    assert classes(Played(do("declare", who="B", mode=mode))["B"]) == ac


def test_crouching_guards_at_any_distance():
    played = Played(do("declare", who="B", mode="crouch"), shoot(distance=1))
    assert played.rolls[0]["against"] == 14


@pytest.mark.parametrize(("metres", "ac"), [(4, 12), (5, 13), (9, 13), (10, 14)])
def test_each_full_5_m_run_adds_one_until_the_next_turn(metres, ac):
    steps = do("declare", mode="run"), do("move", metres=metres), END
    assert classes(Played(*steps)["A"]) == (ac, ac)
    assert classes(Played(*steps, END)["A"]) == (12, 12)


def test_a_turn_without_a_metre_leaves_one_stationary_until_the_next():
    steps = do("declare", mode="crouch"), END
    assert classes(Played(*steps, combatants=NIMBLE)["A"]) == (9, 9)
    assert classes(Played(*steps, END, combatants=NIMBLE)["A"]) == (14, 12)


def test_being_passed_over_leaves_one_stationary_and_a_newcomers_wait_does_not():
    steps = do("damage", who="B", amount=20), END, do("heal", who="B", amount=1)
    late = do("add", combatant=person("N", initiative=9, agility_ac=3))
    played = Played(*steps, late, combatants=NIMBLE)
    assert (classes(played["B"]), classes(played["N"])) == ((9, 9), (12, 12))


@pytest.mark.parametrize(
    ("steps", "spelt"),
    [
        ([do("declare", who="B", mode="still")], "9 (12 − 3 stationary)"),
        ([do("declare", who="B", mode="crouch")], "14 (12 + 2 crouching)"),
        ([do("condition", who="B", name="Shield", ac=4)], "16 (12 + 4 Shield)"),
        ([END, do("declare", mode="run"), do("move", metres=5), END], "13 (12 + 1 running)"),
    ],
)
def test_the_log_spells_out_the_ac(steps, spelt):
    assert f"against AC {spelt}." in log(Played(*steps, shoot(), combatants=NIMBLE))[-1]
