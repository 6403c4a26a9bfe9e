"""Editing weapons."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QMenu, QScrollArea, QWidget

from tracker.rules.state.gear import Burst, Weapon
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.values import MAX_AP, MAX_BURST
from tracker.storage.files import FileError
from tracker.storage.library import load_library, starter_set
from tracker.text.language import _
from tracker.text.names import field_name
from tracker.text.numbers import dice
from tracker.text.refusals import refusal_text
from tracker.ui.dialogs.base import Dialog
from tracker.ui.kit.fields import BadEntry, DiceField, NameField, NumberField
from tracker.ui.kit.theme import DARK, icon
from tracker.ui.kit.widgets import button, column, frame, heading, label, literal, row

_COLUMNS = "skill", "ap", "range", "damage", "burst_length", "grouping"
_WIDTH, _REMOVE_WIDTH = 88, 30


def _titles(removable: bool) -> QWidget:
    titles = [label(field_name(key), 11, DARK.muted) for key in ("weapon", *_COLUMNS)]
    for title in titles[1:]:
        title.setFixedWidth(_WIDTH)
    layout = row(*titles, spacing=4)
    layout.addSpacing((_REMOVE_WIDTH + 4) * removable)
    return frame(layout)


class WeaponRow(QWidget):
    def __init__(self, weapon: Weapon | None, remove: Callable[["WeaponRow"], None] | None) -> None:
        super().__init__()
        self.name = NameField(field_name("weapon"))
        self.skill = NumberField(field_name("skill"))
        self.ap = NumberField(field_name("weapon_ap"), 0, MAX_AP)
        self.range = NumberField(_("Range coefficient"), 1, hint=_("melee"))
        self.damage = DiceField(field_name("damage"), _("2d6+1"))
        self.length = NumberField(field_name("burst_length"), 1, MAX_BURST, hint="—")
        self.grouping = NumberField(field_name("grouping"), 0, hint="—")
        self._figures = self.skill, self.ap, self.range, self.damage, self.length, self.grouping
        for field in self._figures:
            field.setFixedWidth(_WIDTH)
        layout = row(self.name, *self._figures, spacing=4)
        if remove:
            self.remove = button("", partial(remove, self), "tile", _("Remove the weapon"))
            self.remove.setIcon(icon("close"))
            self.remove.setFixedWidth(_REMOVE_WIDTH)
            layout.addWidget(self.remove)
        self.setLayout(layout)
        if weapon:
            self.name.setText(weapon.name)
            self.skill.put(weapon.skill)
            self.ap.put(weapon.ap)
            self.range.put(weapon.range)
            self.damage.setText(dice(weapon.damage or ""))
            self.length.put(weapon.burst.length if weapon.burst else None)
            self.grouping.put(weapon.burst.grouping if weapon.burst else None)

    def blank(self) -> bool:
        return not any(field.text() for field in (self.name, *self._figures))

    def weapon(self) -> Weapon:
        name, skill, ap = self.name.required(), self.skill.required(), self.ap.required()
        coefficient, damage, burst = self.range.value(), self.damage.value(), None
        if self.length.text() or self.grouping.text():
            burst = Burst(self.length.required(), self.grouping.required())
        return Weapon(name, skill, ap, coefficient, str(damage) if damage else None, burst)


class WeaponList(QWidget):
    def __init__(self, weapons: tuple[Weapon, ...]) -> None:
        super().__init__()
        self.rows: list[WeaponRow] = []
        self._list = column(_titles(removable=True), None, spacing=4)
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setAccessibleName(_("Weapons"))
        self._scroller.setWidget(frame(self._list))
        self._scroller.setMinimumHeight(120)
        self.add_button = button(_("Add a weapon"), lambda: self.add(None).name.setFocus(), "chip")
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._offer_library)
        stock = button(f"{_('From the library')}    ", style="chip")
        stock.setMenu(self._menu)
        self.setLayout(
            column(row(heading(_("Weapons")), None, self.add_button, stock), self._scroller)
        )
        for weapon in weapons or (None,):
            self.add(weapon)

    def add(self, weapon: Weapon | None) -> WeaponRow:
        if weapon and self.rows and self.rows[-1].blank():
            self._remove(self.rows[-1])
        self.rows.append(WeaponRow(weapon, self._remove))
        self._list.insertWidget(len(self.rows), self.rows[-1])
        return self.rows[-1]

    def _remove(self, each: WeaponRow) -> None:
        self.rows.remove(each)
        self._list.removeWidget(each)
        each.deleteLater()

    def _offer_library(self) -> None:
        self._menu.clear()
        weapons = {each.name: each for each in starter_set().weapons}
        with suppress(FileError):  # the library's own dialog says what is wrong with it
            weapons |= {each.name: each for each in load_library().weapons}
        for name in sorted(weapons, key=str.casefold):
            self._menu.addAction(literal(name), partial(self.add, weapons[name]))

    def weapons(self) -> tuple[Weapon, ...]:
        found: dict[str, Weapon] = {}
        for each in self.rows:
            if not each.blank():
                weapon = each.weapon()
                if found.setdefault(weapon.name, weapon) is not weapon:
                    raise BadEntry(each.name, refusal_text(Refusal("name_taken", name=weapon.name)))
        return tuple(found.values())


class WeaponDialog(Dialog):
    def __init__(
        self, parent: QWidget, weapon: Weapon | None, keep: Callable[[Weapon], None]
    ) -> None:
        super().__init__(parent, _("Weapon"))
        self._keep = keep
        self.fields = WeaponRow(weapon, None)
        self.lay_out(_titles(removable=False), self.fields, ok=_("Done"))
        self.setMinimumWidth(760)

    def apply(self) -> None:
        self._keep(self.fields.weapon())
