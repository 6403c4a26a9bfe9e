"""Initiative, joining and leaving, being passed over, delaying, and the GM's corrections."""

import pytest

from tests.support import END, Played, do, person, shoot
from tests.words import log

THREE = [person(name) for name in "ABC"]
STEP = do("move", metres=1)


def ranked(**initiatives):
    return [person(name, initiative=each) for name, each in initiatives.items()]


def order(played):
    return "".join(row["name"] for row in played.report["combatants"])


def turns(*steps, count, people=THREE):
    """Who is active after the steps, and after each further end of a turn."""
    return "".join(Played(*steps, *[END] * n, combatants=people).active for n in range(count))


def fell(*names):
    return do("damage", who=names, amount=20)


def test_the_highest_initiative_goes_first_and_ties_go_by_joining():
    assert order(Played(combatants=ranked(A=-1, B=2, C=2.5, D=2, E=0))) == "CBDEA"


def test_a_changed_initiative_takes_its_place_among_ties_by_joining():
    people = ranked(A=5, B=1, C=5, D=9)
    played = Played(do("set", who="B", initiative=5), combatants=people)
    assert (order(played), log(played)[-1]) == ("DABC", "B Initiative: 1 → 5 (GM's ruling)")
    steps = do("set", who="A", initiative=1), do("set", who="C", initiative=1)
    assert order(Played(*steps, combatants=people)) == "DABC"


@pytest.mark.parametrize(
    ("who", "before", "after", "initiative"),
    [
        ("D", "A", "DABC", 9),
        ("D", "B", "ADBC", 5),
        ("D", "C", "ABDC", 5),
        ("A", "C", "BACD", 5),
        ("A", "D", "BCAD", 5),
        ("A", None, "BCDA", 1),
        ("A", "B", "ABCD", 9),
        ("B", "B", "ABCD", 5),
    ],
)
def test_someone_moved_takes_a_neighbours_initiative_if_need_be(who, before, after, initiative):
    played = Played(do("reorder", who=who, before=before), combatants=ranked(A=9, B=5, C=5, D=1))
    assert (order(played), played.fight.find(who).initiative) == (after, initiative)


@pytest.mark.parametrize(
    ("before", "after"), [("A", "DABCN"), ("B", "ADBCN"), ("C", "ABDCN"), (None, "ABCDN")]
)
def test_a_place_given_in_a_tie_outlasts_other_edits(before, after):
    steps = [do("reorder", who="D", before=before), do("add", combatant=person("N"))]
    for name in "ABC":
        steps += [do("set", who=name, initiative=n) for n in (7, 0)]
    assert order(Played(*steps, combatants=ranked(A=0, B=0, C=0, D=0))) == after


def test_someone_alone_can_be_moved_to_no_effect():
    assert log(Played(do("reorder", who="A"), combatants=[person("A")])) == []


def test_until_the_fight_starts_the_first_who_is_up_is_active():
    assert Played(do("set", who="B", initiative=1)).active == "B"
    assert Played(do("set", who="A", hp=0)).active == "B"
    assert Played(STEP, do("set", who="B", initiative=1)).active == "A"


def test_whoever_is_down_as_the_fight_opens_has_had_that_turn():
    steps = do("set", who="A", hp=0), do("heal", who="A", amount=5)
    assert turns(*steps, count=4) == "BCAB"
    assert Played(*steps, END, END, combatants=THREE).report["round"] == 2


def test_being_passed_over_counts_as_the_turn():
    assert turns(fell("B"), END, do("heal", who="B", amount=5), count=3) == "CAB"


def test_a_newcomer_acts_in_this_round_only_if_after_the_active_one():
    people = ranked(A=9, B=5, C=1)
    early, late = (do("add", combatant=person("N", initiative=n)) for n in (6, 5))
    assert turns(END, early, count=5, people=people) == "BCANB"
    assert turns(END, late, count=4, people=people) == "BNCA"
    assert log(Played(END, early, combatants=people)) == ["N joins, from the next round"]


def test_removing_the_active_one_passes_the_turn_and_removing_another_does_not():
    assert turns(END, do("remove", who="B"), count=3) == "CAC"
    assert turns(END, do("remove", who="A"), count=3) == "BCB"


def test_a_name_is_free_again_once_its_owner_has_left_or_changed_it():
    steps = shoot(), do("remove", who="B"), do("set", who="A", name="Ann")
    played = Played(*steps, do("add", combatant=person("A")), do("add", combatant=person("B")))
    assert order(played) == "AnnAB"
    assert (played.rolls[0]["who"], played.rolls[0]["target"]) == ("Ann", "B")


def test_turns_interrupted_one_after_another_resume_last_first():
    steps = do("delay"), do("delay"), do("step_in", who="A"), do("step_in", who="B")
    assert turns(*steps, count=4) == "BACA"


def test_someone_who_goes_down_or_leaves_while_waiting_is_not_resumed():
    assert turns(do("delay"), fell("A"), count=3) == "BCB"
    interrupted = do("delay"), do("step_in", who="A")
    assert turns(*interrupted, fell("B"), count=3) == "ACA"
    assert turns(*interrupted, do("remove", who="B"), count=3) == "ACA"


def test_nobody_steps_in_twice_or_while_down():
    step_in = do("step_in", who="A")
    assert Played(do("delay"), step_in, END, step_in).code == "not_delaying"
    assert Played(do("delay"), fell("A"), step_in).code == "down"


def test_ap_given_before_a_turn_last_for_that_turn_alone():
    gifts = STEP, do("set", who="B", ap_left=5), do("set", who="B", ap_left=11)
    assert log(Played(*gifts)) == ["B AP left: 11 (+6) (GM's ruling)"]
    assert [Played(*gifts, *[END] * n)["B"]["ap_left"] for n in range(4)] == [11, 11, 8, 8]


def test_ap_given_ahead_are_lost_by_being_passed_over():
    steps = STEP, do("set", who="B", ap_left=11), fell("B"), END, do("heal", who="B", amount=5)
    assert Played(*steps, END)["B"]["ap_left"] == 8


def test_ap_left_can_be_set_again_and_again_and_never_go_below_0():
    assert Played(shoot(), *(do("set", who="A", ap_left=n) for n in (9, 2)))["A"]["ap_left"] == 2
    assert Played(shoot(), do("set", who="A", ap=1))["A"]["ap_left"] == 0
    assert Played(shoot(), do("set", who="A", ap=1, ap_left=3))["A"]["ap_left"] == 3


def test_a_correction_is_logged_with_what_it_replaced():
    played = Played(do("set", who="B", hp=0, ac=12, con=4))
    assert log(played) == ["B CON: 6 → 4; HP: 20 → 0 (GM's ruling)", "B is down"]


def test_nobody_is_active_if_the_last_one_up_leaves_before_the_fight():
    assert Played(do("set", who="B", hp=0), do("remove", who="A")).active is None


def test_an_ambusher_can_be_given_ap_in_the_next_round():
    ambush = END, do("declare", mode="still"), do("act", action="ambush"), END
    spring = shoot("A", who="B")
    played = Played(*ambush, do("set", who="B", ap_left=4), spring, spring)
    assert (len(played.rolls), played.code) == (1, "not_enough_ap")
