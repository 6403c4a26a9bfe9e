"""Armour class."""

import pytest

from tests.support import Played, do, person


def classes(row):
    return row["ac_ranged"], row["ac_melee"]


@pytest.mark.parametrize(("agility", "ac"), [(3, 9), (1, 11), (0, 12), (-2, 12)])
def test_someone_stationary_loses_the_agility_part_only_if_it_is_positive(agility, ac):
    played = Played(do("declare", mode="still"), combatants=[person("A", agility_ac=agility)])
    assert classes(played["A"]) == (ac, ac)
