"""Where the data folder really is: the Microsoft Store's Python keeps it inside its own."""

import os
from pathlib import Path

from tracker.storage.folders import data_folder

_STORE_PACKAGE = "pythonsoftwarefoundation."


def real_folder() -> Path:
    return Path(os.path.realpath(data_folder()))


def goes_with_python() -> bool:
    """Whether removing or resetting Python deletes it. That shows only once the folder is made."""
    return any(part.lower().startswith(_STORE_PACKAGE) for part in real_folder().parts)
