"""Names for those who join, and what a sheet takes from one fight to another."""

import pytest

from tests.support import Played, do, person
from tracker.rules.mechanics.lineup import fresh_names, uniquely_named
from tracker.rules.state.sheet import Sheet, as_kept


@pytest.mark.parametrize(
    ("taken", "name", "fresh"),
    [
        (["Rat"], "Dog", "Dog"),
        (["Rat 2"], "Rat", "Rat 3"),
        (["Rat 2", "Rat 4"], "Rat 2", "Rat 5"),
        (["Vault 12"], "Vault 13", "Vault 13"),
    ],
)
def test_a_copy_takes_the_next_number(taken, name, fresh):
    assert fresh_names(taken, name) == [fresh]


def test_a_number_that_is_part_of_a_new_name_stays():
    assert fresh_names([], "Vault 13", 2) == ["Vault 13 1", "Vault 13 2"]


def test_the_longest_name_still_has_room_for_a_number():
    longest = "N" * 200
    (fresh,) = fresh_names([longest], longest)
    assert Played(do("add", combatant=person(fresh)), combatants=[person(longest)]).code is None


def test_a_group_is_numbered_only_where_its_names_clash():
    sheets = [Sheet(name, 8, 6, 9, 9) for name in ("Rat", "Ann", "Rat", "Dog")]
    names = [sheet.name for sheet in uniquely_named(["Dog"], sheets)]
    assert names == ["Rat 1", "Ann", "Rat 2", "Dog 2"]


def test_someone_kept_for_another_fight_is_off_the_map_standing_and_rested():
    worn = person("A", hp=5, max_hp=20, at=[1, 2], posture="prone", fatigue=7)
    kept = as_kept(Played(combatants=[worn]).fight.active, initiative=3)
    assert (kept.at, kept.posture, kept.fatigue) == (None, "standing", 0)
    assert (kept.hp, kept.max_hp, kept.initiative) == (5, 20, 3)
