import os

import pytest

from tests.support import DATA
from tracker.rules.state.sheet import Sheet, Weapon
from tracker.rules.state.tables import SIZES
from tracker.storage import library
from tracker.storage.files import FileError
from tracker.storage.settings import Settings, load_settings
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
    assert [path.name for path in home.iterdir()] == ["library.json"]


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
