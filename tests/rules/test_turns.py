"""Delaying, ambushes, conditions, the order, and the GM's last word."""

import pytest

from tests.support import END, Played, do, person, shoot
from tracker.rules.mechanics.lineup import fresh_names

THREE = [person(name) for name in "ABC"]
AMBUSH = do("declare", mode="still"), do("act", action="ambush")


def order(played):
    return "".join(row["name"] for row in played.report["combatants"])


def test_stepping_in_refills_nothing_and_then_hands_the_turn_back():
    steps = do("move", metres=3), do("delay"), do("move", metres=1), do("step_in", who="A")
    played = Played(*steps, combatants=THREE)
    assert (played.active, played["A"]["ap_left"]) == ("A", 5)
    played = Played(*steps, END, combatants=THREE)
    assert (played.active, played["B"]["ap_left"]) == ("B", 7)


def test_a_delayed_turn_comes_last_in_its_round():
    played = Played(do("delay"), END, END, combatants=THREE)
    assert (played.active, played.report["round"]) == ("A", 1)


def test_an_ambush_spends_its_ap_in_other_turns_and_outlasts_the_round():
    spring = shoot(target="A", who="B")
    played = Played(END, *AMBUSH, END, spring, spring, spring)
    assert [roll["who"] for roll in played.rolls] == ["B", "B"]
    assert (played.code, played.active) == ("not_enough_ap", "A")


def test_a_new_declaration_ends_an_ambush():
    steps = END, *AMBUSH, END, do("declare", who="B", mode="still"), shoot(target="A", who="B")
    assert Played(*steps).code == "not_in_ambush"


def test_a_condition_changes_rolls_ac_and_ap():
    played = Played(do("condition", who="A", name="Dazed", rolls=-2, ac=-1, ap=-3), shoot())
    assert (played.rolls[0]["total"], played["A"]["ac_melee"], played["A"]["ap_left"]) == (
        16,
        11,
        1,
    )


@pytest.mark.parametrize(
    ("until", "turns_ended"),
    [
        ({"edge": "end"}, 1),
        ({"edge": "start"}, 3),
        ({"edge": "start", "of": "C"}, 2),
        ({"edge": "end", "of": "B", "turns": 2}, 5),
    ],
)
def test_a_condition_ends_on_time_and_undo_restores_it(until, turns_ended):
    steps = do("condition", who="A", name="Dazed", until=until), *[END] * turns_ended
    assert "conditions" not in Played(*steps, combatants=THREE)["A"]
    assert Played(*steps, do("undo"), combatants=THREE)["A"]["conditions"] == ["Dazed"]


def test_a_condition_does_not_last_for_ever_when_its_clock_leaves():
    dazed = do("condition", who="A", name="Dazed", until={"edge": "end", "of": "C"})
    assert "conditions" not in Played(dazed, do("remove", who="C"), END, combatants=THREE)["A"]


def test_reordering_in_mid_round_gives_nobody_a_second_turn():
    played = Played(END, do("reorder", who="A"), END, END, combatants=THREE)
    assert (order(played), played.report["round"], played.active) == ("BCA", 2, "B")


def test_a_newcomer_who_sorts_earlier_waits_for_the_next_round():
    arrives = do("add", combatant=person("N", initiative=9))
    assert Played(arrives).active == "N"
    played = Played(do("move", metres=1), arrives, END, END)
    assert (played.active, played.report["round"]) == ("N", 2)


def test_the_turn_passes_on_when_someone_can_act_again():
    steps = do("damage", who=["A", "B"], amount=30), END
    assert Played(*steps).active is None
    assert Played(*steps, do("heal", who="B", amount=99)).active == "B"


def test_a_group_is_refused_or_undone_whole():
    group = do("group", steps=[do("remove", who="A"), do("remove", who="Z")])
    assert order(Played(group)) == "AB"
    group["steps"][1]["who"] = "B"
    assert order(Played(group, do("undo"))) == "AB"


def test_the_gm_has_the_last_word():
    played = Played(
        do("move", metres=8),
        do("declare", mode="run", force=True),
        do("set", who="A", ap_left=6),
        do("move", metres=4, surface="swamp", no_save=True),
        shoot(dice=[2], hits=3, damage=7),
    )
    assert played.code is None
    assert [(roll["kind"], roll["hits"]) for roll in played.rolls] == [("attack", 3)]
    assert (played["A"]["ap_left"], played["B"]["hp"]) == (0, 13)


def test_a_skill_roll_is_made_when_its_action_is_paid_for():
    climb = do("act", name="Climb", ap=10, skill=5, dc=15, modifier=1)
    assert Played(climb)["A"]["pending_ap"] == 2
    (roll,) = Played(climb, END, END | {"dice": [9]}).rolls
    assert (roll["kind"], roll["total"], roll["success"]) == ("skill", 15, True)
    assert Played(climb, do("cancel"), END, END)["A"]["ap_left"] == 8


@pytest.mark.parametrize(
    ("code", "steps"),
    [
        ("not_enough_ap", [do("move", metres=9)]),
        ("not_enough_ap", [do("move", metres=7), do("posture", to="prone")]),
        ("declared_still", [do("declare", mode="still"), do("move", metres=1)]),
        ("needs_still", [shoot(sniper=True)]),
        ("declaration_locked", [do("move", metres=1), do("declare", mode="run")]),
        ("cannot_back", [do("declare", mode="run", backing=True)]),
        ("cannot_back", [do("declare", mode="walk", careful=True)]),
        ("needs_to_stop", [do("act", action="pick_up", on_the_move=True)]),
        ("exhausted", [do("set", who="A", fatigue=20), do("declare", mode="run")]),
        ("down", [do("damage", who="A", amount=20), shoot()]),
        ("bad_die", [shoot(dice=[21])]),
        ("bad_die", [shoot(dice=[20, {"total": 9}])]),
        ("unknown_name", [shoot(target="Z")]),
        ("unknown_name", [shoot(weapon="Axe")]),
        ("name_taken", [do("set", who="A", name="B")]),
        ("needs_distance", [shoot(distance=None)]),
        ("needs_cost", [do("declare", mode="jump"), do("move", metres=2)]),
        ("nothing_pending", [do("cancel")]),
        ("not_delaying", [do("step_in", who="B")]),
        ("nobody_to_wait_for", [END, do("delay")]),
        ("no_map", [do("move", path=[[0, 1]])]),
        ("nothing_to_undo", [do("undo")]),
        ("nothing_to_redo", [END, do("undo"), END, do("redo")]),
    ],
)
def test_refusal(code, steps):
    played = Played(*steps)
    assert played.code == code
    assert played.report == Played(*steps[:-1]).report


@pytest.mark.parametrize(
    ("taken", "count", "names"),
    [
        ([], 1, ["Raider"]),
        ([], 2, ["Raider 1", "Raider 2"]),
        (["Raider"], 1, ["Raider 2"]),
        (["Raider 1", "Raider 5"], 2, ["Raider 6", "Raider 7"]),
    ],
)
def test_newcomers_are_numbered(taken, count, names):
    assert fresh_names(taken, "Raider", count) == names
