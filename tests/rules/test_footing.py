"""Agility saves for running and backing: care, stumbles and falls."""

import pytest

from tests.support import END, Played, do, person, shoot
from tests.words import log

RUN = do("declare", mode="run")
BACK = do("declare", mode="walk", backing=True)
CAREFUL = BACK | {"careful": True}


def move(metres, *dice, **keys):
    return do("move", metres=metres, dice=dice, **keys)


def outcome(played):
    row = played["A"]
    return row["posture"], row["metres"], row["ap_left"], row["hp"]


def test_one_save_serves_the_turn_unless_the_ground_gets_worse():
    ground = "rocky", "rocky", "uneven", "forest", "ruins"
    moves = [move(1, 20, surface=surface) for surface in ground]
    played = Played(RUN, *moves, END, END, moves[2])
    assert [roll["against"] for roll in played.rolls] == [15, 20, 10]


def test_a_waived_save_serves_the_turn_too():
    steps = RUN, move(1, no_save=True)
    assert "A makes no save (GM's ruling)" in log(Played(*steps, surface="rocky"))
    assert Played(*steps, move(1, 1), surface="rocky").rolls == []


def test_walking_needs_no_save_and_backing_always_does():
    assert Played(move(1), surface="swamp").rolls == []
    assert Played(BACK, move(1, 9)).rolls[0]["against"] == 5


def test_the_fights_surface_can_change():
    assert Played(do("surface", surface="unstable"), RUN, move(1, 20)).rolls[0]["against"] == 30


def test_a_save_is_spelt_out():
    people = [person("A", save=3, fatigue=1)]
    played = Played(CAREFUL, move(2, 7), surface="rocky", combatants=people)
    assert log(played)[-3:] == [
        "A takes care, 2 AP",
        "A moves 2 m walking, 2 AP, backing",
        "A Agility save (Rocky): 7 + 3 save bonus + 4 care − 1 fatigue = 13 against 15."
        " Stumbles, loses 2 AP",
    ]


def test_a_save_is_rolled_with_the_fatigue_from_before_the_move():
    played = Played(RUN, move(16, 10), surface="uneven")
    assert (played.rolls[0]["total"], played["A"]["fatigue"]) == (10, 1)


@pytest.mark.parametrize(
    ("die", "after"),
    [
        (15, ("standing", 10, 3, 20)),
        (14, ("standing", 10, 2, 20)),
        (11, ("standing", 8, 0, 20)),
        (8, ("standing", 2, 0, 20)),
        (7, ("prone", 5, 0, 16)),
    ],
)
def test_a_runner_stumbles_until_the_shortfall_reaches_the_ap_left(die, after):
    assert outcome(Played(RUN, move(10, die, 4), surface="rocky")) == after


def test_a_natural_1_is_a_fall_even_when_the_save_is_made():
    played = Played(BACK, move(5, 1), combatants=[person("A", save=10)])
    assert outcome(played) == ("prone", 2, 6, 20)


def test_a_save_that_is_made_with_no_ap_left_is_no_fall():
    steps = RUN, move(15), move(1, 11, surface="uneven")
    assert outcome(Played(*steps)) == ("standing", 16, 0, 20)


def test_a_fall_loses_the_shortfall_as_far_as_ap_are_left():
    (short,) = Played(BACK, move(4, 1)).rolls
    (long,) = Played(BACK, move(1, 20), move(4, 2, surface="swamp")).rolls[1:]
    assert [(each["fell"], each["ap_lost"]) for each in (short, long)] == [(True, 4), (True, 5)]


def test_two_stumbles_both_lose_ap():
    played = Played(RUN, move(2, 9, surface="uneven"), move(2, 13, surface="rocky"))
    assert played["A"]["ap_left"] == 8 - 1 - 1 - 1 - 2


@pytest.mark.parametrize(("metres", "damage"), [(6, 0), (7, 5), (14, 5), (15, 11)])
def test_a_falling_runner_takes_a_d6_for_each_4_ap_with_no_absorption(metres, damage):
    people = [person("A", absorption=3)]
    played = Played(RUN, move(metres, 1, 5, 6), surface="uneven", combatants=people)
    assert (played.rolls[0]["damage"], played["A"]["hp"]) == (damage, 20 - damage)


def test_a_fall_is_logged_once():
    lines = log(Played(RUN, move(8, 1, 3), surface="uneven"))
    assert lines[-2:] == [
        "A moves 4 m running, 2 AP",
        "A Agility save (Uneven): natural 1 against 10. Falls, loses 6 AP, 3 damage "
        "(1d6 for the 4 AP of the whole run)",
    ]


def test_where_every_failed_run_falls_backing_still_only_stumbles():
    played = Played(BACK, move(2, 4), house_rules={"failed_run": "fall"})
    assert outcome(played) == ("standing", 2, 5, 20)


def test_a_move_that_could_not_fit_rolls_nothing():
    played = Played(RUN, move(17, 1), surface="swamp")
    assert (played.code, played.rolls) == ("not_enough_ap", [])


def test_an_action_on_the_move_goes_beside_the_ground_covered_before_a_fall():
    played = Played(BACK, move(6, 1), shoot(on_the_move=True))
    assert (played.rolls[1]["activity"], played["A"]["ap_left"]) == (-2, 0)


def test_care_is_paid_once_a_turn():
    steps = CAREFUL, move(1, 20), move(1)
    assert Played(*steps)["A"]["ap_left"] == 4
    assert Played(*steps, END, END, move(1, 20))["A"]["ap_left"] == 5


def test_care_costs_2_ap_more_only_for_an_action_that_starts_before_the_move_ends():
    draw = do("act", action="draw", on_the_move=True)
    played = Played(CAREFUL, move(2, 20), draw)
    assert log(played) == ["A Draw a weapon, 4 AP"]
    assert log(Played(CAREFUL, move(2, 20), draw, draw)) == ["A Draw a weapon, 2 AP"]


def test_taking_care_hampers_as_the_mode_does():
    glance = do("act", name="Glance", ap=0, dc=10, dice=[10], on_the_move=True)
    assert Played(CAREFUL, move(1, 20), glance).rolls[1]["activity"] == -2


def test_failing_by_1_on_the_last_ap_is_a_fall():
    assert outcome(Played(shoot(extra_ap=3), BACK, move(1, 4))) == ("prone", 0, 0, 20)
