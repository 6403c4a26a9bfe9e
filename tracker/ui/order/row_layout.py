"""Where the parts of a row go, at any width."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF

from tracker.rules.state.tables import MODES
from tracker.text.language import current_language
from tracker.text.names import mode_name
from tracker.ui.kit.drawing import text_width

CHIP_PIXELS = 11
_GAP = 10


class RowLayout(NamedTuple):
    initiative: QRectF
    name: QRectF
    hp: QRectF
    ac: QRectF
    modes: QRectF
    chips: dict[str, QRectF]  # empty when folded: one chip then opens a menu
    bar: QRectF
    left: QRectF
    fatigue: QRectF

    @property
    def target(self) -> QRectF:
        """The sight takes the initiative's place, and a click there aims."""
        return self.initiative


def row_layout(width: int, height: int) -> RowLayout:
    return _layout(width, height, current_language())


@lru_cache(maxsize=16)
def _layout(width: int, height: int, language: str) -> RowLayout:
    middle = height // 2
    x = 12.0

    def take(wide: float, tall: float = 40, gap: float = _GAP) -> QRectF:
        nonlocal x
        rect = QRectF(round(x), middle - tall // 2, round(wide), tall)
        x += wide + gap
        return rect

    chips = {mode: text_width(mode_name(mode), CHIP_PIXELS) + 12 for mode in MODES}
    spare = width - sum(chips.values()) - 2 * len(chips) - 338
    if spare < 245:
        spare = width - 262
        initiative, name, hp = take(26, gap=6), take(spare * 0.46, gap=6), take(56, gap=6)
        modes = take(94, gap=6)
        bar, left = take(spare * 0.54, 34, gap=2), take(32)
        ac = QRectF(hp.x(), middle + 8, hp.width() + 4, 14)
        fatigue = QRectF(modes.x(), middle + 6, modes.width(), 15)
        modes = QRectF(modes.x(), middle - 19, modes.width(), 22)
        return RowLayout(initiative, name, hp.translated(0, -4), ac, modes, {}, bar, left, fatigue)
    initiative = take(32, gap=8)
    name, hp, ac = take(min(spare * 0.42, 320)), take(62), take(48, gap=6)
    rects = {mode: take(wide, 26, gap=2) for mode, wide in chips.items()}
    modes = QRectF(ac.right() + 6, middle - 13, x - ac.right() - 8, 26)
    x += _GAP
    bar = take(spare - name.width(), min(height - 18, 46), gap=2)
    return RowLayout(initiative, name, hp, ac, modes, rects, bar, take(38), take(80))
