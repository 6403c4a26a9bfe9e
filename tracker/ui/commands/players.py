"""The shared screens: the second window and the network."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tracker.model.fight import FightModel
from tracker.model.showing import ShowingModel
from tracker.rules.engine import steps
from tracker.storage.files import os_cause
from tracker.text.language import _
from tracker.ui.kit.notices import Banner, Offer

if TYPE_CHECKING:
    from tracker.ui.players.placement import Placement
    from tracker.ui.players.sharing import Sharing
    from tracker.ui.players.window import PlayersWindow


class PlayersCommands:
    def __init__(
        self,
        window: QWidget,
        model: FightModel,
        screen: ShowingModel,
        banner: Banner,
        watch_keys: Callable[[QWidget], None],
    ) -> None:
        self._window, self._model, self._banner = window, model, banner
        self.screen, self._watch_keys = screen, watch_keys
        self._players: tuple[PlayersWindow, Placement] | None = None
        self._tell_of_curtain()

    def players(self) -> "tuple[PlayersWindow, Placement]":
        if self._players is None:
            from tracker.ui.players.placement import Placement
            from tracker.ui.players.window import PlayersWindow

            window = PlayersWindow(self.screen)
            self._watch_keys(window)
            self._players = window, Placement(window, self._window, self._model.settings)
        return self._players

    def window_open(self) -> bool:
        return self._players is not None and self._players[0].isVisible()

    def full_screen(self) -> bool:
        return self._players is not None and self._players[1].full

    def toggle_window(self) -> None:
        self.players()[0].setVisible(not self.window_open())

    def toggle_full_screen(self) -> None:
        self.players()[1].toggle_full_screen()

    def close(self) -> None:
        if self._players:
            self._players[0].close()
            self._players[0].deleteLater()
            self._players = None

    def toggle_curtain(self) -> None:
        self.screen.toggle_curtain()
        self._tell_of_curtain()

    def _tell_of_curtain(self) -> None:
        if self.screen.curtain:
            offer = Offer(f"{_('Raise it')}   F6", self.toggle_curtain)
            self._banner.say(_("The curtain is down: the players' screen is blank."), offer)
        else:
            self._banner.hide()

    def toggle(self, setting: str) -> None:
        settings = self._model.settings
        setattr(settings, setting, not getattr(settings, setting))
        settings.save()
        self.screen.refresh()

    def toggle_enemy_ap(self) -> None:
        self._model.play(steps.Disclose(enemy_ap=not self._model.fight.enemy_ap_shown))

    def timer(self) -> None:
        from tracker.ui.dialogs.screen import TimerDialog

        TimerDialog(self._window, self._model.settings, self.screen).open()

    def sharing(self) -> "Sharing":
        from tracker.ui.players.sharing import Sharing

        # It belongs to the screen's model, and so outlives a change of language.
        return self.screen.findChild(Sharing) or Sharing(self.screen, self._model.settings)

    def on_network(self) -> bool:
        return self.sharing().server is not None

    def share(self) -> None:
        from tracker.ui.dialogs.screen import ShareDialog

        try:
            self.sharing().start()
        except OSError as error:
            self._banner.say(
                _("No port could be opened for sharing: {cause}").format(cause=os_cause(error))
            )
        else:
            ShareDialog(self._window, self.sharing()).open()
