"""The layout of an open fight: the list over the log, room for a map, and the turn panel."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from tracker.rules.queries import legal
from tracker.text.language import _
from tracker.text.names import listed
from tracker.ui.kit.notices import Banner
from tracker.ui.kit.widgets import button, column, frame, heading, literal, row, tip
from tracker.ui.order.header import OrderHeader
from tracker.ui.order.view import OrderView
from tracker.ui.shell.fight_notices import EndNotice, RewindNotice
from tracker.ui.shell.log_view import LogView
from tracker.ui.shell.top_bar import TopBar
from tracker.ui.shell.welcome import Invitation, empty_list
from tracker.ui.submitter import Submitter
from tracker.ui.turn.panel import TurnPanel


class FightPage(QWidget):
    def __init__(self, submitter: Submitter, run: Callable[[str], None]) -> None:
        super().__init__()
        self._model, self._run = submitter.model, run
        self.top_bar, self.order = TopBar(submitter, run), OrderView(submitter)
        self.log, self.panel = LogView(submitter), TurnPanel(submitter, run)
        self.invitation: Invitation | None = None
        self.spring = button(_("Spring an ambush"), partial(run, "spring"), "chip")
        self.step_in = button(_("Step back in"), partial(run, "step_in"), "chip")
        title = heading(_("Log"))
        title.setMinimumHeight(24)  # as tall as the offers beside it, which come and go
        hint = _("Click a line to change it, strike it, or rewind the fight to it.")
        title.setToolTip(tip(hint))
        self._line_offers = [
            button(words, act, "chip", key) for words, key, act, _applies in self.log.offers()
        ]
        for offer in self._line_offers:
            offer.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the line is chosen while the log has it
            offer.hide()  # at once, or the splitter would keep room for them
        head = row(title, None, self.spring, self.step_in, *self._line_offers)
        log = column(head, self.log, spacing=0)
        log.setContentsMargins(10, 4, 4, 6)
        self._rows = frame(column(OrderHeader(self.order), self.order, spacing=0))
        self._list = column(self._rows)
        left = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=5)
        left.addWidget(frame(self._list))
        left.addWidget(frame(log, "card"))
        left.setSizes([442, 146])
        left.setStretchFactor(0, 3)
        left.setStretchFactor(1, 1)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=8)
        self.splitter.addWidget(left)
        self.ending, self.rewound = EndNotice(self._model, run), RewindNotice(submitter)
        self.playing = Banner("lasting")
        # Below the list and beside the panel, so that neither shifts under the GM's hand.
        middle = column(self.splitter, self.playing, self.rewound, self.ending)
        middle.setStretch(0, 1)
        self._middle, self._submitter = middle, submitter
        self.last_lines: LogView | None = None
        body = row(middle, self.panel, spacing=10)
        body.setStretch(0, 1)
        body.setContentsMargins(10, 6, 10, 8)
        layout = column(self.top_bar, body, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        submitter.model.changed.connect(self._follow)
        self.log.choice_changed.connect(self._show_offers)
        self.log.rewound.connect(self.rewound.tell)
        self._follow()

    def show_last_lines(self, shown: bool) -> None:
        """While the map has the log's room, a roll's result must still be in sight."""
        if self.last_lines is None:
            self.last_lines = LogView(self._submitter)
            self.last_lines.setFixedHeight(84)
            self.last_lines.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.last_lines.viewport().setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self._middle.insertWidget(1, self.last_lines)
        self.last_lines.setVisible(shown)

    def _show_offers(self) -> None:
        model = self._model
        for offer, (*_rest, applies) in zip(self._line_offers, self.log.offers(), strict=True):
            offer.setVisible(applies)
        for offer, text, these in (
            (self.spring, _("Ambush: {name}") + "   G", legal.ambushers(model.fight)),
            (self.step_in, _("Step in: {name}") + "   I", legal.delayers(model.fight)),
        ):
            offer.setVisible(bool(these) and not self.log.chosen)
            offer.setText(literal(text.format(name=listed([who.name[:16] for who in these], 1))))

    def _follow(self) -> None:
        model = self._model
        self._show_offers()
        empty = model.is_open and not model.fight.order
        if empty and self.invitation is None:
            self.invitation = empty_list(self._run)
            self._list.addWidget(self.invitation)
        if self.invitation and self._rows.isHidden() != empty:
            self.invitation.setVisible(empty)
            self._rows.setVisible(not empty)
            (self.invitation if empty else self.order).setFocus()
