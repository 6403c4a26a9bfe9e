"""Faults of the program's own go to a file; the user gets a sentence."""

import traceback
from datetime import datetime

from tracker import __version__
from tracker.storage.files import MEGABYTE
from tracker.storage.folders import data_folder, make_folder
from tracker.text.language import _


def log_fault(error: BaseException) -> str:
    """Returns what to tell the user."""
    path = data_folder() / "errors.log"
    try:
        make_folder(path.parent)
        if path.exists() and path.stat().st_size > MEGABYTE:
            path.replace(path.with_suffix(".old"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            print(f"{datetime.now():%Y-%m-%d %H:%M:%S} dS Tracker {__version__}", file=file)
            traceback.print_exception(error, file=file)
    except OSError:
        return _("dS Tracker met a fault of its own: {fault}").format(fault=repr(error))
    return _("dS Tracker met a fault of its own. The details are in {path}").format(path=path)
