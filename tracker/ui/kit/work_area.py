"""Keeping a window within what its display leaves free of task bars."""

from PySide6.QtCore import QMargins, QPoint, QRect
from PySide6.QtWidgets import QWidget

_USUAL_FRAME = QMargins(1, 31, 1, 1)  # a window's own is known only once it is shown


def work_area(window: QWidget) -> QRect:
    return window.screen().availableGeometry()


def room_for(window: QWidget) -> QRect:
    """Where its contents can be, with its title bar and its edges in sight."""
    handle = window.windowHandle()
    known = handle and window.isVisible() and not handle.frameMargins().isNull()
    return work_area(window) - (handle.frameMargins() if known else _USUAL_FRAME)


def bring_within(window: QWidget) -> None:
    if window.isMaximized() or window.isFullScreen():
        return
    room, place = room_for(window), window.geometry()
    place.setSize(place.size().boundedTo(room.size()).expandedTo(window.minimumSize()))
    place.moveBottomRight(_least(place.bottomRight(), room.bottomRight()))
    place.moveTopLeft(-_least(-place.topLeft(), -room.topLeft()))
    if place != window.geometry():
        window.setGeometry(place)


def _least(one: QPoint, other: QPoint) -> QPoint:
    return QPoint(min(one.x(), other.x()), min(one.y(), other.y()))
