"""Pictures under the map: checked before they are decoded."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImage, QImageReader

from tracker.storage.files import FileError, read_bytes
from tracker.storage.maps.pictures import MAX_MEGABYTES, MAX_PIXELS, keep_picture
from tracker.text.language import _

_SUFFIXES = {b"png": "png", b"jpeg": "jpg"}
_JPEG_END = b"\xff\xd9"


def _read(path: Path) -> tuple[QImage, bytes, str]:
    data = read_bytes(path, MAX_MEGABYTES)
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    kind, size = bytes(reader.format().data()), reader.size()
    if size.width() * size.height() > MAX_PIXELS:
        cause = _("the picture is {width} by {height}, past the limit of {n} megapixels")
        raise FileError(
            path, cause.format(width=size.width(), height=size.height(), n=MAX_PIXELS // 10**6)
        )
    # Qt fills the rest of a JPEG that was cut short with grey, and calls it read.
    whole = kind == b"png" or (kind == b"jpeg" and _JPEG_END in data[data.rfind(b"\xff\xda") :])
    image = reader.read() if whole else QImage()
    if image.isNull():
        raise FileError(path, _("this is not a whole PNG or JPEG picture"))
    return image, data, _SUFFIXES[kind]


def import_picture(source: Path, fight: Path) -> tuple[str, int]:
    """Copy it to the fight's side. Returns its name there, and its width."""
    image, data, suffix = _read(source)
    return keep_picture(fight, data, suffix), image.width()


@lru_cache(maxsize=1)
def _decoded(path: Path) -> QImage:
    return _read(path)[0]


def stored_picture(path: Path | None) -> QImage | None:
    with suppress(FileError):
        return _decoded(path) if path else None
    return None
