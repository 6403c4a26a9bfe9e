"""The user's data folder. appdirs is unmaintained, so only this module knows of it."""

import os
from pathlib import Path

import appdirs


def data_folder() -> Path:
    return Path(os.environ.get("DS_TRACKER_HOME") or appdirs.user_data_dir("ds-tracker", False))
