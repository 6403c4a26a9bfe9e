"""What an action costs, what hampers it, and actions that run into the next turn."""

import pytest

from tests.support import END, Played, do, person, shoot


def climb(ap=4, **keys):
    return do("act", name="Climb", ap=ap, **{"skill": 5, "dc": 15, "dice": [10]} | keys)


@pytest.mark.parametrize(
    "moves",
    [
        [do("move", metres=2), do("posture", to="crouched")],
        [do("set", who="A", posture="crouched"), do("move", metres=2)],
    ],
    ids=["a walk and then a change of posture", "a change of posture and then a walk"],
)
def test_an_action_takes_the_worst_penalty_that_it_overlaps(moves):
    (roll,) = Played(*moves, shoot(on_the_move=True)).rolls
    assert (roll["activity"], roll["total"]) == (-7, 8 + 10 - 7)


@pytest.mark.parametrize(
    ("burden", "penalty"),
    [
        (do("move", metres=4), 2),
        (do("set", who="A", fatigue=3), 3),
        (do("condition", who="A", name="Dazed", rolls=-4), 4),
    ],
    ids=["activity", "fatigue", "a condition"],
)
def test_a_skill_roll_suffers_from(burden, penalty):
    (roll,) = Played(burden, climb(on_the_move=True)).rolls
    assert (roll["total"], roll["against"], roll["success"]) == (5 + 10 - penalty, 15, False)


@pytest.mark.parametrize(("posture", "ap"), [("standing", 4), ("crouched", 2), ("prone", 2)])
def test_picking_up_is_cheaper_near_the_ground(posture, ap):
    played = Played(do("act", action="pick_up"), combatants=[person("A", posture=posture)])
    assert played["A"]["ap_left"] == 8 - ap


def test_only_one_action_can_be_pending():
    played = Played(climb(10), do("set", who="A", ap_left=3), shoot())
    assert (played.code, played["A"]["pending_ap"]) == ("already_pending", 2)


@pytest.mark.parametrize("blow", [do("damage", who="A", amount=20), do("set", who="A", hp=0)])
def test_a_pending_action_lapses_when_its_owner_goes_down(blow):
    assert Played(climb(10), END, blow)["A"]["pending_ap"] == 0
    played = Played(climb(10), END, blow, do("heal", who="A", amount=5), END)
    assert (played.active, played["A"]["ap_left"], played.rolls) == ("A", 8, [])
