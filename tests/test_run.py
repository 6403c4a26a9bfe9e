"""run.py's choices. The installing itself is exercised by every run of .ci/run."""

import os
import shutil

import pytest

import run

pytestmark = pytest.mark.skipif(os.name == "nt", reason="system libraries are a Linux matter")


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libEGL.so.1", "libegl1"),
        ("libdbus-1.so.3", "libdbus-1-3"),
        ("libglib-2.0.so.0", "libglib2.0-0"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libxcb-cursor.so.0", "libxcb-cursor0"),
    ],
)
def test_a_library_is_named_as_debian_names_it(library, package):
    assert run.debian_package(library) == package


def test_a_user_who_is_not_root_gets_the_exact_command(monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(shutil, "which", lambda name: name == "apt-get")
    with pytest.raises(SystemExit, match="sudo apt-get install -y --no-install-recommends libegl1"):
        run.install_system(["libegl1"], [], ["libEGL.so.1"])
