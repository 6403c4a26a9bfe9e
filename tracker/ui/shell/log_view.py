"""The log. It scrolls by steps and words only those in sight, so its length costs nothing."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QStaticText,
    QTransform,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QMenu

from tracker.text.language import _
from tracker.text.log import Line, log_lines
from tracker.ui.kit.drawing import draw_text
from tracker.ui.kit.theme import DARK, colour, font
from tracker.ui.kit.widgets import ENTER_KEYS
from tracker.ui.submitter import Submitter

_PIXELS, _LINE = 13, 20
_INKS = {"quiet": DARK.muted, "round": DARK.amber, "harm": DARK.red, "ruling": DARK.purple}
_KEPT_WORDED = 200


class LogView(QAbstractScrollArea):
    rewound = Signal()

    def __init__(self, submitter: Submitter) -> None:
        super().__init__()
        self._submitter, self._model = submitter, submitter.model
        self._chosen = 0  # which of the steps that stand; 0 is none
        self._worded: dict[int, tuple[object, list[tuple[Line, QStaticText]]]] = {}
        self._names = self._model.fight.names
        self.setAccessibleName(_("Log"))
        self.setFrameShape(self.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAutoFillBackground(False)
        self.verticalScrollBar().setPageStep(4)
        self.setMinimumHeight(2 * _LINE)
        self._model.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        number = self._model.history.length
        if self._names is not self._model.fight.names or len(self._worded) > _KEPT_WORDED:
            self._names, self._worded = self._model.fight.names, {}
        self._chosen = 0
        self.verticalScrollBar().setRange(min(1, number), number)
        self.verticalScrollBar().setValue(number)
        self.setAccessibleDescription(self.text_of(number) if number else "")
        self.viewport().update()

    def text_of(self, number: int) -> str:
        return "\n".join(f"{line.who} {line.text}".strip() for line, _laid in self._lines(number))

    def _name_width(self) -> int:
        return min(130, self.viewport().width() // 5)

    def _lines(self, number: int) -> list[tuple[Line, QStaticText]]:
        entry = self._model.history.standing(number)
        if number not in self._worded or self._worded[number][0] is not entry:
            lines = [(line, QStaticText(line.text)) for line in log_lines(entry, self._names)]
            for line, laid in lines:
                laid.setTextFormat(Qt.TextFormat.PlainText)
                laid.setTextWidth(self.viewport().width() - self._name_width() - 12)
                laid.prepare(QTransform(), font(_PIXELS, line.tone == "round"))
            self._worded[number] = entry, lines
        return self._worded[number][1]

    def _in_sight(self) -> Iterator[tuple[int, Line, QStaticText, QRect]]:
        """From the bottom up."""
        bottom = self.viewport().height()
        for number in range(self.verticalScrollBar().value(), 0, -1):
            for line, laid in reversed(self._lines(number)):
                height = max(_LINE, round(laid.size().height()) + 4)
                if bottom < min(height, self.viewport().height()):
                    return
                bottom -= height
                yield number, line, laid, QRect(0, bottom, self.viewport().width(), height)

    def paintEvent(self, event: QPaintEvent) -> None:
        names = self._name_width()
        with QPainter(self.viewport()) as painter:
            for number, line, laid, rect in self._in_sight():
                if number == self._chosen:
                    painter.fillRect(rect, colour(DARK.cell))
                draw_text(
                    painter, QRectF(4, rect.y(), names - 6, _LINE), line.who, _PIXELS, DARK.muted
                )
                painter.setFont(font(_PIXELS, line.tone == "round"))
                painter.setPen(colour(_INKS.get(line.tone, DARK.text)))
                painter.drawStaticText(QPointF(names + 4, rect.y() + 2), laid)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._worded = {}

    def _choose(self, number: int) -> None:
        self._chosen = number
        if number and number not in [each[0] for each in self._in_sight()]:
            self.verticalScrollBar().setValue(number)
        self.viewport().update()

    def _rewind(self) -> None:
        if self._chosen:
            with self._submitter.reading(self):
                self._model.rewind(self._chosen)
                self.rewound.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self._choose(next((each[0] for each in self._in_sight() if each[3].contains(point)), 0))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._rewind()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self._chosen:
            text = self.text_of(self._chosen)
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction(_("Rewind to here"), self._rewind)
            menu.addAction(_("Copy"), lambda: QApplication.clipboard().setText(text))
            menu.popup(event.globalPos())

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.MouseFocusReason:
            self._choose(self._chosen or self.verticalScrollBar().value())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._choose(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        last, key = self._model.history.length, Qt.Key
        moves: dict[int, int] = {
            key.Key_Up: -1,
            key.Key_Down: 1,
            key.Key_PageUp: -10,
            key.Key_PageDown: 10,
        }
        if event.key() in moves:
            self._choose(min(last, max(1, (self._chosen or last) + moves[event.key()])))
        elif event.key() in ENTER_KEYS:
            self._rewind()
        else:
            event.ignore()
