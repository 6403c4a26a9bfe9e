"""Settings of the shared screen: the turn timer, and sharing on the network."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from tracker.model.fight import FightModel
from tracker.model.showing import ShowingModel
from tracker.storage.settings import MAX_TIMER_SECONDS
from tracker.text.language import _
from tracker.ui.dialogs.base import Dialog
from tracker.ui.kit.fields import NumberField
from tracker.ui.kit.widgets import button, label, note, row
from tracker.ui.players.sharing import Sharing

_QR_PIXELS = 280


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


def qr_code(text: str) -> QPixmap:
    import segno

    rows = [
        bytes(0 if dark else 255 for dark in each) for each in segno.make_qr(text).matrix_iter()
    ]
    side, pixels = len(rows), b"".join(rows)
    image = QImage(pixels, side, side, side, QImage.Format.Format_Grayscale8)
    return QPixmap.fromImage(image.scaledToWidth(side * (_QR_PIXELS // side)))


class ShareDialog(Dialog):
    def __init__(self, parent: QWidget, sharing: Sharing) -> None:
        super().__init__(parent, _("Share on this network"))
        self._sharing = sharing
        self.code = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.code.setAccessibleName(_("QR code of the address"))
        self.address = label("", 16, bold=True)
        self.address.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.address.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.renew = button(_("New address"), self._renew, hint=_("The old address stops working"))
        self.stop = button(_("Stop sharing"), self._stop)
        copy = button(_("Copy"), lambda: QApplication.clipboard().setText(self.address.text()))
        about = _(
            "Open this address on a phone or television on the same network. Anyone who has it can "
            "watch the players' screen, and can change nothing. Sharing goes on after this is "
            "closed."
        )
        self.lay_out(
            note(about), self.code, row(self.address), buttons=(copy, self.renew, self.stop)
        )
        self.setMinimumWidth(560)
        self._show()

    def _show(self) -> None:
        first, *others = self._sharing.addresses()
        self.address.setText(first)
        self.code.setPixmap(qr_code(first))
        if others:
            self.say("\n".join([_("If it does not open, try:"), *others[:3]]))
        elif "//127." in first:
            self.say(_("This computer is on no network, so the address works only here."))

    def _renew(self) -> None:
        self._sharing.renew()
        self._show()

    def _stop(self) -> None:
        self._sharing.stop()
        self.accept()
