"""Opening, starting, copying and exporting fights."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from pathlib import Path

from msgspec.structs import asdict
from PySide6.QtWidgets import QMenu, QWidget

from tracker.model.fight import FightModel
from tracker.rules.engine import steps
from tracker.rules.mechanics.lineup import uniquely_named
from tracker.rules.state.house import HouseChanges, HouseRules
from tracker.rules.state.sheet import Sheet, as_kept
from tracker.storage.fights import archive, records
from tracker.storage.fights.journal import InUse
from tracker.storage.fights.script import Script, read_script, script_text
from tracker.storage.files import FileError, write_atomically
from tracker.text.language import _
from tracker.text.refusals import refusal_text
from tracker.ui.kit.notices import Banner, Offer
from tracker.ui.kit.widgets import literal


def _dated_title() -> str:
    return _("Fight of {date}").format(date=date.today().isoformat())


class FightCommands:
    def __init__(self, window: QWidget, model: FightModel, banner: Banner) -> None:
        self._window, self._model, self._banner = window, model, banner

    @contextmanager
    def telling(self) -> Iterator[None]:
        """What is wrong with a file goes on the banner."""
        try:
            yield
        except FileError as error:
            self._banner.say(str(error))

    def choose_file(
        self, title: str, kinds: str, then: Callable[[Path], object], save_as: str = ""
    ) -> None:
        from tracker.ui.dialogs.base import choose_file

        def chosen(path: Path) -> None:
            with self.telling():
                then(path)

        choose_file(self._window, title, kinds, chosen, save_as)

    def _save_as(self, title: str, kind: str, suffix: str, write: Callable[[Path], None]) -> None:
        def chosen(path: Path) -> None:
            if path.resolve() == self._model.referee.path:
                raise FileError(path, _("this is the open fight's own file; choose another name"))
            write(path)
            self._banner.say(_("Saved: {path}").format(path=path))

        self.choose_file(title, f"{kind} (*{suffix})", chosen, self._model.referee.title + suffix)

    def export(self, title: str, kind: str, suffix: str, content: Callable[[], bytes]) -> None:
        self._save_as(title, kind, suffix, lambda path: write_atomically(path, content()))

    def resume(self) -> None:
        for last in self._model.settings.recent[:1]:
            self.open(Path(last))

    def open(self, path: Path) -> None:
        """A saved fight, or a script to play into a new one."""
        with self.telling():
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

    def _open_copy(self, path: Path, contents: records.Contents | None = None) -> None:
        with self.telling():
            contents = contents or records.contents_of(records.read_file(path), path)
            title = _("{title} (copy)").format(title=contents.title or path.stem)
            self._model.open_copy(contents, path, title)

    def _begin(self, title: str, script: Script) -> None:
        with self.telling():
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

        fight = self._model.fight
        party = [as_kept(who) for who in fight.in_order() if who.side == "players"]
        house = None if fight.house == HouseRules() else HouseChanges(**asdict(fight.house))

        def begin(title: str, carry: bool) -> None:
            carried = party if carry else []
            # An encounter may list the party too; those carried over keep their HP.
            names = [each.name for each in carried]
            others = [each for each in foes if each.side != "players" or each.name not in names]
            everyone = (*carried, *uniquely_named(names, others))
            self._begin(title, Script(steps.Setup(surface, house, None, everyone), ()))

        TitleDialog(
            self._window, _("New fight"), title or _dated_title(), [s.name for s in party], begin
        ).open()

    def rename(self) -> None:
        from tracker.ui.dialogs.fights import TitleDialog

        model = self._model
        TitleDialog(
            self._window,
            _("Rename"),
            model.referee.title,
            [],
            lambda title, _carry: model.rename(title),
        ).open()

    def choose(self) -> None:
        from tracker.ui.dialogs.fights import FightsDialog

        kinds = f"{_('Fights and scripts')} (*{archive.SUFFIX} *.json)"
        browse = partial(self.choose_file, _("Open a fight"), kinds, self.open)
        FightsDialog(
            self._window, self._model.settings.recent, self.open, self._delete, browse
        ).open()

    def add_recent_menu(self, menu: QMenu) -> None:
        recent = menu.addMenu(_("Recent"))
        for each in archive.describe(map(Path, self._model.settings.recent)):
            recent.addAction(literal(each.title), partial(self.open, each.path))
        recent.setEnabled(not recent.isEmpty())

    def _delete(self, path: Path) -> Path:
        was_open = path == self._model.referee.path
        if was_open:
            self._model.close()
        try:
            deleted = archive.delete(path)
        except FileError:
            if was_open:
                self._model.open(path)
            raise
        settings = self._model.settings
        settings.recent = [each for each in settings.recent if each != str(path)]
        settings.save()
        return deleted

    def delete_open(self) -> None:
        path, title = self._model.referee.path, self._model.referee.title
        assert path
        with self.telling():
            restore = Offer(_("Restore"), partial(self._restore, self._delete(path)))
            self._banner.say(_("Deleted: {title}").format(title=title), restore)

    def _restore(self, path: Path) -> None:
        with self.telling():
            self.open(archive.restore(path))

    def save_copy(self) -> None:
        self._save_as(_("Save a copy"), _("Fights"), archive.SUFFIX, self._model.referee.save_copy)

    def save_elsewhere(self) -> None:
        self._save_as(_("Save elsewhere"), _("Fights"), archive.SUFFIX, self._model.save_elsewhere)

    def export_log(self) -> None:
        from tracker.storage.fights.markdown import log_markdown

        kept = self._model.referee
        self.export(
            _("Export the log"),
            "Markdown",
            ".md",
            lambda: log_markdown(kept.title, kept.history).encode(),
        )

    def export_script(self) -> None:
        self.export(
            _("Export as a script"),
            "JSON",
            ".json",
            lambda: script_text(self._model.history).encode(),
        )

    def house_rules(self) -> None:
        from tracker.ui.dialogs.house import HouseDialog

        HouseDialog(self._window, self._model).open()
