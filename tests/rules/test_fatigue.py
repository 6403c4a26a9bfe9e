"""Fatigue and rest."""

import pytest

from tests.support import END, Played, do, person
from tests.words import log

TIRED = [person("A", fatigue=3), person("B")]
RUN = do("declare", mode="run")


@pytest.mark.parametrize(("ap_left", "fatigue"), [(7, 3), (0, 3), (8, 2), (10, 2)])
def test_a_turn_in_which_the_gm_took_ap_is_no_rest(ap_left, fatigue):
    steps = END, END, do("set", who="A", fatigue=3, ap_left=ap_left), END
    assert Played(*steps, combatants=TIRED)["A"]["fatigue"] == fatigue


def dash(*lengths, **figures):
    moves = (do("move", metres=metres) for metres in lengths)
    return Played(RUN, *moves, combatants=[person("A", **{"ap": 30, "con": 4} | figures)])


@pytest.mark.parametrize(("metres", "fatigue"), [(1, 0), (8, 0), (9, 1), (12, 1), (13, 2), (21, 4)])
def test_running_tires_past_twice_the_constitution(metres, fatigue):
    assert dash(metres)["A"]["fatigue"] == fatigue


def test_the_metres_of_a_turn_add_up():
    assert dash(7, 3, 3, fatigue=5)["A"]["fatigue"] == 7
    assert log(dash(8, 5))[-1] == "A tires: fatigue +2"


def test_walking_never_tires():
    assert Played(do("move", metres=8), combatants=[person("A", con=1)])["A"]["fatigue"] == 0


def test_fatigue_stops_at_20_and_then_stops_the_runner():
    assert dash(30, fatigue=19)["A"]["fatigue"] == 20
    assert dash(30, 1, fatigue=19).code == "exhausted"
    assert Played(do("move", metres=1), combatants=[person("A", fatigue=20)]).code is None


@pytest.mark.parametrize(
    ("steps", "fatigue"),
    [
        ([], 2),
        ([do("act", name="Shout", ap=0)], 2),
        ([do("act", action="draw")], 3),
        ([do("posture", to="crouched")], 3),
        ([do("damage", who="A", amount=20)], 3),
        ([do("declare", mode="walk", backing=True), do("move", metres=1, dice=[1])], 3),
    ],
    ids=["nothing", "a free action", "an action", "a posture", "down", "AP lost in a fall"],
)
def test_a_rest_is_a_turn_with_no_ap_spent_or_lost(steps, fatigue):
    assert Played(*steps, END, combatants=TIRED)["A"]["fatigue"] == fatigue


def test_the_rested_gain_nothing_from_a_rest():
    assert Played(END)["A"]["fatigue"] == 0
    assert log(Played(END, combatants=TIRED))[-2] == "A rests: fatigue −1"


@pytest.mark.parametrize(
    ("between", "fatigue"),
    [
        ([do("move", metres=2), END, END], 1),
        ([END, END], 0),
        ([END, do("damage", who="A", amount=20), END, do("heal", who="A", amount=9), END], 0),
    ],
    ids=["running", "standing", "passed over"],
)
def test_an_unbroken_run_is_broken_by_a_turn_of(between, fatigue):
    steps = RUN, do("move", metres=6), END, END, *between, do("move", metres=5)
    assert Played(*steps, house_rules={"fatigue_window": "unbroken"})["A"]["fatigue"] == fatigue


@pytest.mark.parametrize("down", [False, True])
def test_a_broken_run_starts_again_from_nothing(down):
    fall = [do("damage", who="A", amount=20), END, do("heal", who="A", amount=9)]
    steps = RUN, do("move", metres=6), END, *(fall if down else [END, END]), END
    played = Played(*steps, do("move", metres=12), house_rules={"fatigue_window": "unbroken"})
    assert (played["A"]["metres"], played["A"]["fatigue"]) == (12, 0)
