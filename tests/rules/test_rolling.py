"""Which dice a step asks for, and what is made of them."""

from fractions import Fraction
from itertools import product

import pytest

from tests.support import PISTOL, Played, do, person, shoot, step_of
from tests.words import log
from tracker.rules.resolve import resolve
from tracker.rules.state.dice import DiceNeeded, mean_above, parse_dice
from tracker.text.odds import ask_words

SMG = PISTOL | {"burst": {"length": 2, "grouping": 0}}


@pytest.mark.parametrize(
    ("step", "purpose", "dice"),
    [
        (shoot(dice=[]), "Attack roll. Target: B", "1d20"),
        (shoot(dice=[20]), "Damage, hits 1 to 2. Target: B", "1d8"),
        (shoot(dice=[20, 3]), "Damage, hit 2 of 2. Target: B", "1d8"),
        (do("move", metres=16), "Agility save", "1d20"),
        (do("move", metres=16, dice=[1]), "Damage from the fall", "2d6"),
        (do("act", name="Climb", ap=1, dc=10), "Skill roll", "1d20"),
        (do("act", action="from_backpack"), "AP that the action costs", "2d20"),
        (do("roll", expression="3d4+1"), "Roll", "3d4+1"),
    ],
)
def test_a_step_asks_for_the_dice_that_it_lacks(step, purpose, dice):
    people = [person("A", weapons=[SMG]), person("B")]
    fight = Played(do("declare", mode="run"), surface="rocky", combatants=people).fight
    with pytest.raises(DiceNeeded) as needed:
        resolve(fight, step_of(step))
    ask = needed.value.ask
    assert (ask_words(ask, fight.names)[0], str(ask.dice)) == (purpose, dice)
    assert ask.who == (None if step["do"] == "roll" else fight.active_id)
    assert list(needed.value.thrown) == step.get("dice", [])


@pytest.mark.parametrize(
    ("expression", "dice", "line"),
    [
        ("2d6+1", [3, 6], "Roll of 2d6+1: 10 (3, 6)"),
        ("d8 - 1d4 - 2", [1, 4, 99], "Roll of 1d8-1d4-2: −5 (1, 4)"),
        ("2d6+1", [{"total": 3}], "Roll of 2d6+1: 3"),
        ("2d6+1", [{"total": 13}], "Roll of 2d6+1: 13"),
        ("0", [{"total": 5}], "Roll of 0: 0"),
    ],
)
def test_a_roll_takes_faces_or_a_total_and_ignores_spare_dice(expression, dice, line):
    assert log(Played(do("roll", expression=expression, dice=dice))) == [line]


@pytest.mark.parametrize("total", [2, 14])
def test_a_total_that_the_dice_cannot_give_is_refused(total):
    assert Played(do("roll", expression="2d6+1", dice=[{"total": total}])).code == "bad_die"


def test_a_step_keeps_the_dice_that_it_used():
    entry = Played(shoot(dice=[20, {"total": 5}, 7])).history.done[-1]
    assert entry.step == step_of(shoot(dice=[]))
    assert entry.replayable() == step_of(shoot(dice=[20, {"total": 5}]))


@pytest.mark.parametrize("absorbed", [0, 2, 5, 20])
def test_the_mean_damage_is_that_of_every_throw(absorbed):
    throws = [a + b - c + 3 for a, b, c in product(range(1, 7), range(1, 7), range(1, 5))]
    mean = Fraction(sum(max(0, each - absorbed) for each in throws), len(throws))
    assert mean_above(parse_dice("2d6-1d4+3"), absorbed) == mean
