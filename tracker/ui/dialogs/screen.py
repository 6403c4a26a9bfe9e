"""The turn timer on the shared screen."""

from PySide6.QtWidgets import QWidget

from tracker.model.fight import FightModel
from tracker.model.showing import ShowingModel
from tracker.storage.settings import MAX_TIMER_SECONDS
from tracker.text.language import _
from tracker.ui.dialogs.base import Dialog
from tracker.ui.kit.fields import NumberField
from tracker.ui.kit.widgets import note


class TimerDialog(Dialog):
    def __init__(self, parent: QWidget, model: FightModel, screen: ShowingModel) -> None:
        super().__init__(parent, _("Turn timer"))
        self._model, self._screen = model, screen
        self.seconds = NumberField(
            _("Seconds for a turn"), 0, MAX_TIMER_SECONDS, caption=_("Seconds for a turn")
        )
        self.seconds.put(model.settings.timer_seconds or None)
        about = _(
            "It counts down on the players' screen, and never ends a turn. Empty means no timer."
        )
        self.lay_out(self.seconds, note(about), ok=_("Done"))
        self.setMinimumWidth(420)

    def apply(self) -> None:
        self._model.prefer(timer_seconds=self.seconds.value() or 0)
        self._screen.restart_timer()
