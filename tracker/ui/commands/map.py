"""Showing the map, and the commands that change it. Without a map, none of its code is loaded."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QSplitter

from tracker.rules.engine import steps
from tracker.rules.state.battlemap import Picture
from tracker.rules.state.grid import Grid
from tracker.text.language import _
from tracker.ui.commands.fights import FightCommands
from tracker.ui.order.view import OrderView
from tracker.ui.submitter import Submitter
from tracker.ui.turn.panel import TurnPanel

if TYPE_CHECKING:
    from tracker.ui.map.panel import MapPanel

_FOLDED_LIST = 450


class MapCommands(QObject):
    def __init__(
        self,
        submitter: Submitter,
        splitter: QSplitter,
        order: OrderView,
        turn: TurnPanel,
        fights: FightCommands,
        menu: Callable[[], QMenu],
    ) -> None:
        super().__init__(splitter)
        self._submitter, self._model, self._splitter = submitter, submitter.model, splitter
        self._order, self._turn, self._fights, self._menu = order, turn, fights, menu
        self._panel: MapPanel | None = None
        self._wanted = True
        submitter.model.changed.connect(self.follow)

    @property
    def visible(self) -> bool:
        return self._wanted and self._model.fight.map is not None

    def panel(self) -> "MapPanel":
        if self._panel is None:
            from tracker.ui.map.panel import MapPanel

            self._panel = MapPanel(self._submitter, self._turn, self._menu())
            self._panel.wants_selected.connect(self._order.select)
            self._splitter.addWidget(self._panel)
            self._splitter.setStretchFactor(1, 1)
            self._splitter.setSizes(
                [_FOLDED_LIST, max(_FOLDED_LIST, self._splitter.width() - _FOLDED_LIST)]
            )
        return self._panel

    def follow(self) -> None:
        if self.visible or self._panel:
            self.panel().setVisible(self.visible)

    def reset(self) -> None:
        if self._panel:
            self._panel.reset()

    def toggle(self) -> None:
        if self._model.fight.map is None:
            self.set_grid("square")
        else:
            self._wanted = not self._wanted
            self.follow()

    def set_grid(self, grid: Grid | None) -> None:
        self._wanted = True
        self._order.enter(steps.SetGrid(grid))

    def use(self, tool: str) -> None:
        self._wanted = True
        self.follow()
        self.panel().canvas.point_at(None)  # the arrows then start from the active token
        self.panel().use(tool)
        self.panel().window().activateWindow()
        self.panel().canvas.setFocus()

    def bands_shown(self) -> bool:
        return bool(self._panel and self._panel.show_bands)

    def take_off(self) -> None:
        if these := self._submitter.selected():
            self._order.enter(steps.together([steps.Set(who=who.name, at=None) for who in these]))

    def picture(self) -> Picture | None:
        return self._model.fight.map.picture if self._model.fight.map else None

    def choose_picture(self) -> None:
        kinds = f"{_('Pictures')} (*.png *.jpg *.jpeg)"
        self._fights.choose_file(_("Put a picture underneath"), kinds, self.panel().set_picture)

    def remove_picture(self) -> None:
        self._order.enter(steps.SetPicture(None))
