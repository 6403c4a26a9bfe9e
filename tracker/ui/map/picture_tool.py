"""Putting a picture under the map, and lining it up."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from tracker.rules.engine import steps
from tracker.rules.state.battlemap import Picture
from tracker.storage.maps.pictures import picture_path
from tracker.text.language import _
from tracker.ui.kit.fields import BadEntry
from tracker.ui.map.align import AlignStrip
from tracker.ui.map.canvas import MapCanvas
from tracker.ui.map.picture import import_picture, stored_picture
from tracker.ui.submitter import Submitter

_FIRST_CELLS_ACROSS = 24


class PictureTool(QObject):
    changed = Signal()  # the map is to be drawn again, with `trial`
    dismissed = Signal()

    def __init__(self, submitter: Submitter, canvas: MapCanvas) -> None:
        super().__init__(canvas)
        self._submitter, self._model, self._canvas = submitter, submitter.model, canvas
        self.strip = AlignStrip()
        self.strip.changed.connect(self.changed)
        self.strip.accepted.connect(self._aligned)

    def path(self) -> Path | None:
        return picture_path(self._model.referee.path, self._model.fight.map)

    def advice(self) -> str:
        """For the line under the map, while nothing is pointed at."""
        if self.path() and stored_picture(self.path()) is None:
            return _("The map's picture is missing from the fight's folder of pictures.")
        return ""

    def trial(self) -> Picture | None:
        """The picture as it is being lined up."""
        with suppress(BadEntry):
            return self.strip.picture()
        return None

    def end(self) -> None:
        self.strip.end()

    def set_picture(self, source: Path) -> None:
        """Raises FileError."""
        assert self._model.referee.path
        name, width = import_picture(source, self._model.referee.path)
        picture = Picture(name, min(10_000, max(1, width / _FIRST_CELLS_ACROSS)))
        if self._submitter.enter(steps.SetPicture(picture), self._canvas):
            self.line_up()
        half = _FIRST_CELLS_ACROSS / 2
        self._canvas.look((self._canvas.width() / (_FIRST_CELLS_ACROSS + 2), half - 0.5, half - 3))

    def line_up(self) -> None:
        battle_map = self._model.fight.map
        if battle_map and battle_map.picture:
            self.strip.begin(battle_map.picture)

    def _aligned(self) -> None:
        with self._submitter.reading(self.strip):
            battle_map, picture = self._model.fight.map, self.strip.picture()
            if battle_map and picture != battle_map.picture:
                self._submitter.enter(steps.SetPicture(picture), self.strip)
            else:
                self.dismissed.emit()
