import msgspec
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.random_fights import generators, random_fight
from tests.support import END, Played, do, person, shoot
from tracker.rules.queries.encounter import Encounter, encounter_of, fight_of
from tracker.rules.queries.next_fight import Member
from tracker.rules.state.house import HouseRules
from tracker.rules.state.sheet import Sheet

MAP = {
    "grid": "hex",
    "flat_top": True,
    "walls": [[5, 5]],
    "surfaces": [{"at": [1, 1], "surface": "swamp"}],
    "lines": [{"from": [7.5, 0], "to": [7.5, 2], "door": "locked"}],
    "picture": {"file": "0123456789abcdef.png", "pixels_per_cell": 20, "x": 0.25},
}


def camp(*later):
    return Played(
        do("condition", who="B", name="Drunk", rolls=-2, until={"edge": "end", "of": "A"}),
        do("condition", who="A", name="Burning", damage="1d4"),
        do("declare", who="B", mode="still"),
        do("opening", metres=30),
        do("screen", map=True),
        *later,
        combatants=[
            person("A", side="players", at=[0, 0]),
            person("B", at=[3, 0], hidden=True, notes="Asleep", posture="prone", radius=1),
            person("Rat 2"),
            person("Rat"),
        ],
        map=MAP,
        surface="forest",
    ).fight


def member(name, **figures):
    return Member(msgspec.convert(person(name, side="players", **figures), Sheet))


def test_an_encounter_holds_everything_that_was_laid_out():
    stored = msgspec.json.encode(encounter_of(camp(), "Camp"))
    assert fight_of(msgspec.json.decode(stored, type=Encounter)) == camp()


def test_a_fight_under_way_is_kept_with_its_wounds_and_without_its_turns():
    fight = fight_of(encounter_of(camp(shoot("B", (20, 5)), END), "Camp"))
    assert (fight.started, fight.active.name) == (False, "A")
    assert (fight.find("B").hp, fight.find("B").max_hp) == (15, 20)


def test_the_party_stands_in_for_its_namesakes():
    house = HouseRules(natural_rolls=True)
    fight = fight_of(encounter_of(camp(), "Camp"), [member("A", hp=3), member("C")], house)
    assert [(fight.find(n).hp, fight.find(n).at) for n in "AC"] == [(3, (0, 0)), (20, None)]
    assert (len(fight.order), fight.house) == (5, house)


def test_a_foe_who_is_renumbered_keeps_their_conditions_and_mode():
    fight = fight_of(encounter_of(camp(), "Camp"), [member("B")])
    foe = fight.find("B 2")
    assert (foe.conditions[0].name, foe.declaration.mode, foe.at) == ("Drunk", "still", (3, 0))
    assert fight.find("B").conditions == ()


def test_a_name_listed_twice_is_numbered():
    twice = Encounter("Nest", (replace(member("Rat").sheet, side="enemies"),) * 2)
    assert [who.name for who in fight_of(twice).in_order()] == ["Rat", "Rat 2"]


@given(generators, st.sampled_from([None, "square", "hex"]))
def test_any_fight_can_be_kept_and_laid_out_again(random, grid):
    kept = encounter_of(random_fight(random, grid=grid).history.fight, "Camp")
    stored = msgspec.json.decode(msgspec.json.encode(kept), type=Encounter)
    assert encounter_of(fight_of(stored), "Camp") == kept
