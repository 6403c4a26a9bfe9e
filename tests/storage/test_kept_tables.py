"""Tables as GMs keep them: nothing is dropped or guessed in silence."""

import json

import pytest

from tests.support import DATA, assert_matches, load
from tracker.cli.main import main
from tracker.rules.state.gear import Weapon
from tracker.rules.state.sheet import Sheet
from tracker.storage.files import FileError
from tracker.storage.folders import data_folder
from tracker.storage.rosters.layouts import Layout, keep_layouts, load_layouts
from tracker.storage.rosters.reading import Reading
from tracker.storage.rosters.roster import pasted_roster, roster_csv, roster_data
from tracker.storage.rosters.source import Source

KEPT = DATA / "rosters" / "kept"
ARMED = "name;ap;con;hp;ac;weapon;skill;weapon_ap"
ANN = Sheet("Ann", 8, 5, 9, 9, weapons=(Weapon("Gun", 5, 4),))


@pytest.mark.parametrize(("name", "wanted"), load(KEPT / "expect.json").items())
def test_a_kept_table(name, wanted, capsys):
    assert main(["roster", str(KEPT / name)]) == 0
    assert_matches(json.loads(capsys.readouterr().out), wanted)


@pytest.mark.parametrize(
    "header",
    [
        "Персонаж;Очки действия;Тел.;Очки здоровья;Класс защиты",
        "Character;Action Points (AP);Constitution;HP (hit points);Armour class",
    ],
)
def test_the_usual_headers(header):
    assert pasted_roster(f"{header}\nAnn;8;5;9;7") == ([Sheet("Ann", 8, 5, 9, 7)], [])


@pytest.mark.parametrize(
    ("title", "cell"),
    [
        ("Предмет", "верёвка"),
        ("Вариант", "злой"),
        ("Item", "Rope"),
        ("Ammo", "9mm"),
        ("Ammo", "308"),
        ("Ammo", "0.44"),
        ("Reach", "5 ft"),
        ("Magazine", "6"),
        ("Loaded", "yes"),
        ("In hand", "a lamp"),
        ("Cures", "colds"),
        ("Radius", "wide"),
        ("Init", "first"),
        ("Health", "3"),
    ],
)
def test_a_column_of_the_gms_own_with_one_of_our_titles_is_left_out(title, cell):
    sheets, (warning,) = pasted_roster(f"{title};{ARMED}\n{cell};Ann;8;5;9;9;Gun;5;4")
    assert sheets == [ANN]
    assert warning.startswith(f"Column “{title}” is left out: ")


def test_a_quantity_of_items_makes_no_twins():
    assert pasted_roster(f"{ARMED};Item;Qty\nAnn;8;5;9;9;Gun;5;4;Rope;3").sheets == [ANN]


def test_rounds_that_we_exported_are_never_a_calibre():
    sheets = [Sheet("Ann", 8, 5, 9, 9, weapons=(Weapon("Gun", 5, 4, ammo=308),))]
    assert pasted_roster(roster_csv(sheets).decode("utf-8-sig")) == (sheets, [])


@pytest.mark.parametrize("word", [" fire", "fire", " (огонь)", ", blunt/sharp"])
def test_a_word_after_the_damage_is_named(word):
    (ann,), (warning,) = pasted_roster(f"{ARMED};damage\nAnn;8;5;9;9;Gun;5;4;1d6+1{word}")
    assert ann.weapons[0].damage == "1d6+1"
    assert warning.endswith(word.strip(" ,()"))


@pytest.mark.parametrize("cell", ["1d6 fire + 1d4 acid", "1d6 + Str", "1d6 plus Str", "120 feet."])
def test_more_damage_is_not_a_word(cell):
    with pytest.raises(FileError, match="row 2, column I"):
        pasted_roster(f"{ARMED};damage\nAnn;8;5;9;9;Gun;5;4;{cell}")


def test_a_radius_is_exported_and_printed_only_when_used():
    big = Sheet("Big", 8, 5, 9, 9, radius=2)
    assert pasted_roster(roster_csv([ANN, big]).decode("utf-8-sig")) == ([ANN, big], [])
    assert b"Radius" not in roster_csv([ANN])
    assert [roster_data(each).get("radius") for each in (ANN, big)] == [None, 2]


def test_what_depends_on_a_bad_row_passes_to_no_one_else():
    rows = [
        "Ann;8;5;9;9;Gun;5;4",
        ";;;;;Axe;bad;4",
        ";;;;;;;2;Quick",
        "Bob;8;0;9;9",
        ";;;;;Bow;5;4",
    ]
    outcome = Reading(Source("\n".join([f"{ARMED};variant", *rows])), {}).outcome()
    assert outcome.found == [ANN]
    assert [each.name for each in outcome.faults] == ["Axe", "Quick", "Bob", "Bow"]


def test_another_games_range_in_plain_numbers_is_remarked_on():
    outcome = Reading(Source("Name,Skill,AP,Range\nGun,5,4,120"), {}).outcome()
    assert outcome.warnings == [
        "Column “Range” is read as the range coefficient, not as a distance"
    ]


@pytest.mark.parametrize("content", ["", "[1", "[]", '{"a": {"kind": "cats"}}'])
def test_damaged_choices_are_started_afresh(content):
    keep_layouts({"a": Layout("weapons")})
    (data_folder() / "tables.json").write_text(content)
    keep_layouts({"b": Layout("weapons")})
    assert load_layouts() == {"b": Layout("weapons")}


def test_a_row_of_totals_is_remarked_on():
    roster = pasted_roster("name,ap,con,hp,ac\nAnn,8,5,9,9\nИтого,8,5,9,9")
    assert roster.warnings == ["“Итого” is read as a combatant"]
