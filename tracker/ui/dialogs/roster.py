"""What a roster would bring in, shown before it does."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tracker.rules.state.sheet import Sheet
from tracker.storage import library
from tracker.storage.rosters.roster import Roster
from tracker.text.language import _, ngettext
from tracker.text.names import listed
from tracker.text.sheets import sheet_cells, sheet_headers
from tracker.ui.dialogs.base import Dialog, Listing
from tracker.ui.kit.fields import BadEntry
from tracker.ui.kit.theme import DARK
from tracker.ui.kit.widgets import label, row, tick_box


class RosterDialog(Dialog):
    def __init__(
        self, parent: QWidget, roster: Roster, take: Callable[[list[Sheet]], None]
    ) -> None:
        super().__init__(parent, _("Import combatants"))
        self._sheets, self._take = roster.sheets, take
        self.listing: Listing[Sheet] = Listing(
            _("Combatants"), sheet_headers(), len(sheet_headers()) - 1
        )
        self.listing.fill((each, sheet_cells(each)) for each in roster.sheets)
        self.to_fight = tick_box(_("Add to the fight"), True)
        self.to_library = tick_box(_("Keep in the library"))
        self.to_library.toggled.connect(self._warn_of_replacing)
        count = ngettext(
            "{n} combatant will be imported", "{n} combatants will be imported", len(roster.sheets)
        )
        self.warnings = label("\n".join(roster.warnings[:6]), ink=DARK.amber, wrap=True)
        places = row(self.to_fight, self.to_library, None, spacing=18)
        self.lay_out(
            label(count, 15, bold=True), self.listing, self.warnings, places, ok=_("Import")
        )
        self.warnings.setVisible(bool(roster.warnings))
        self.resize(900, 460)

    def _warn_of_replacing(self) -> None:
        self.say("")
        with self.reading():
            if self.to_library.isChecked() and (
                same := library.replaced_by("combatants", self._sheets)
            ):
                self.say(
                    _("These will be replaced in the library: {names}").format(names=listed(same)),
                    DARK.amber,
                )

    def apply(self) -> None:
        if not self.to_fight.isChecked() and not self.to_library.isChecked():
            raise BadEntry(self.to_fight, _("Choose the fight, the library or both."))
        # The library goes first: if the fight then refuses, storing them again does no harm.
        if self.to_library.isChecked():
            library.store("combatants", [replace(each, revealed=False) for each in self._sheets])
        if self.to_fight.isChecked():
            self._take(self._sheets)
