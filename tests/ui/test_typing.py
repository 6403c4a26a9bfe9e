"""A field never drops or reroutes what is typed and then acts on the rest."""

import sys

import pytest
from PySide6.QtCore import QEvent, QLocale, Qt
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtWidgets import QApplication

from tests.gm import PLAIN, settle
from tests.support import do, person, shoot
from tracker.rules.state.dice import parse_dice

REAL = {"real_dice": ["players"]}


@pytest.mark.parametrize(
    ("key", "typed", "hp"),
    [("H", "2d1", 12), ("D", "5+3", 2), ("D", "2к1", 8), ("D", "д1 + 2", 7), ("D", "1d1-5", 10)],
)
def test_damage_and_healing_take_dice_and_sums(fight, key, typed, hp):
    gm = fight(combatants=[person("A", hp=10, max_hp=20)])
    gm.press(key)
    gm.type(typed)
    gm.press("Enter")
    assert (gm["A"]["hp"], gm["A"]["mode"], gm["A"]["metres"]) == (hp, "walk", 0)


def test_the_log_shows_the_roll(fight):
    gm = fight()
    gm.press("D 2 D 1 + 3 Enter")
    assert (
        gm.window.log.text_of(2)
        == "Round 1\nA begins the turn\nRoll of 2d1+3: 5 (1, 1)\nA takes 5 damage"
    )


@pytest.mark.parametrize("opening", ["M", "A", "Shift+A", "A Tab", "A Tab Tab"])
@pytest.mark.parametrize("typed", ["2d6", "1к6", "5+3", "3x", "1,5", "1.000"])
def test_what_is_not_a_number_stays_as_typed_and_does_nothing(fight, opening, typed):
    gm = fight()
    before = gm.model.fight
    gm.press(opening)
    field = QApplication.focusWidget()
    gm.type(typed)
    gm.press("Enter")
    assert (field.text(), gm.model.fight) == (typed, before)
    assert "expected" in gm.refusal


@pytest.mark.parametrize("typed", ["4m", "4м", "4 м"])
def test_metres_may_be_typed_with_their_unit(fight, typed):
    gm = fight()
    gm.type(typed)
    gm.press("Enter")
    assert (gm["A"]["metres"], gm.model.fight.active.declaration.careful) == (4, False)


def test_a_mode_can_be_changed_to_make_the_typed_metres_fit(fight):
    gm = fight()
    gm.type("12к")
    gm.press("Enter")
    assert (gm["A"]["mode"], gm["A"]["metres"]) == ("run", 12)


@pytest.mark.parametrize("keys", ["4 Space", "4 A Space", "4 A Q", "4 A O"])
def test_typed_metres_hold_the_turn(fight, keys):
    gm = fight()
    gm.press(keys)
    assert (gm.report["active"], "not entered yet" in gm.refusal) == ("A", True)
    gm.press("Esc Space")
    assert gm.report["active"] == "B"


@pytest.mark.parametrize(("typed", "left"), [("3", 3), ("+2", 10), ("-3", 5), ("-30", 0)])
def test_a_sign_gives_or_takes_ap(fight, typed, left):
    gm = fight()
    gm.press("Shift+A")
    gm.type(typed)
    gm.press("Enter")
    assert gm["A"]["ap_left"] == left


@pytest.mark.parametrize(
    ("typed", "dice"), [("1d20+-1", "1d20-1"), ("d%", "1d100"), ("2к6 - -2", "2d6+2")]
)
def test_dice_as_people_write_them(typed, dice):
    assert str(parse_dice(typed)) == dice


@pytest.mark.parametrize(("locale", "typed"), [("ru_RU", "72.5"), ("en_US", "72,5")])
def test_a_pictures_scale_takes_either_decimal_mark(fight, tmp_path, locale, typed):
    QLocale.setDefault(QLocale(locale))
    picture = QImage(64, 64, QImage.Format.Format_RGB32)
    picture.fill(0)
    picture.save(str(tmp_path / "map.png"))
    gm = fight(map={"grid": "square"})
    gm.menu("picture")
    gm.choose_file(tmp_path / "map.png")
    gm.fill("Pixels to a cell", typed)
    gm.press("Up Enter")
    QLocale.setDefault(QLocale.system())
    assert gm.model.fight.map.picture.pixels_per_cell == 72.75


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has codes of its own")
@pytest.mark.parametrize(
    ("sign", "scan_code", "mode"),
    [
        ("ρ", 19, "run"),
        ("ר", 19, "run"),
        ("'", 17, "walk"),  # Hebrew
        ("і", 31, "still"),
        ("r", 24, "run"),  # Dvorak is Latin, and goes by its letters
        (",", 17, "jump"),
    ],
)
def test_other_layouts_go_by_the_physical_key(fight, sign, scan_code, mode):
    gm = fight(do("declare", mode="jump"))
    native = scan_code + (0 if sys.platform == "win32" else 8)
    event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key(ord(sign.upper())), PLAIN, native, 0, 0, sign)
    QApplication.sendEvent(gm.window.order, event)
    assert gm["A"]["mode"] == mode


@pytest.mark.parametrize("command", ["language_ru", "enemy_ap", "light"])
def test_a_half_entered_roll_outlasts_the_view_menu(fight, command):
    gm = fight(shoot(dice=[1]), settings=REAL)
    gm.press("A Enter 1 5 Enter 6")
    gm.menu(command)
    settle()
    gm.activate(gm.window)
    gm.press("Enter")
    assert (gm.report["rolls"][1]["die"], gm["B"]["hp"]) == (15, 14)


def test_a_long_unbroken_name_does_not_widen_the_window(fight):
    gm = fight(combatants=[person("Ш" * 200)])
    width = gm.window.width()
    gm.menu("keep")
    assert ("Ш" * 200 in gm.banner, gm.window.width()) == (True, width)
