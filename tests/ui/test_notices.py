"""What the window tells of its own accord, on the screen and to a screen reader."""

import os

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QAccessible

from tests.support import do
from tracker.text import language
from tracker.ui.shell import app


@pytest.fixture
def spoken(monkeypatch):
    said = []

    def hear(event):
        said.append((event.message(), event.politeness().name))

    monkeypatch.setattr(QAccessible, "updateAccessibility", hear)
    return said


def test_banners_bubbles_and_a_dialogs_complaints_are_announced_once(fight, spoken):
    gm = fight()
    assert spoken == []
    gm.menu("about")
    gm.menu("about")
    about = gm.banner
    gm.press("9 9 Enter")
    refusal = gm.refusal
    gm.press("Esc Shift+N Enter")
    assert spoken == [(text, "Polite") for text in (about, refusal, gm.dialog.message.text())]


def test_a_banner_from_before_the_window_was_up_is_announced(start, spoken, tmp_path):
    gm = start(tmp_path / "missing.jsonl")
    assert spoken == [(gm.banner, "Polite")]


def test_the_end_is_announced_and_an_alarm_interrupts(fight, spoken):
    gm = fight(do("set", who="B", hp=0), do("set", who="C", hp=0))
    gm.model.referee.path.unlink()
    gm.press("Space")
    assert spoken == [
        (gm.window.alarm.message.text(), "Assertive"),
        ("The party has won.", "Polite"),
    ]


def test_the_stores_python_is_warned_of_with_the_real_folder(start, home, tmp_path, monkeypatch):
    real = tmp_path / "Packages" / "PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0" / "home"
    plain = os.path.realpath

    def redirected(path, **how):
        return str(real) if path == home and home.exists() else plain(path, **how)

    monkeypatch.setattr(os.path, "realpath", redirected)
    gm = start()
    assert gm.window.store_warning is None
    gm.push("Open the sample fight")
    warning = gm.window.store_warning
    assert warning.isVisible()
    assert warning.message.text().endswith(f"fights and library. Keep a copy of {real}")
    gm.push("Close")
    gm.menu("sample")
    gm.menu("about")
    assert not warning.isVisible()
    assert gm.banner.endswith(str(real))


def test_the_window_speaks_the_display_language_and_not_the_regions(start, monkeypatch):
    class Mac(QLocale):
        system = classmethod(lambda cls: cls("en_GB"))

        def uiLanguages(self):
            return ["ru-GB", "en-GB"]

    monkeypatch.delenv("LANG")
    monkeypatch.setattr(language, "sys", type("sys", (), {"platform": "darwin"}))
    monkeypatch.setattr(app, "QLocale", Mac)
    assert start(sample=True).window.top_bar.round.text() == "Раунд 2"
