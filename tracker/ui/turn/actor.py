"""The head of the turn panel: who is acting, and their AP."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.model.fight import FightModel
from tracker.rules.queries.bar import bar_of
from tracker.rules.queries.preview import sketched_for
from tracker.rules.state.fight import Combatant
from tracker.text.bars import ap_left_words, lanes
from tracker.text.language import _
from tracker.ui.kit.drawing import RIGHT, draw_lanes, draw_name, draw_text, smooth, text_width
from tracker.ui.kit.theme import DARK


class Actor(QWidget):
    def __init__(self, model: FightModel, who: Callable[[], Combatant | None]) -> None:
        super().__init__()
        self._model, self._who = model, who
        model.sketched.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        who = self._who()
        title = QRectF(0, 0, self.width(), 28)
        with QPainter(self) as painter:
            if who is None:
                draw_text(painter, title, _("Nobody can act"), 20, DARK.muted, bold=True)
                return
            dashed = sketched_for(who, self._model.sketch)
            bar = lanes(bar_of(who, self._model.fight.spendable(who), dashed))
            left = _("Down") if who.down else ap_left_words(bar)
            draw_text(smooth(painter), title, left, 15, DARK.amber, RIGHT, bold=True)
            title.adjust(0, 0, -text_width(left, 15, True) - 10, 0)
            draw_name(painter, title, who.name, 22, DARK.text)
            lower = QRectF(0, 31, self.width() + 2, self.height() - 31)
            draw_lanes(painter, lower, bar, DARK, label=14)
