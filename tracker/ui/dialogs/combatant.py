"""Editing a combatant, for a fight, an encounter or the library."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLayout, QPlainTextEdit, QWidget

from tracker.rules.state.sheet import Sheet
from tracker.rules.state.tables import MAX_FATIGUE, POSTURES
from tracker.rules.state.values import MAX_AP, MAX_NOTES, MAX_NUMBER
from tracker.text.language import _
from tracker.text.names import SIDE_NAMES, SIZE_NAMES, capital, field_name, posture_name, translated
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.weapons import WeaponList
from tracker.ui.kit.fields import BadEntry, FractionField, NameField, NumberField
from tracker.ui.kit.theme import DARK
from tracker.ui.kit.widgets import Choice, column, label, row, tick_box

_ANY = -MAX_NUMBER, MAX_NUMBER
_BOUNDS = {
    "ap": (0, MAX_AP),
    "con": (1, MAX_NUMBER),
    "hp": _ANY,
    "max_hp": _ANY,
    "ac": _ANY,
    "agility_ac": _ANY,
    "save": _ANY,
    "absorption": (0, MAX_NUMBER),
    "fatigue": (0, MAX_FATIGUE),
}
_REQUIRED = "ap", "con", "hp", "ac"
_FLAGS = "quadruped", "leg_wound", "hidden", "revealed"
_ACROSS = 5


class CombatantDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        sheet: Sheet | None,
        keep: Callable[[Sheet], None],
        kept: bool = False,
    ) -> None:
        """One who is `kept` for later fights cannot be revealed: each fight starts afresh."""
        super().__init__(parent, _("Edit a combatant") if sheet else _("New combatant"))
        self._sheet, self._keep = sheet, keep
        self.name = NameField(field_name("name"))
        postures: dict[str, str] = {each: capital(posture_name(each)) for each in POSTURES}
        options = {
            "side": translated(SIDE_NAMES),
            "size": translated(SIZE_NAMES),
            "posture": postures,
        }
        self.choices = {key: Choice(field_name(key), each) for key, each in options.items()}
        self.initiative = FractionField(field_name("initiative"), hint="0")
        self.numbers = {
            key: NumberField(field_name(key), *bounds, hint="" if key in _REQUIRED else "0")
            for key, bounds in _BOUNDS.items()
        }
        self.numbers["max_hp"].setPlaceholderText(_("as HP"))
        self.flags = {
            key: tick_box(field_name(key)) for key in _FLAGS if not (kept and key == "revealed")
        }
        self.weapon_list = WeaponList(sheet.weapons if sheet else ())
        self.notes = QPlainTextEdit(placeholderText=_("GM notes. The players never see them."))
        self.notes.setAccessibleName(field_name("notes"))
        self.notes.setTabChangesFocus(True)
        self.notes.setFixedHeight(58)
        grid = QGridLayout()
        grid.setSpacing(8)
        fields: list[QWidget] = [*self.choices.values(), self.initiative, *self.numbers.values()]
        grid.addLayout(_titled(self.name), 0, 0, 1, 2)
        for at, field in enumerate(fields, 2):
            grid.addLayout(_titled(field), *divmod(at, _ACROSS))
            grid.setColumnStretch(at % _ACROSS, 1)
        flags = row(*self.flags.values(), None, spacing=18)
        self.lay_out(grid, flags, self.weapon_list, self.notes, ok=_("Done"))
        self.resize(800, 540)
        self._fill(sheet or Sheet("", 0, 1, 0, 0), new=sheet is None)
        self.name.begin()

    def _fill(self, sheet: Sheet, new: bool) -> None:
        for key, choice in self.choices.items():
            choice.choose(getattr(sheet, key))
        if new:
            return
        self.name.setText(sheet.name)
        self.initiative.put(sheet.initiative)
        self.notes.setPlainText(sheet.notes)
        for key, field in self.numbers.items():
            field.put(getattr(sheet, key))
        for key, box in self.flags.items():
            box.setChecked(getattr(sheet, key))

    def apply(self) -> None:
        figures: dict[str, Any] = {
            "name": self.name.required(),
            "initiative": self.initiative.fraction(),
        }
        for key, field in self.numbers.items():
            if (value := field.required() if key in _REQUIRED else field.value()) is not None:
                figures[key] = value
        figures |= {key: choice.value for key, choice in self.choices.items()}
        figures |= {key: box.isChecked() for key, box in self.flags.items()}
        notes = self.notes.toPlainText().strip()
        if len(notes) > MAX_NOTES:
            raise BadEntry(
                self.notes, _("The notes are past the limit of {n} characters.").format(n=MAX_NOTES)
            )
        at = self._sheet.at if self._sheet else None
        self._keep(Sheet(**figures, weapons=self.weapon_list.weapons(), notes=notes, at=at))


def _titled(field: QWidget) -> QLayout:
    return column(label(field.accessibleName(), 11, DARK.muted), field, spacing=2)
