"""Which display the players' window is on."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QApplication, QWidget

from tracker.model.fight import FightModel


class Placement(QObject):
    def __init__(self, window: QWidget, gm_window: QWidget, model: FightModel) -> None:
        super().__init__(gm_window)
        self._window, self._gm, self._model = window, gm_window, model
        self._on: QScreen | None = None
        self._unplugged = False
        app = QApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self.display_removed)
        app.screenAdded.connect(self.display_added)

    @property
    def full(self) -> bool:
        return self._window.isVisible() and self._window.isFullScreen()

    def toggle_full_screen(self) -> None:
        self._unplugged = False
        if self.full:
            self._window.showNormal()
            return
        mine = self._gm.screen()
        others = [each for each in QGuiApplication.screens() if each is not mine]
        # A display that the GM has dragged the window to wins over the remembered one.
        wanted = [self._window.screen()] if self._window.isVisible() else []
        wanted += [each for each in others if each.name() == self._model.settings.display]
        self._fill(next((each for each in (*wanted, *others) if each in others), mine))

    def _fill(self, display: QScreen) -> None:
        elsewhere = display is not self._gm.screen()
        self._on = display
        self._window.hide()
        self._window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, elsewhere)
        self._move_to(display)
        self._window.showFullScreen()
        if elsewhere:
            self._model.prefer(display=display.name())
            self._gm.activateWindow()

    def _move_to(self, display: QScreen) -> None:
        area = display.availableGeometry()
        self._window.setWindowState(Qt.WindowState.WindowNoState)
        self._window.setScreen(display)
        self._window.resize(self._window.size().boundedTo(area.size() * 0.8))
        self._window.move(area.center() - self._window.rect().center())

    def display_removed(self, display: QScreen) -> None:
        """The system would drop the window, full screen, on top of the GM's."""
        if display is self._on and self._window.isVisible():
            self._on, self._unplugged = None, True
            self._window.hide()
            self._move_to(QGuiApplication.primaryScreen())

    def display_added(self, display: QScreen) -> None:
        if self._unplugged and display.name() == self._model.settings.display:
            self._unplugged = False
            self._fill(display)
