"""The end of a fight, and going on to the next."""

from PySide6.QtWidgets import QApplication

from tests.support import END, PISTOL, do, person, shoot
from tracker.audience.screen import screen_of
from tracker.storage import library

ROUT = do("damage", who=["B", "C"], amount=20)
GUN = PISTOL | {"magazine": 6, "reload_ap": 2, "ammo": 12}
STIMPAK = {"name": "Stimpak", "ap": 1, "count": 2, "heal": "1d4"}


def screen(gm):
    return screen_of(gm.tracker.screen.showing().view)


def party(*names):
    figures = {"side": "players", "weapons": [GUN], "items": [STIMPAK]}
    return [*(person(name, **figures) for name in names), person("B"), person("C")]


def test_the_gm_is_told_once_and_the_players_only_on_request(fight):
    gm = fight(END, ROUT)
    notice = gm.window.page.ending
    assert (notice.message.text(), gm.dialog, screen(gm).verdict) == (
        "The party has won.",
        None,
        "",
    )
    gm.push("Tell the players")
    assert (screen(gm).verdict, screen(gm).active) == ("The party has won", None)
    gm.push("Withdraw")
    assert screen(gm).verdict == ""
    gm.push("Dismiss")
    gm.press("Z Z Z Y")
    assert (gm.report["winner"], notice.isVisible()) == ("players", False)


def test_nobody_has_won_before_the_other_side_arrives(fight):
    assert not fight(END, combatants=[person("A"), person("B")]).window.page.ending.isVisible()


def test_a_hidden_newcomer_leaves_the_announcement_as_it_is(fight):
    gm = fight(END, ROUT, do("screen", winner=True))
    announced = screen(gm)
    ghost = do("add", combatant=person("Ghost", hidden=True))
    gm = fight(END, ROUT, do("screen", winner=True), ghost)
    assert screen(gm) == announced
    gm.press("Space")
    assert (gm.report["active"], screen(gm)) == ("Ghost", announced)
    assert "still says" in gm.window.page.ending.message.text()


def test_the_summary_is_copied_as_text(fight):
    gm = fight(
        shoot(dice=[15, 8]),
        shoot(dice=[1]),
        do("damage", who="B", amount=12),
        do("remove", who="C", fled=True),
        END,
        do("use", item="Stimpak", dice=[1]),
        combatants=party("A"),
    )
    gm.press("F8 Enter")
    assert QApplication.clipboard().text().splitlines()[1:] == [
        "The party has won · 2 rounds played",
        "",
        "Players",
        "A — 20 / 20 HP; damage dealt: 8; attacks that hit: 1 of 2; rounds fired: 2; "
        "items used: Stimpak ×1",
        "",
        "Enemies",
        "B — down; damage taken: 20",
        "C — fled",
    ]


def test_the_party_goes_on_as_it_stands_with_new_initiative(fight):
    gm = fight(
        shoot(dice=[1]),
        do("use", item="Stimpak", dice=[1]),
        do("condition", who="A", name="Poisoned", damage="1d4"),
        do("condition", who="A", name="Dazed", until={"edge": "end", "turns": 3}),
        do("set", who="A", leg_wound=True),
        do("damage", who="Runner", amount=3),
        do("remove", who="Runner", fled=True),
        combatants=party("A", "Runner", "Guest"),
    )
    gm.press("F8")
    gm.push("Next fight…")
    gm.press("5 Enter Enter 9 D 1")
    gm.push("Guest")
    gm.push("Write them back to the library")
    gm.push("Begin")
    assert [(w.name, w.hp, w.initiative) for w in gm.model.fight.in_order()] == [
        ("Runner", 17, 9),
        ("A", 20, 5),
    ]
    a = gm.model.fight.find("A")
    assert (a.weapons[0].loaded, a.items[0].count, a.leg_wound) == (5, 1, True)
    assert [(each.name, each.damage) for each in a.conditions] == [("Poisoned", "1d4")]
    kept = library.load_library().combatants
    assert [(each.name, each.hp) for each in kept] == [("A", 20), ("Runner", 17)]


def test_one_roll_serves_all_whose_initiative_is_left_empty(fight):
    gm = fight(combatants=party("A", "D"))
    gm.press("Ctrl+N X Enter Enter")
    assert "expected a number, or dice" in gm.dialog.message.text()
    gm.fill("Initiative: A", 3)
    gm.fill("For those left empty", "7d1")
    gm.press("Enter")
    assert [(w.name, w.initiative) for w in gm.model.fight.in_order()] == [("D", 7), ("A", 3)]


def test_healing_between_fights_does_not_start_the_next(fight):
    hurt = {"side": "players", "max_hp": 20}
    gm = fight(combatants=[person("A", hp=5, **hurt), person("B", hp=-2, initiative=9, **hurt)])
    gm.press("Up H")
    gm.type("4d1")
    gm.press("Enter")
    assert (gm["B"]["hp"], gm.report["active"]) == (2, "B")
    gm.press("H 9 9 Enter")
    assert (gm["B"]["hp"], gm.model.fight.started) == (20, False)
