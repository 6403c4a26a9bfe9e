"""Opening, starting, copying and exporting fights."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from tracker.referee.opening import save_copy
from tracker.referee.referee import Referee
from tracker.rules.engine import steps
from tracker.rules.queries import next_fight
from tracker.rules.queries.summary import summary, victor
from tracker.rules.state.sheet import Sheet
from tracker.rules.state.tables import SURFACES
from tracker.storage.fights import archive, records
from tracker.storage.fights.journal import InUse
from tracker.storage.fights.script import Script, read_script, script_text
from tracker.text.language import _
from tracker.text.names import surface_name
from tracker.text.refusals import refusal_text
from tracker.ui.commands.context import Context
from tracker.ui.kit.command import Command, Menu, always, equals
from tracker.ui.kit.notices import Offer
from tracker.ui.kit.widgets import literal


def _dated_title() -> str:
    return _("Fight of {date}").format(date=date.today().isoformat())


class FightCommands:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._window, self._model, self._banner = context.window, context.model, context.banner

    def declare(self, table: dict[str, Command]) -> None:
        model = self._model
        add = Menu(table, _("Fight"), enabled=lambda: model.is_open)
        add("new", _("New fight…"), "Ctrl+N", self.new, enabled=always)
        add("open", _("Open a fight…"), "Ctrl+O", self.choose, enabled=always)
        add("sample", _("Open the sample fight"), "", self.sample, enabled=always)
        add.group()
        add("summary", _("Summary of the fight…"), "F8", self.summary)
        add(
            "announce",
            _("Announce the winner to the players"),
            "",
            self.toggle_announcement,
            enabled=lambda: bool(model.fight.announced or victor(model.fight)),
            checked=lambda: model.fight.announced is not None,
        )
        add.group()
        add("rename", _("Rename…"), "", self.rename)
        add("copy", _("Save a copy…"), "Ctrl+S", self.save_copy)
        add("export_log", _("Export the log as Markdown…"), "", self.export_log)
        add("export_script", _("Export as a script…"), "", self.export_script)
        add("delete", _("Delete this fight"), "", self.delete_open)
        add.group()
        add("house", _("House rules…"), "", self.house_rules)
        surfaces = add.sub(_("Ground"))
        for number, key in enumerate(SURFACES, 1):
            chosen = equals(lambda: model.fight.surface, key)
            shortcut = f"Ctrl+{number}" if number < 10 else ""
            surfaces(
                f"surface_{key}",
                surface_name(key),
                shortcut,
                partial(self.set_surface, key),
                checked=chosen,
            )
        add.group()
        add(
            "quit",
            _("Quit"),
            "Ctrl+Q",
            self._window.close,
            enabled=always,
            allowed_during_roll=True,
        )

    def set_surface(self, surface: str) -> None:
        if surface != self._model.fight.surface:
            self._context.order.enter(steps.SetSurface(surface))

    def resume(self) -> None:
        for last in self._model.settings.recent[:1]:
            self.open(Path(last))

    def open(self, path: Path) -> None:
        """A saved fight, or a script to play into a new one."""
        with self._context.telling():
            try:
                if records.holds_a_fight(path):
                    self._model.open(path)
                else:
                    self._begin(path.stem, read_script(path))
            except records.Damaged as damage:
                copy = partial(self._open_copy, path, damage.intact)
                self._banner.say(str(damage), Offer(_("Open the part before it as a copy"), copy))
            except InUse as error:
                self._banner.say(
                    str(error), Offer(_("Open a copy"), partial(self._open_copy, path))
                )

    def _open_copy(self, path: Path, intact: bytes | None = None) -> None:
        with self._context.telling():
            copy = Referee(intact or records.read_file(path), path)
            title = _("{title} (copy)").format(title=copy.title or path.stem)
            self._model.open_copy(copy, path, title)

    def _begin(self, title: str, script: Script) -> None:
        with self._context.telling():
            if refused := self._model.begin(title, script):
                text = _("Step {step} was refused: {message}")
                self._banner.say(text.format(step=refused[0], message=refusal_text(refused[1])))

    def sample(self) -> None:
        from tracker.storage.samples import sample_fight

        self._begin(_("The water pump (sample)"), sample_fight())

    def ensure_open(self) -> None:
        if not self._model.is_open:
            self._begin(_dated_title(), Script(steps.Setup(), ()))

    def new(
        self, title: str = "", foes: tuple[Sheet, ...] = (), surface: str | None = None
    ) -> None:
        from tracker.ui.dialogs.fights import TitleDialog
        from tracker.ui.dialogs.next_fight import NextFightDialog

        fight, title = self._model.fight, title or _dated_title()

        def begin(title: str, carried: Sequence[next_fight.Member] = ()) -> None:
            setup = next_fight.next_setup(fight, carried, foes, surface)
            self._begin(title, Script(setup, next_fight.lasting_conditions(carried)))

        if party := next_fight.party(fight, self._model.history.done):
            NextFightDialog(self._window, title, party, begin).open()
        else:
            TitleDialog(self._window, _("New fight"), title, begin).open()

    def summary(self) -> None:
        from tracker.ui.dialogs.summary import SummaryDialog

        model = self._model
        tallied = summary(model.fight, model.history.done)
        SummaryDialog(self._window, model.referee.title, tallied, self.new).open()

    def toggle_announcement(self) -> None:
        self._context.order.enter(steps.Disclose(winner=not self._model.fight.announced))

    def rename(self) -> None:
        from tracker.ui.dialogs.fights import TitleDialog

        model = self._model
        TitleDialog(self._window, _("Rename"), model.referee.title, model.rename).open()

    def choose(self) -> None:
        from tracker.ui.dialogs.fights import FightsDialog

        kinds = f"{_('Fights and scripts')} (*{archive.SUFFIX} *.json)"
        browse = partial(self._context.choose_file, _("Open a fight"), kinds, self.open)
        FightsDialog(
            self._window, self._model.settings.recent, self.open, self._model.delete, browse
        ).open()

    def add_recent_menu(self, menu: QMenu) -> None:
        recent = menu.addMenu(_("Recent"))
        for each in archive.describe(map(Path, self._model.settings.recent)):
            recent.addAction(literal(each.title), partial(self.open, each.path))
        recent.setEnabled(not recent.isEmpty())

    def delete_open(self) -> None:
        path, title = self._model.referee.path, self._model.referee.title
        assert path
        with self._context.telling():
            restore = Offer(_("Restore"), partial(self._restore, self._model.delete(path)))
            self._banner.say(_("Deleted: {title}").format(title=title), restore)

    def _restore(self, path: Path) -> None:
        with self._context.telling():
            self.open(archive.restore(path))

    def save_copy(self) -> None:
        self._context.save_as(
            _("Save a copy"), _("Fights"), archive.SUFFIX, partial(save_copy, self._model.referee)
        )

    def save_elsewhere(self) -> None:
        self._context.save_as(
            _("Save elsewhere"), _("Fights"), archive.SUFFIX, self._model.save_elsewhere
        )

    def export_log(self) -> None:
        from tracker.storage.fights.markdown import log_markdown

        model = self._model
        self._context.export(
            _("Export the log"),
            "Markdown",
            ".md",
            lambda: log_markdown(
                model.referee.title, model.history.done, model.fight.names
            ).encode(),
        )

    def export_script(self) -> None:
        self._context.export(
            _("Export as a script"),
            "JSON",
            ".json",
            lambda: script_text(self._model.history.done).encode(),
        )

    def house_rules(self) -> None:
        from tracker.ui.dialogs.house import HouseDialog

        HouseDialog(self._window, self._model).open()
