"""Sheets and weapons as the cells of a list."""

from tracker.rules.state.gear import Weapon
from tracker.rules.state.sheet import Sheet
from tracker.text.language import _
from tracker.text.names import SIDE_NAMES, SIZE_NAMES, field_name
from tracker.text.numbers import dice, number

_SHEET_NUMBERS = "initiative", "ap", "con", "hp", "ac"


def sheet_headers() -> list[str]:
    return [field_name(key) for key in ("name", "side", *_SHEET_NUMBERS, "size", "weapons")]


def sheet_cells(sheet: Sheet) -> list[str]:
    weapons = ", ".join(f"{each.name} {dice(each.damage or '')}".strip() for each in sheet.weapons)
    numbers = (number(getattr(sheet, key)) for key in _SHEET_NUMBERS)
    return [sheet.name, _(SIDE_NAMES[sheet.side]), *numbers, _(SIZE_NAMES[sheet.size]), weapons]


def weapon_headers() -> list[str]:
    keys = "weapon", "skill", "ap", "range", "damage", "burst_length", "grouping"
    return [field_name(key) for key in keys]


def weapon_cells(weapon: Weapon) -> list[str]:
    burst = [str(weapon.burst.length), str(weapon.burst.grouping)] if weapon.burst else ["", ""]
    reach = str(weapon.range or _("melee"))
    return [
        weapon.name,
        number(weapon.skill),
        str(weapon.ap),
        reach,
        dice(weapon.damage or ""),
        *burst,
    ]
