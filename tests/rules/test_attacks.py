"""Attack rolls, bursts and damage."""

import pytest

from tests.support import END, PISTOL, Played, do, person, shoot
from tests.words import log

KNIFE = {"name": "Knife", "skill": 5, "ap": 3, "damage": "1d4"}
SMG = PISTOL | {"name": "SMG", "burst": {"length": 5, "grouping": 4}}


def armed(weapon, *steps, rules=None, **target):
    people = [person("A", weapons=[weapon]), person("B", **target)]
    return Played(*steps, combatants=people, house_rules=rules or {})


@pytest.mark.parametrize(("die", "hits", "hp"), [(3, 0, 20), (4, 1, 14), (20, 1, 14)])
def test_a_total_that_reaches_the_ac_hits_once(die, hits, hp):
    played = Played(shoot(dice=[die, 6]))
    assert (played.rolls[0]["hits"], played["B"]["hp"]) == (hits, hp)


def test_an_attack_is_spelt_out():
    burdens = do("set", who="A", fatigue=1), do("condition", who="A", name="Dazed", rolls=-3)
    shot = shoot(distance=7, dice=[15, 6], on_the_move=True, modifier=4, reason="aiming")
    assert log(Played(*burdens, do("move", metres=1), shot)) == [
        "A shoots B (Pistol, 7 m): 15 + 8 skill − 2 range − 2 walking − 1 fatigue − 3 Dazed"
        " + 4 aiming = 19 against AC 12. Hit, 6 damage"
    ]


@pytest.mark.parametrize(
    ("before", "term"),
    [
        (do("posture", to="prone"), "− 7 changing posture"),
        (do("declare", mode="crawl"), "− 10 crawling"),
    ],
)
def test_the_log_names_what_hampered_an_attack(before, term):
    line = log(Played(before, shoot(on_the_move=True, modifier=1)))[-1]
    assert f"10 + 8 skill {term} + 1 GM's modifier =" in line


def test_a_sniper_shot_has_the_cost_and_bonus_that_the_gm_enters():
    played = Played(do("declare", mode="still"), shoot(sniper=True, extra_ap=3, modifier=5))
    assert (played["A"]["ap_left"], played.rolls[0]["total"]) == (1, 23)
    assert "(Pistol, 3 m, sniper shot)" in log(played)[-1]


def test_an_attack_never_costs_less_than_nothing():
    assert Played(shoot(), shoot(extra_ap=-9))["A"]["ap_left"] == 4


def test_the_first_weapon_is_used_unless_another_is_named():
    people = [person("A", weapons=[PISTOL, KNIFE]), person("B")]
    played = Played(shoot(), shoot(weapon="Knife"), combatants=people)
    assert [roll["total"] for roll in played.rolls] == [18, 15]


@pytest.mark.parametrize("distance", [None, 30])
def test_a_blow_has_no_range_penalty_and_meets_the_melee_ac(distance):
    (roll,) = armed(KNIFE, do("declare", who="B", mode="crouch"), shoot(distance=distance)).rolls
    assert (roll["range"], roll["total"], roll["against"]) == (0, 15, 12)


def test_a_shot_from_no_distance_has_no_penalty():
    assert armed(PISTOL | {"range": 1}, shoot(distance=0)).rolls[0]["range"] == 0


@pytest.mark.parametrize(
    ("total", "hits"), [(11, 0), (12, 1), (15, 1), (16, 2), (21, 3), (28, 5), (40, 5)]
)
def test_each_further_bullet_needs_the_grouping_more(total, hits):
    (roll,) = armed(SMG, shoot(dice=[10, 1, 1, 1, 1, 1], modifier=total - 18)).rolls
    assert (roll["hits"], roll["damage"]) == (hits, hits)


def test_with_no_grouping_a_whole_burst_hits():
    weapon = SMG | {"burst": {"length": 3, "grouping": 0}}
    assert armed(weapon, shoot(dice=[4])).rolls[0]["hits"] == 3


def test_absorption_comes_off_each_hit_and_never_heals():
    played = armed(SMG, shoot(dice=[13, 8, 1, 4]), absorption=3)
    assert played["B"]["hp"] == 20 - 5 - 0 - 1
    assert log(played)[-1].endswith("3 hits, 6 damage (8 − 3, 1 − 3, 4 − 3 absorbed)")


def test_a_weapon_may_have_fixed_damage_or_none():
    assert armed(PISTOL | {"damage": 7}, shoot())["B"]["hp"] == 13
    assert armed(PISTOL | {"damage": None}, shoot())["B"]["hp"] == 20


def test_the_gm_can_name_the_hits_or_the_damage():
    assert Played(shoot(dice=[2, 3, 4], hits=2))["B"]["hp"] == 13
    assert Played(shoot(dice=[20], hits=0))["B"]["hp"] == 20
    played = armed(PISTOL, shoot(dice=[20, 99], damage=5), absorption=3)
    assert log(played)[-1].endswith("Hit, 5 damage (GM's ruling)")


def test_natural_rolls_touch_only_a_1_and_a_20():
    shots = shoot(dice=[2], modifier=2), shoot(dice=[19], modifier=-30)
    played = armed(PISTOL, *shots, rules={"natural_rolls": True})
    assert [roll["hits"] for roll in played.rolls] == [1, 0]


def test_going_down_is_told_once_and_hp_go_below_0():
    played = armed(PISTOL, shoot(dice=[10, 8]), hp=8)
    assert (log(played)[-1], played["B"]["down"]) == ("B is down", True)
    played = armed(PISTOL, shoot(dice=[10, 8]), do("damage", who="B", amount=3), hp=8)
    assert (log(played), played["B"]["hp"]) == (["B takes 3 damage"], -3)


@pytest.mark.parametrize(("hp", "regained"), [(10, 6), (17, 3), (20, 0), (25, 0)])
def test_healing_stops_at_full_hp(hp, regained):
    played = armed(PISTOL, END, do("heal", who="B", amount=6), hp=hp, max_hp=20)
    assert (log(played), played["B"]["hp"]) == (
        [f"B regains {regained} HP"] * bool(regained),
        hp + regained,
    )


def test_someone_named_twice_is_hurt_once():
    assert Played(do("damage", who=["B", "A", "B"], amount=3))["B"]["hp"] == 17
