from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.gm import LEFT, PLAIN
from tests.support import DATA
from tracker.storage.library import load_library
from tracker.storage.rosters.roster import read_roster
from tracker.text.sheets import headcount

PARTY = DATA / "rosters" / "party.xlsx"


def names(gm):
    return [row["name"] for row in gm.report["combatants"]]


def drop(gm, *paths):
    data, copy = QMimeData(), Qt.DropAction.CopyAction
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    QApplication.sendEvent(gm.window, QDragEnterEvent(QPoint(), copy, data, LEFT, PLAIN))
    QApplication.sendEvent(gm.window, QDropEvent(QPointF(), copy, data, LEFT, PLAIN))
    gm.activate(gm.dialog or gm.window)


def test_raiders_are_numbered_afresh_after_a_removal(fight):
    gm = fight(combatants=[])
    gm.press("N R A I Tab 3 Tab 1 D 1 + 6 Enter End Del")
    gm.press("N R A I Tab 2 Tab 1 Enter")
    assert names(gm) == ["Raider 1", "Raider 2", "Raider 4", "Raider 5"]
    assert [who.initiative for who in gm.model.fight.in_order()] == [7, 7, 1, 1]


def test_a_dropped_table_is_shown_before_it_is_imported(start):
    gm = start()
    drop(gm, PARTY)
    assert (len(gm.dialog.listing.values()), names(gm)) == (len(read_roster(PARTY).sheets), [])
    gm.push("Keep in the library")
    gm.push("Import")
    assert set(names(gm)) == {each.name for each in load_library().combatants} >= {"Алёна"}


def test_a_bad_cell_imports_nothing(fight):
    gm = fight()
    QApplication.clipboard().setText("name\tap\tcon\thp\tac\nD\t8\t6\t9\t9\nE\t8\t0\t9\t9")
    gm.press("Ctrl+V")
    gm.press("Enter")
    assert "row 3, column C (con)" in gm.dialog.faults.text()
    assert names(gm) == ["A", "B", "C"]


def test_a_roster_goes_out_and_comes_back_by_the_menu(fight, tmp_path):
    gm = fight()
    gm.menu("export_roster")
    gm.choose_file(tmp_path / "party.csv")
    gm.press("Ctrl+I")
    gm.choose_file(tmp_path / "party.csv")
    gm.press("Enter")
    assert names(gm) == ["A", "B", "C", "A 2", "B 2", "C 2"]


def test_a_fight_changes_the_library_only_when_told_to(fight):
    gm = fight()
    gm.menu("keep")
    gm.press("E")
    gm.fill("AC", 19)
    gm.press("Enter")
    gm.menu("keep")
    assert load_library().combatants[0].ac == 12
    gm.push("Replace")
    assert load_library().combatants[0].ac == 19


def test_every_deletion_can_be_restored(fight):
    gm = fight()
    gm.press("Ctrl+A")
    gm.menu("keep")
    gm.press("N")
    for name in ("Examples", "Delete", "Delete"):
        gm.push(name)
    assert len(load_library().combatants) == 1
    gm.push("Restore")
    gm.push("Restore")
    assert len(load_library().combatants) == 3


def test_an_encounter_is_prepared_and_then_started_or_sent_in(fight):
    gm = fight()
    gm.press("Ctrl+E")
    gm.push("New…")
    gm.type("Camp")
    gm.press("Enter N R A I Tab 2 Enter")
    gm.push("Back to the fight")
    gm.press("Ctrl+E")
    gm.push("Add to the fight")
    assert {"B", "Raider 1", "Raider 2"} <= set(names(gm))
    gm.press("Ctrl+E")
    gm.push("Start as a new fight")
    gm.press("Enter")
    assert (gm.model.referee.title, set(names(gm))) == ("Camp", {"A", "Raider 1", "Raider 2"})


def test_an_encounters_numbered_combatants_are_counted():
    names = "Raider 1", "Boss", "Raider 2", "Turret 7"
    assert headcount(names) == ["Raider ×2", "Boss", "Turret 7"]
