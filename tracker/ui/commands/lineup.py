"""Adding, editing and removing combatants."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from tracker.rules.engine import steps
from tracker.rules.mechanics.lineup import uniquely_named
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.sheet import Sheet, as_kept, differences
from tracker.rules.state.values import MAX_COMBATANTS
from tracker.text.language import _
from tracker.text.names import listed
from tracker.ui.commands.fights import FightCommands
from tracker.ui.kit.notices import Banner, Offer
from tracker.ui.order.view import OrderView
from tracker.ui.submitter import Submitter

if TYPE_CHECKING:
    from tracker.storage.library import Kind

ROSTER_SUFFIXES = ".csv", ".tsv", ".txt", ".xlsx", ".ods"


class LineupCommands:
    def __init__(
        self, submitter: Submitter, order: OrderView, fights: FightCommands, banner: Banner
    ) -> None:
        self._submitter, self._model, self._order = submitter, submitter.model, order
        self._fights, self._banner = fights, banner

    def _adding(self, sheets: list[Sheet]) -> steps.Step:
        if len(sheets) > MAX_COMBATANTS:
            raise Refusal("too_many", "combatants", limit=MAX_COMBATANTS)
        named = uniquely_named(list(self._model.fight.names.values()), sheets)
        return steps.together([steps.Add(sheet) for sheet in named])

    def take(self, sheets: list[Sheet]) -> None:
        """Raises Refusal, for the dialog that asked to show."""
        if sheets:
            self._fights.ensure_open()
            self._model.play(self._adding(sheets))

    def library(self, kind: "Kind" = "combatants") -> None:
        from tracker.ui.dialogs.library import LibraryDialog

        dialog = LibraryDialog(
            self._order.window(),
            self._model.settings,
            self.take,
            lambda encounter: self._fights.new(
                encounter.name, encounter.combatants, encounter.surface
            ),
        )
        if kind != dialog.kind:
            dialog.show_kind(kind)
        dialog.open()

    def new(self) -> None:
        from tracker.ui.dialogs.combatant import CombatantDialog

        def add(sheet: Sheet) -> None:
            self._fights.ensure_open()
            self._model.play(steps.Add(sheet))

        CombatantDialog(self._order.window(), None, add).open()

    def edit(self) -> None:
        from tracker.ui.dialogs.combatant import CombatantDialog

        who = self._submitter.selected()[0]

        def correct(sheet: Sheet) -> None:
            if changes := differences(who, replace(sheet, max_hp=sheet.full_hp)):
                self._model.play(steps.Set(who=who.name, **changes))

        CombatantDialog(self._order.window(), who, correct).open()

    def duplicate(self) -> None:
        with self._submitter.reading(self._order):
            self._order.enter(
                self._adding([as_kept(w, hp=w.full_hp) for w in self._submitter.selected()])
            )

    def remove(self) -> None:
        self._order.enter(
            steps.together([steps.Remove(who.name) for who in self._submitter.selected()])
        )

    def all_have(self, flag: str) -> bool:
        these = self._submitter.selected()
        return bool(these) and all(getattr(who, flag) for who in these)

    def toggle(self, flag: str) -> None:
        change: dict[str, Any] = {flag: not self.all_have(flag)}
        self._order.enter(
            steps.together([steps.Set(who=w.name, **change) for w in self._submitter.selected()])
        )

    def keep(self) -> None:
        from tracker.storage import library

        sheets = [as_kept(who, hp=who.full_hp, hidden=False) for who in self._submitter.selected()]

        def store() -> None:
            with self._fights.telling():
                library.store("combatants", list(sheets))
                self._banner.say(
                    _("Kept in the library: {names}").format(names=listed([s.name for s in sheets]))
                )

        with self._fights.telling():
            kept = {each.name for each in library.load_library().combatants}
            if same := [sheet.name for sheet in sheets if sheet.name in kept]:
                text = _("These will be replaced in the library: {names}").format(
                    names=listed(same)
                )
                self._banner.say(text, Offer(_("Replace"), store))
            else:
                store()

    def choose_roster(self) -> None:
        kinds = f"{_('Tables')} ({' '.join(f'*{each}' for each in ROSTER_SUFFIXES)})"
        self._fights.choose_file(_("Import combatants"), kinds, self.import_roster)

    def import_roster(self, source: Path | str) -> None:
        """From a file, or from pasted cells."""
        from tracker.storage.rosters.roster import pasted_roster, read_roster
        from tracker.ui.dialogs.roster import RosterDialog

        with self._fights.telling():
            roster = read_roster(source) if isinstance(source, Path) else pasted_roster(source)
            self._banner.hide()
            RosterDialog(self._order.window(), roster, self.take).open()

    def paste(self) -> None:
        self.import_roster(QApplication.clipboard().text())

    def export(self) -> None:
        from tracker.storage.rosters.roster import roster_csv

        self._fights.export(
            _("Export combatants"), "CSV", ".csv", lambda: roster_csv(self._model.fight.in_order())
        )
