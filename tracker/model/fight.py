"""The open fight."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.referee.history import History
from tracker.referee.referee import Referee, open_fight, roll_die
from tracker.rules.engine import events as ev
from tracker.rules.engine import steps
from tracker.rules.queries.preview import Sketch
from tracker.rules.resolve import Entry
from tracker.rules.state.dice import Ask, Roller
from tracker.rules.state.fight import Combatant, Fight
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.timeline import Shot
from tracker.storage.fights import archive
from tracker.storage.fights.records import Contents
from tracker.storage.fights.script import Script
from tracker.storage.files import FileError
from tracker.storage.maps.pictures import copy_pictures
from tracker.storage.settings import Settings
from tracker.text.language import _

_RECENT_KEPT = 10
_RETRY_MS = 3000


class FightModel(QObject):
    changed = Signal()
    opened = Signal()  # another fight, or another title
    sketched = Signal()
    saving_changed = Signal()
    _sync_failed = Signal()  # from the syncing thread

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.referee = Referee()
        self.sketch: Sketch | None = None
        self.last_shots: dict[int, Shot] = {}
        self.last_distances: dict[tuple[int, int], int | None] = {}  # by attacker and target
        self._trouble = ""
        self._warned_of_loss = False
        self._retry = QTimer(self, interval=_RETRY_MS)
        self._retry.timeout.connect(self.catch_up)
        self._sync_failed.connect(self._check_saving)

    @property
    def fight(self) -> Fight:
        return self.referee.history.fight

    @property
    def history(self) -> History:
        return self.referee.history

    @property
    def is_open(self) -> bool:
        return self.referee.path is not None

    def ambushers(self) -> list[Combatant]:
        """Those who could spring an ambush now."""
        lying = (who for who in self.fight.in_order() if who.in_ambush and not who.down)
        return [who for who in lying if who.id != self.fight.active_id and who.ap_left(who.turn)]

    def delayers(self) -> list[Combatant]:
        return [who for who in self.fight.in_order() if who.turn.delayed and not who.down]

    def play(self, step: steps.ScriptStep) -> None:
        """Written first, and then shown. Raises Refusal or DiceNeeded."""
        self.referee.play(step, self._roller_for)
        self._remember_shots(
            self.history.entries[self.history.position - 1 : self.history.position]
        )
        self._announce()

    def rewind(self, position: int) -> None:
        self.referee.seek(position)
        self._announce()

    def show_sketch(self, sketch: Sketch | None) -> None:
        if sketch != self.sketch:
            self.sketch = sketch
            self.sketched.emit()

    def _roller_for(self, ask: Ask) -> Roller | None:
        real = (
            ask.who is not None and self.fight.combatants[ask.who].side in self.settings.real_dice
        )
        return None if real else roll_die

    def _remember_shots(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            for event in entry.events:
                if isinstance(event, ev.Acted) and isinstance(event.deed, Shot):
                    self.last_shots[event.who] = event.deed
                    self.last_distances[event.who, event.deed.target] = event.deed.distance

    def _announce(self) -> None:
        self.sketch, self._warned_of_loss = None, False
        self._check_saving()
        self.changed.emit()

    def catch_up(self) -> None:
        self.referee.catch_up()
        self._check_saving()

    def _check_saving(self) -> None:
        if self.referee.trouble != self._trouble:
            self._trouble = self.referee.trouble
            if self._trouble:
                self._retry.start()
            else:
                self._retry.stop()
            self.saving_changed.emit()

    def leave(self) -> None:
        """Raises FileError the first time that leaving the fight would lose steps."""
        self.catch_up()
        if self.referee.trouble and not self._warned_of_loss:
            self._warned_of_loss = True
            text = _("Leaving now would lose the steps not saved. Save elsewhere, or ask again.")
            raise FileError(None, text)

    def open(self, path: Path) -> None:
        if path.resolve() != self.referee.path:
            self.leave()
            self._adopt(open_fight(path))

    def begin(self, title: str, script: Script) -> tuple[int, Refusal] | None:
        """A new fight, in a file of its own. Returns what the script stopped at, if anything."""
        self.leave()
        kept = open_fight(archive.new_path(), Contents())
        kept.rename(title)
        refused = kept.play_script(script, title)
        self._adopt(kept)
        return refused

    def open_copy(self, contents: Contents, original: Path, title: str) -> None:
        self.leave()
        path = archive.new_path()
        kept = open_fight(path, contents)
        kept.rename(title)
        if not kept.trouble:
            copy_pictures(original, path)
        self._adopt(kept)

    def save_elsewhere(self, path: Path) -> None:
        self.referee.save_copy(path)
        self._adopt(open_fight(path))

    def rename(self, title: str) -> None:
        self.referee.rename(title)
        self._check_saving()
        self.opened.emit()

    def close(self) -> None:
        self._adopt(Referee())

    def _adopt(self, kept: Referee) -> None:
        self.referee.catch_up()
        self.referee.close()
        self.referee = kept
        self.last_shots, self.last_distances = {}, {}
        self._remember_shots(kept.history.done)
        if kept.journal:
            kept.journal.on_sync_failure = self._sync_failed.emit
            path, recent = str(kept.path), self.settings.recent
            if recent[:1] != [path]:
                self.settings.recent = [path, *(p for p in recent if p != path)][:_RECENT_KEPT]
                self.settings.save()
        self.opened.emit()
        self._announce()
