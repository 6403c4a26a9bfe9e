"""Colours, the font and the style sheet."""

from functools import cache

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from tracker.audience.looks import DARK as DARK
from tracker.audience.looks import Theme as Theme
from tracker.bundle import RESOURCES


@cache
def colour(name: str, alpha: int = 255) -> QColor:
    result = QColor(name)
    result.setAlpha(alpha)
    return result


@cache
def _family() -> str:
    for face in ("DejaVuSansCondensed-Bold.ttf", "DejaVuSansCondensed.ttf"):
        loaded = QFontDatabase.addApplicationFont(str(RESOURCES / "fonts" / face))
    return QFontDatabase.applicationFontFamilies(loaded)[-1]


@cache
def font(pixels: int, bold: bool = False) -> QFont:
    result = QFont(_family())
    result.setPixelSize(max(1, pixels))
    result.setBold(bold)
    return result


@cache
def metrics(pixels: int, bold: bool = False) -> QFontMetrics:
    return QFontMetrics(font(pixels, bold))


def icon(name: str) -> QIcon:
    return QIcon(str(RESOURCES / "icons" / f"{name}.svg"))


def apply_theme(app: QApplication) -> None:
    app.setFont(font(13))
    role = QPalette.ColorRole
    palette = QPalette(colour(DARK.cell), colour(DARK.back))
    for roles, name in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), DARK.text),
        ((role.Base, role.HighlightedText), DARK.back),
        ((role.AlternateBase, role.ToolTipBase), DARK.card),
        ((role.Highlight, role.Link), DARK.blue),
        ((role.PlaceholderText,), DARK.muted),
    ):
        for each in roles:
            palette.setColor(each, colour(name))
    app.setPalette(palette)


def style_sheet() -> str:
    sheet = (RESOURCES / "style.qss").read_text(encoding="utf-8")
    for key, value in (DARK._asdict() | {"icons": (RESOURCES / "icons").as_posix()}).items():
        sheet = sheet.replace(f"${key}", value)
    return sheet
