"""The picture under the map, decoded once for every screen that draws it."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from PySide6.QtGui import QImage

from tracker.model.pictures import decode
from tracker.storage.files import FileError, read_bytes
from tracker.storage.maps.pictures import MAX_MEGABYTES


@lru_cache(maxsize=2)  # the players may have a copy of their own
def _decoded(path: Path) -> QImage:
    return decode(read_bytes(path, MAX_MEGABYTES), path)[0]


def stored_picture(path: Path | None) -> QImage | None:
    with suppress(FileError):
        return _decoded(path) if path else None
    return None
