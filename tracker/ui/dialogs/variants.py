"""Editing a weapon's variants."""

from typing import Any

from msgspec import UNSET

from tracker.rules.state.gear import Burst, Variant
from tracker.text.language import _
from tracker.text.names import field_name
from tracker.ui.dialogs.editor import explained, flag_box, number_field
from tracker.ui.dialogs.effects import EffectPicker
from tracker.ui.dialogs.rows import NARROW, USUAL, Row
from tracker.ui.kit.fields import DiceField, NumberField
from tracker.ui.kit.widgets import column


def typed_burst(length: NumberField, grouping: NumberField) -> Burst | None:
    if length.text().strip() or grouping.text().strip():
        return Burst(length.required(), grouping.required())
    return None


class _DiceOrNo(DiceField):
    def says_no(self) -> bool:
        return self.text().strip().lower() in ("no", _("no"))

    def check(self) -> None:
        if not self.says_no():
            super().check()


class VariantRow(Row[Variant]):
    def __init__(self, variant: Variant | None) -> None:
        variant = variant or Variant("")
        super().__init__("variant", variant.name)
        same, burst = _("the same"), variant.burst or None
        self.modifier = number_field("variant_modifier", variant.modifier or None, "0")
        self.ap = number_field("variant_ap", None if variant.ap is UNSET else variant.ap, same)
        self.damage = explained(_DiceOrNo(field_name("damage"), same), "variant_damage")
        if variant.damage is None:
            self.damage.setText(_("no"))
        elif variant.damage is not UNSET:
            self.damage.put(variant.damage)
        self.no_burst = flag_box("no_burst", variant.burst is None)
        self.length = number_field("burst_length", burst.length if burst else None)
        explained(self.length, "variant_burst")
        self.grouping = number_field("grouping", burst.grouping if burst else None)
        self.inflicts = EffectPicker(variant.inflicts, "inflicts", 150, inherits=True)
        self.add_column(self.modifier, NARROW, _("Modifier"))
        self.add_column(self.ap, NARROW, field_name("ap"))
        self.add_column(self.damage, 76)
        self.add_column(self.no_burst, self.no_burst.sizeHint().width() + 8, "")
        self.add_column(self.length, USUAL)
        self.add_column(self.grouping, NARROW)
        self.add_column(self.inflicts, self.inflicts.width())
        self.setLayout(column(self.line))
        self.no_burst.toggled.connect(self._show_burst)
        self._show_burst()

    def _show_burst(self) -> None:
        for field in self.length, self.grouping:
            field.setEnabled(not self.no_burst.isChecked())
            field.setPlaceholderText("—" if self.no_burst.isChecked() else _("the same"))

    def blank(self) -> bool:
        return super().blank() and not self.no_burst.isChecked() and not self.inflicts.effect

    def value(self) -> Variant:
        name, modifier, ap = self.name.required(), self.modifier.value() or 0, self.ap.value()
        changes: dict[str, Any] = {"ap": UNSET if ap is None else ap, "damage": None, "burst": None}
        if not self.damage.says_no():
            changes["damage"] = self.damage.spelt() or UNSET
        if not self.no_burst.isChecked():
            changes["burst"] = typed_burst(self.length, self.grouping) or UNSET
        return Variant(name, **changes, inflicts=self.inflicts.chosen, modifier=modifier)
