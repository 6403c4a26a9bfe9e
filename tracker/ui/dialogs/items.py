"""Editing items."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QWidget

from tracker.rules.state.gear import Item
from tracker.storage.library import in_stock
from tracker.text.names import field_name
from tracker.ui.dialogs.editor import Editor, explained, number_field
from tracker.ui.dialogs.effects import EffectPicker
from tracker.ui.dialogs.rows import USUAL, WIDE, Row
from tracker.ui.kit.fields import DiceField, NameField
from tracker.ui.kit.widgets import column


class ItemRow(Row[Item]):
    def __init__(self, item: Item | None) -> None:
        super().__init__("item", item.name if item else "")
        self.ap = number_field("item_ap", item.ap if item else None)
        item = item or Item("", 0)
        self.count = number_field("item_count", item.count, "∞")
        self.heal = explained(DiceField(field_name("item_heal"), "—"), "item_heal")
        self.heal.put(item.heal)
        self.cures = explained(NameField(field_name("item_cures"), "—"), "item_cures")
        self.cures.setText(item.cures or "")
        self.cures.setCursorPosition(0)
        # It cures by the exact name.
        known = QCompleter([each.name for each, _example in in_stock("conditions")], self)
        known.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.cures.setCompleter(known)
        self.inflicts = EffectPicker(item.inflicts, "item_inflicts", WIDE)
        for field in self.ap, self.count, self.heal:
            self.add_column(field, USUAL)
        self.add_column(self.cures, WIDE)
        self.add_column(self.inflicts, WIDE)
        self.setLayout(column(self.line))

    def blank(self) -> bool:
        return super().blank() and not self.inflicts.effect

    def value(self) -> Item:
        name, ap, count = self.name.required(), self.ap.required(), self.count.value()
        return Item(name, ap, count, self.heal.spelt(), self.cures.value(), self.inflicts.effect)


class ItemDialog(Editor):
    def __init__(self, parent: QWidget, item: Item | None, keep: Callable[[Item], None]) -> None:
        super().__init__(parent, field_name("item"))
        self._keep = keep
        self.fields = ItemRow(item)
        self.lay_out_fields(column(self.fields.titles(), self.fields, spacing=4))
        self.resize(900, 170)
        self.fields.name.begin()

    def apply(self) -> None:
        self._keep(self.fields.value())
