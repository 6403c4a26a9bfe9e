"""The program's icon in Windows' own formats."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tracker.bundle import RESOURCES

_SIZES = 16, 20, 24, 32, 40, 48, 64, 256
_HEADER, _ENTRY = struct.Struct("<3H"), struct.Struct("<4B2H2I")


def _drawn(width: int, height: int, ground: QColor, place: QRectF) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(ground)
    with QPainter(image) as painter:
        QSvgRenderer(str(RESOURCES / "icons/app.svg")).render(painter, place)
    return image


def icon() -> bytes:
    """An .ico of PNGs. Qt's own writer puts only one size in a file."""
    entries, pictures = b"", b""
    for size in _SIZES:
        buffer, clear = QBuffer(), QColor(Qt.GlobalColor.transparent)
        _drawn(size, size, clear, QRectF(0, 0, size, size)).save(buffer, "png")  # type: ignore[call-overload]
        offset = _HEADER.size + _ENTRY.size * len(_SIZES) + len(pictures)
        entries += _ENTRY.pack(size % 256, size % 256, 0, 0, 1, 32, buffer.size(), offset)
        pictures += buffer.data().data()
    return _HEADER.pack(0, 1, len(_SIZES)) + entries + pictures


def write_banner(path: Path) -> None:
    """For the side of the installer's last page, at twice its size for dense displays."""
    banner = _drawn(328, 628, QColor("#1d2024"), QRectF(36, 100, 256, 256))
    banner.convertToFormat(QImage.Format.Format_RGB888).save(str(path))
