"""After a double click on Windows there are no streams, so nothing may be only printed."""

import os
import subprocess
import sys
import tempfile

import pytest

from tests.support import ROOT
from tracker import __main__, __version__
from tracker.cli import no_console, window


@pytest.fixture
def click(monkeypatch):
    """Starts the program with no streams, and returns its status and the boxes that it showed."""

    def start(*arguments):
        boxes = []
        with monkeypatch.context() as patch:
            patch.setattr(no_console, "show", lambda text, failed: boxes.append((text, failed)))
            patch.setattr(sys, "argv", ["ds-tracker", *arguments])
            patch.setattr(sys, "stdout", None)
            patch.setattr(sys, "stderr", None)
            return __main__.main(), boxes

    return start


def test_a_start_that_goes_well_shows_and_logs_nothing(click, home, monkeypatch):
    monkeypatch.setattr(window, "run", lambda arguments: 0)
    assert click() == (0, [])
    assert not home.exists()


def test_the_version_is_shown(click):
    assert click("--version") == (0, [(f"dS Tracker {__version__}\n", False)])


def test_a_wrong_argument_is_shown(click):
    status, [(text, failed)] = click("--nonsense")
    assert (status, failed) == (2, True) and "--nonsense" in text


@pytest.mark.parametrize("module", ["tracker.cli.main", "tracker.ui.shell.app"])
def test_what_cannot_be_loaded_is_shown_and_logged(click, home, monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.setattr("gc.disable", lambda: None)
    monkeypatch.setenv("LANG", "ru_RU.UTF-8")
    status, [(text, failed)] = click()
    assert (status, failed) == (2, True) and "Traceback" not in text
    assert module in text and f"Подробности — в файле {home / 'errors.log'}" in text
    assert module in (home / "errors.log").read_text(encoding="utf-8")


def test_a_fault_is_logged_elsewhere_if_the_data_folder_cannot_be_made(click, home, monkeypatch):
    home.touch()
    monkeypatch.setattr(tempfile, "tempdir", str(home.parent))
    monkeypatch.setattr(window, "run", lambda arguments: 1 / 0)
    status, [(text, _failed)] = click()
    log = home.parent / "ds-tracker-errors.log"
    assert status == 2 and str(log) in text
    assert "ZeroDivisionError" in log.read_text(encoding="utf-8")


def test_a_copy_without_its_packages_says_so_in_a_console_too():
    command = sys.executable, "-S", "-m", "tracker"  # with no site-packages
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.startswith("dS Tracker cannot start: No module named")
