"""Preparing an encounter ahead of the evening."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.rules.mechanics.lineup import uniquely_named
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.sheet import Sheet
from tracker.rules.state.tables import SURFACES
from tracker.rules.state.values import MAX_COMBATANTS
from tracker.storage.library import Encounter
from tracker.text.language import _
from tracker.text.names import surface_name
from tracker.text.sheets import sheet_cells, sheet_headers
from tracker.ui.dialogs.base import Dialog, Listing
from tracker.ui.dialogs.combatant import CombatantDialog
from tracker.ui.kit.fields import NameField
from tracker.ui.kit.widgets import Choice, button, label, row


class EncounterDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        encounter: Encounter | None,
        keep: Callable[[Encounter], None],
        pick: Callable[[QWidget, Callable[[list[Sheet]], None]], None],
    ) -> None:
        super().__init__(parent, _("Encounter"))
        self._keep = keep
        self.name = NameField(_("Encounter"), _("Name the encounter…"))
        self.surface = Choice(_("Ground"), {key: surface_name(key) for key in SURFACES})
        self.members: Listing[Sheet] = Listing(
            _("Combatants"), sheet_headers(), len(sheet_headers()) - 1
        )
        self.members.doubleClicked.connect(self._edit)
        self.add = button(_("Add from the library…"), lambda: pick(self, self._add))
        tools = self.add, button(_("Edit…"), self._edit), button(_("Remove"), self._remove)
        self.lay_out(
            row(self.name, label(_("Ground")), self.surface),
            self.members,
            ok=_("Done"),
            buttons=tools,
        )
        self.resize(860, 460)
        if encounter:
            self.name.setText(encounter.name)
            self.surface.choose(encounter.surface)
            self._show(list(encounter.combatants))

    def _show(self, sheets: list[Sheet]) -> None:
        self.members.fill((each, sheet_cells(each)) for each in sheets)

    def _add(self, sheets: list[Sheet]) -> None:
        present = self.members.values()
        if len(present) + len(sheets) > MAX_COMBATANTS:
            raise Refusal("too_many", "combatants", limit=MAX_COMBATANTS)
        self._show(present + uniquely_named([each.name for each in present], sheets))

    def _edit(self) -> None:
        for sheet in self.members.chosen():
            CombatantDialog(self, sheet, partial(self._replace, sheet), kept=True).open()

    def _replace(self, old: Sheet, new: Sheet) -> None:
        if any(each.name == new.name and each is not old for each in self.members.values()):
            raise Refusal("name_taken", name=new.name)
        self._show([new if each is old else each for each in self.members.values()])

    def _remove(self) -> None:
        chosen = self.members.chosen()
        self._show([each for each in self.members.values() if each not in chosen])

    def apply(self) -> None:
        self._keep(
            Encounter(self.name.required(), tuple(self.members.values()), self.surface.value)
        )
