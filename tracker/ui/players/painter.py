"""The players' screen, laid out in 1080ths of its height so that it reads alike at any size."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from tracker.audience.cards import Card
from tracker.audience.screen import Screen
from tracker.text.language import _
from tracker.text.numbers import dotted
from tracker.ui.kit.drawing import (
    CENTRE,
    COMMON_AP,
    RIGHT,
    draw_box,
    draw_fatigue,
    draw_lanes,
    draw_side,
    draw_text,
    text_width,
)
from tracker.ui.kit.theme import Theme
from tracker.ui.kit.tiles import Tiles

_LEAST_ROW, _TALLEST_ROW = 66, 104


class Piece(NamedTuple):
    """A part of the screen. It is drawn again only when its `content` or place changes."""

    rect: QRectF
    content: object
    paint: Callable[[QPainter], None]


class ScreenLayout:
    def __init__(self, width: int, height: int, theme: Theme, screen: Screen, tiles: Tiles) -> None:
        self._tiles = tiles
        self.unit = min(height / 1080, width / 1500)
        self.theme, self.screen = theme, screen
        u = self.unit
        self.page = QRectF(40 * u, 20 * u, width - 80 * u, height - 40 * u)
        self.map_area: QRectF | None = None

    def pieces(self, timer: str, shown: float) -> list[Piece]:
        u, screen, page = self.unit, self.screen, self.page
        head = QRectF(page.x(), page.y(), page.width(), 84 * u)
        foot = QRectF(page.x(), page.bottom() - 62 * u, page.width(), 62 * u)
        body = page.adjusted(0, 92 * u, 0, -70 * u)
        if screen.map:
            self.map_area = QRectF(body.adjusted(body.width() * 0.44, 0, 0, 0).toRect())
            body.setWidth(body.width() * 0.44 - 20 * u)
        crowded = screen.map is not None or len(screen.others) > 6
        card = QRectF(
            body.x(), body.y(), body.width(), (350 if screen.map else 310 if crowded else 396) * u
        )
        in_card = screen.active, screen.next, screen.verdict, shown
        return [
            Piece(head, (screen.round, screen.surface, timer), partial(self._head, head, timer)),
            Piece(card, in_card, partial(self._active, card, shown)),
            *self._rows(body.adjusted(0, card.height() + 18 * u, 0, 0)),
            Piece(foot, screen.news[-1:], partial(self._foot, foot)),
        ]

    def _head(self, rect: QRectF, timer: str, painter: QPainter) -> None:
        u, theme = self.unit, self.theme
        rect = rect.adjusted(16 * u, 0, -16 * u, 0)
        draw_text(painter, rect, self.screen.round, 50 * u, theme.muted, bold=True)
        draw_text(
            painter, rect, timer, 58 * u, theme.red if timer == "0:00" else theme.text, CENTRE, True
        )
        draw_text(painter, rect, self.screen.surface, 38 * u, theme.muted, RIGHT)

    def _foot(self, rect: QRectF, painter: QPainter) -> None:
        text = "".join(self.screen.news[-1:])
        draw_text(
            painter, rect.adjusted(16 * self.unit, 0, 0, 0), text, 38 * self.unit, self.theme.text
        )

    def _pair(
        self,
        painter: QPainter,
        rect: QRectF,
        left: tuple[str, float, str],
        right: tuple[str, float, str],
        bold: bool,
    ) -> None:
        """Two texts on one line: each is its words, size and ink."""
        taken = min(text_width(right[0], round(right[1]), bold), rect.width() * 0.5)
        draw_text(painter, rect.adjusted(rect.width() - taken - 1, 0, 0, 0), *right, RIGHT, bold)
        draw_text(painter, rect.adjusted(0, 0, -taken - 24 * self.unit, 0), *left, bold=bold)

    def _active(self, rect: QRectF, shown: float, painter: QPainter) -> None:
        u, theme, card = self.unit, self.theme, self.screen.active
        draw_box(painter, rect, theme.glow, 14 * u, theme.amber, 4 * u)
        if verdict := self.screen.verdict:
            size = min(120 * u, rect.width() / 13)
            draw_text(painter, rect, verdict, size, theme.amber, CENTRE, bold=True)
            return
        if card is None:
            draw_text(painter, rect, self.screen.next, 64 * u, theme.muted, CENTRE, bold=True)
            return
        narrow, height = rect.width() < 1100 * u, rect.height()
        side = (24 if narrow else 40) * u
        inside = rect.adjusted(side, 0, -side, 0)

        def band(top: float, share: float) -> QRectF:
            return QRectF(inside.x(), rect.y() + height * top, inside.width(), height * share)

        big = min(92 * u, height * (0.165 if narrow else 0.26))
        self._pair(
            painter,
            band(0.04, 0.32),
            (card.name, big, theme.text),
            (card.ap_left, big * 0.68, theme.amber),
            True,
        )
        lanes = band(0.35, 0.31) if narrow else band(0.41, 0.35)
        if card.bar:
            if not narrow:
                wide = (
                    max(text_width(name, round(34 * u)) for name in self.screen.lane_names) + 30 * u
                )
                for at, ink in enumerate((theme.amber, theme.blue)):
                    place = QRectF(
                        lanes.x(), lanes.y() + at * lanes.height() / 2, wide, lanes.height() / 2
                    )
                    draw_text(painter, place, self.screen.lane_names[at], 34 * u, ink)
                lanes.adjust(wide, 0, 0, 0)
            draw_lanes(painter, lanes, card.bar, theme, shown=shown)
        about = dotted(card.mode, card.health, card.armour, card.fatigue_text)
        size, last = (32 if narrow else 36) * u, band(0.79, 0.18)
        if narrow:
            draw_text(painter, band(0.69, 0.14), about, size, theme.muted)
            last = band(0.83, 0.14)
        text = card.state if narrow else dotted(about, card.state)
        self._pair(
            painter, last, (text, size, theme.muted), (self.screen.next, size, theme.text), False
        )

    def _rows(self, area: QRectF) -> list[Piece]:
        """Those who act soonest get the room; the rest are counted."""
        u, cards = self.unit, self.screen.others
        fit = max(1, int(area.height() // (_LEAST_ROW * u)))
        columns = 2 if len(cards) > fit and area.width() > 1300 * u else 1
        shown = cards if len(cards) <= fit * columns else cards[: fit * columns - 1]
        lines = max(1, min(fit, -(-len(cards) // columns)))
        tall = min(area.height() / lines, _TALLEST_ROW * u)
        wide = (area.width() + 14 * u) / columns

        def place(at: int) -> QRectF:
            across, down = divmod(at, lines)
            return QRectF(
                area.x() + across * wide, area.y() + down * tall, wide - 14 * u, tall - 9 * u
            )

        pieces = [
            Piece(place(at), card, partial(self._tiled_row, place(at), card))
            for at, card in enumerate(shown)
        ]
        if rest := len(cards) - len(shown):
            text, rect = _("and {n} more").format(n=rest), place(len(shown))
            ink = self.theme.muted
            pieces.append(
                Piece(rect, text, lambda p: draw_text(p, rect, text, 34 * u, ink, CENTRE))
            )
        return pieces

    def _tiled_row(self, rect: QRectF, card: Card, painter: QPainter) -> None:
        place = rect.toRect()
        paint = partial(self._row, QRectF(0, 0, place.width(), place.height()), card)
        self._tiles.draw(painter, place, self.theme.back, (card, self.unit), paint)

    def _row(self, rect: QRectF, card: Card, painter: QPainter) -> None:
        u, theme, tall = self.unit, self.theme, rect.height()
        draw_box(painter, rect, theme.card, 9 * u)
        stripe = QRectF(rect.x() + 12 * u, rect.y() + tall * 0.18, 8 * u, tall * 0.64)
        draw_side(painter, stripe, card.side, theme)
        inside = rect.adjusted(40 * u, 0, -16 * u, 0)

        def part(start: float, end: float, top: float = 0, bottom: float = 1) -> QRectF:
            x, wide = inside.x() + inside.width() * start, inside.width() * (end - start)
            return QRectF(x, rect.y() + tall * top, wide, tall * (bottom - top))

        ink = theme.muted if card.down else theme.text
        if rect.width() < 1300 * u:
            name = part(0, 0.33, 0, 0.62 if card.fatigue else 1)
            draw_text(painter, name, card.name, (32 if card.fatigue else 38) * u, ink, bold=True)
            draw_text(painter, part(0, 0.33, 0.55, 0.98), card.fatigue_text, 24 * u, theme.purple)
            draw_text(
                painter,
                part(0.34, 0.66, 0.02, 1 if card.down else 0.52),
                dotted(card.health, card.armour * (not card.down)),
                26 * u,
                theme.muted,
            )
            draw_text(
                painter,
                part(0.34, 0.66, 0.48, 0.98),
                dotted(card.mode, card.state),
                26 * u,
                theme.blue,
            )
            if card.bar:
                draw_lanes(painter, part(0.67, 1, 0.12, 0.88), card.bar, theme, COMMON_AP)
            return
        draw_text(painter, part(0, 0.19), card.name, 44 * u, ink, bold=True)
        for start, end, first, second, hue in (
            (0.2, 0.32, card.health, card.armour * (not card.down), theme.muted),
            (0.33, 0.52, card.mode, card.state, theme.blue),
        ):
            size = min(34 * u, tall * 0.48) if second else 34 * u
            draw_text(
                painter,
                part(start, end, 0.03, 0.58) if second else part(start, end),
                first,
                size,
                hue,
            )
            draw_text(
                painter, part(start, end, 0.55, 0.96), second, min(27 * u, tall * 0.4), theme.muted
            )
        if card.bar:
            draw_lanes(painter, part(0.53, 0.83, 0.12, 0.88), card.bar, theme, COMMON_AP)
            draw_text(
                painter, part(0.83, 0.88), f"{card.bar.left}/{card.bar.ap}", 34 * u, ink, RIGHT
            )
        if card.fatigue:
            draw_text(painter, part(0.895, 1, 0.06, 0.6), card.fatigue_text, 30 * u, theme.purple)
            draw_fatigue(painter, part(0.895, 1, 0.64, 0.8), card.fatigue, theme)
