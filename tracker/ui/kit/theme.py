"""Colours, the font and the style sheet."""

from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from tracker.bundle import RESOURCES


class Theme(NamedTuple):
    back: str
    card: str
    cell: str
    line: str
    glow: str  # behind the active combatant
    text: str
    muted: str
    ink: str  # on amber and blue
    amber: str
    blue: str
    green: str
    red: str
    purple: str

    def side(self, side: str) -> str:
        return {"players": self.green, "enemies": self.red}.get(side, self.muted)


DARK = Theme(
    back="#14171a",
    card="#1d2024",
    cell="#2a2f36",
    line="#414852",
    glow="#2b261b",
    text="#e9e6df",
    muted="#a0a9b3",
    ink="#14171a",
    amber="#ffb43f",
    blue="#5fb3e8",
    green="#7ac98a",
    red="#f47c6c",
    purple="#bf9df0",
)
LIGHT = Theme(
    back="#ffffff",
    card="#eceef1",
    cell="#d2d7dd",
    line="#8a929c",
    glow="#fff3d9",
    text="#000000",
    muted="#333a42",
    ink="#ffffff",
    amber="#804000",
    blue="#004c8c",
    green="#0b5e24",
    red="#a31507",
    purple="#55209e",
)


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
    app.setStyle("Fusion")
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
