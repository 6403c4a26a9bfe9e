"""The user's data folder. appdirs is unmaintained, so only this module knows of it."""

import errno
import os
from pathlib import Path

import appdirs

_seen_filled: set[Path] = set()


def data_folder() -> Path:
    return Path(os.environ.get("DS_TRACKER_HOME") or appdirs.user_data_dir("ds-tracker", False))


def make_folder(folder: Path) -> None:
    """A data folder that vanishes was probably unmounted, and what went under it would be lost."""
    home = data_folder()
    if folder.is_relative_to(home) or folder.is_relative_to(os.path.realpath(home)):
        if home.is_dir() and any(home.iterdir()):
            _seen_filled.add(home)
        elif home in _seen_filled:
            raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
    folder.mkdir(parents=True, exist_ok=True)
