"""The commands that bring a map's picture from a file."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tracker.rules.engine import steps
from tracker.rules.state.battlemap import Picture
from tracker.text.language import _
from tracker.ui.commands.context import Context
from tracker.ui.kit.command import Menu

if TYPE_CHECKING:
    from tracker.ui.map.picture_tool import PictureTool


class MapFileCommands:
    def __init__(self, context: Context, tool: Callable[[], "PictureTool"]) -> None:
        self._context, self._model, self._tool = context, context.model, tool

    def declare(self, add: Menu) -> None:
        add("picture", _("Put a picture underneath…"), "", self.choose_picture)
        add(
            "picture_align",
            _("Line the picture up"),
            "",
            lambda: self._tool().line_up(),
            enabled=self.picture,
        )
        add(
            "picture_remove", _("Remove the picture"), "", self.remove_picture, enabled=self.picture
        )

    def picture(self) -> Picture | None:
        return self._model.fight.map.picture if self._model.fight.map else None

    def choose_picture(self) -> None:
        kinds = f"{_('Pictures')} (*.png *.jpg *.jpeg)"
        self._context.choose_file(_("Put a picture underneath"), kinds, self._tool().set_picture)

    def remove_picture(self) -> None:
        self._context.order.enter(steps.SetPicture(None))
