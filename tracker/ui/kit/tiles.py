"""Painted rows and tokens, kept as pictures: a step changes few of them, and moves the rest."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPixmap

from tracker.ui.kit.drawing import smooth
from tracker.ui.kit.theme import colour


class Tiles:
    """It holds about as many as would cover the widget twice. QPixmapCache would run a timer."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, QPixmap] = {}

    def draw(
        self,
        painter: QPainter,
        rect: QRect,
        back: str,
        content: Hashable,
        paint: Callable[[QPainter], None],
    ) -> None:
        """`paint` draws from the origin, and depends on nothing but `content` and the size."""
        device = painter.device()
        ratio = device.devicePixelRatioF()
        key = content, rect.width(), rect.height(), ratio, back
        tile = self._kept.pop(key, None)
        if tile is None:
            tile = QPixmap(rect.size() * ratio)
            tile.setDevicePixelRatio(ratio)
            tile.fill(colour(back) if back else Qt.GlobalColor.transparent)
            with QPainter(tile) as inner:
                paint(smooth(inner))
            room = 2 * device.width() * device.height() // max(1, rect.width() * rect.height())
            while len(self._kept) > room:
                del self._kept[next(iter(self._kept))]
        self._kept[key] = tile
        painter.drawPixmap(rect.topLeft(), tile)
