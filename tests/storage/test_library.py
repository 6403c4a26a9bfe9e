import os
import subprocess
import sys

import pytest

from tests.support import DATA, ROOT, load
from tracker.referee.referee import Referee
from tracker.rules.state.gear import Weapon
from tracker.rules.state.sheet import Sheet
from tracker.rules.state.tables import SIZES
from tracker.storage import library
from tracker.storage.files import FileError
from tracker.storage.samples import sample_fight
from tracker.storage.settings import Settings, load_settings
from tracker.text.language import set_language
from tracker.text.search import search

DOG = Sheet("Пёс", 9, 5, 14, 13, weapons=(Weapon("Bite", 8, 4, damage="1d6+1"),))


def test_format_1_opens_whole(home):
    home.mkdir()
    (home / "library.json").write_bytes((DATA / "library-1.json").read_bytes())
    pack = library.Encounter("Pack", (DOG,), "forest")
    assert library.load_library() == library.Library(1, (DOG,), DOG.weapons, (pack,))


def test_a_failed_write_leaves_the_library_as_it_was(home, monkeypatch):
    library.store("combatants", [DOG])

    def fail(descriptor):
        raise OSError(28, "")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(FileError, match="the disk is full"):
        library.store("combatants", [], dropping=(DOG.name,))
    assert library.load_library().combatants == (DOG,)
    assert [path.name for path in home.iterdir() if path.suffix != ".lock"] == ["library.json"]


@pytest.mark.parametrize("text", ['{"version": 2, "spells": []}', '{"version": 1, "comb'])
def test_a_newer_or_broken_library_is_never_overwritten(home, text):
    home.mkdir()
    (home / "library.json").write_text(text)
    with pytest.raises(FileError):
        library.store("combatants", [DOG])
    assert (home / "library.json").read_text() == text


def test_search_takes_any_case_and_e_for_yo():
    assert search("ПЕС", ["Алёна", "Злой пёс", "Пёс"], str) == ["Пёс", "Злой пёс"]


def test_the_starter_set_covers_every_size_and_coefficient():
    starter = library.starter_set()
    assert {each.size for each in starter.combatants} == SIZES.keys()
    assert {each.range for each in starter.weapons} >= {None, 2, 3, 4, 5, 6, 8, 10, 12}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{", Settings()),
        ("[1]", Settings()),
        ('{"language": "ru", "timer_seconds": -1, "later": 1}', Settings(language="ru")),
    ],
)
def test_broken_settings_fall_back_to_the_defaults(home, text, expected):
    home.mkdir()
    (home / "settings.json").write_text(text)
    assert load_settings() == expected


STORING = """
import sys
from tracker.rules.state.sheet import Sheet
from tracker.storage import library

for n in range(25):
    library.store("combatants", [Sheet(f"{sys.argv[1]} {n}", 8, 5, 9, 9)])
"""


def test_copies_that_store_at_once_lose_no_entry():
    copies = [subprocess.Popen([sys.executable, "-c", STORING, name], cwd=ROOT) for name in "ABC"]
    assert [each.wait() for each in copies] == [0, 0, 0]
    assert len(library.load_library().combatants) == 75


@pytest.mark.parametrize("limit", ["library.MAX_MEGABYTES", "typed_json.MAX_VALUES"])
def test_the_library_is_never_written_past_what_it_can_read(monkeypatch, limit):
    library.store("combatants", [DOG])
    monkeypatch.setattr(f"tracker.storage.{limit}", 1 if "MEGA" in limit else 200)
    many = [Sheet(f"Dog {n}", 9, 5, 14, 13, notes="x" * 20_000) for n in range(60)]
    with pytest.raises(FileError, match="limit"):
        library.store("combatants", many)
    assert library.load_library().combatants == (DOG,)


@pytest.mark.skipif(os.name == "nt", reason="links need an administrator")
def test_a_linked_library_stays_linked(home, tmp_path):
    library.store("combatants", [DOG])
    synced = (home / "library.json").rename(tmp_path / "synced.json")
    (home / "library.json").symlink_to(synced)
    library.store("weapons", DOG.weapons)
    assert (home / "library.json").is_symlink()
    assert len(load(synced)["weapons"]) == 1


def test_unusual_names_are_never_taken_for_another_encoding():
    odd = Sheet("ÀÉÀÉÀÉЖaЖaЖa中", 9, 5, 14, 13, notes="§±° ☠☠☠ NPCшка " * 40)
    library.store("combatants", [odd])
    assert library.load_library().combatants == (odd,)


def test_two_copies_keep_each_others_settings(tmp_path):
    first, second = load_settings(), load_settings()
    first.change(share_token="b" * 16)
    first.put_first(tmp_path / "a")
    second.change(language="ru")
    second.put_first(tmp_path / "b")
    recent = [str(tmp_path / "b"), str(tmp_path / "a")]
    assert load_settings() == Settings(language="ru", recent=recent, share_token="b" * 16)


def test_the_examples_names_still_match_in_russian():
    set_language("ru")
    starter = library.starter_set()
    cured = {each.cures for each in starter.items if each.cures}
    assert cured
    assert cured <= {each.name for each in starter.conditions}
    referee = Referee()
    referee.play_script(sample_fight(), "sample")
    held = [who.weapon(who.in_hand) for who in referee.history.fight.in_order() if who.in_hand]
    assert "Револьвер" in [weapon.name for weapon in held]
