"""The map in words."""

from typing import assert_never

from tracker.rules.engine import events as ev
from tracker.text.language import N_, _, ngettext
from tracker.text.names import GRID_NAMES

DOOR_NAMES = {"open": N_("open door"), "closed": N_("closed door"), "locked": N_("locked door")}


def map_change(event: ev.MapEvent) -> str:
    match event:
        case ev.GridSet():
            return _(GRID_NAMES[event.grid]) if event.grid else _("No map")
        case ev.Painted():
            return ngettext("{n} cell painted", "{n} cells painted", len(event.cells))
        case ev.PictureSet():
            return _("picture placed") if event.picture else _("picture removed")
        case ev.LinesDrawn():
            return ngettext("{n} line drawn", "{n} lines drawn", len(event.lines))
        case ev.LinesErased():
            return ngettext("{n} line erased", "{n} lines erased", len(event.indexes))
        case ev.DoorSet():
            return _(DOOR_NAMES[event.door]) if event.door else _("a door walled up")
        case _:
            assert_never(event)
