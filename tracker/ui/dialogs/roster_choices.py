"""The controls that say how a table is to be read."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, cast

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QCompleter, QFrame, QGridLayout, QScrollArea, QWidget

from tracker.storage.rosters.cells import CHOICES, BadCell, clean, read_cell
from tracker.storage.rosters.headers import COLUMNS_OF, column_title, filled_rows
from tracker.storage.rosters.reading import Outcome, Reading
from tracker.storage.rosters.rows import Body
from tracker.storage.rosters.source import ENCODINGS
from tracker.text.language import _
from tracker.text.names import translated
from tracker.text.numbers import dotted
from tracker.ui.kit.drawing import elided
from tracker.ui.kit.fields import Field
from tracker.ui.kit.theme import DARK
from tracker.ui.kit.widgets import (
    Choice,
    column,
    frame,
    heading,
    label,
    literal,
    tick_box,
    tip,
)

_TITLE_WIDTH, _SAMPLE_WIDTH, _PANEL_WIDTH = 120, 84, 410
_GIVEN_IN_A_ROW = 3
_USUAL_SIDE = "enemies"


class _Pick(Choice):
    """The wheel scrolls the panel, and must not change a column on its way."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class TableChoices(QScrollArea):
    """What the table holds, its encoding or sheets, and which column is which."""

    changed = Signal()
    value_wanted = Signal(str)

    def __init__(self, reading: Reading) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(_PANEL_WIDTH)
        self._reading = reading
        self._shape: object = None
        self._picks: dict[tuple[Body, int], Choice] = {}

    def show_outcome(self, outcome: Outcome) -> None:
        reading = self._reading
        shape = reading.kind, reading.encoding, [body for body, _columns in outcome.parts]
        if shape != self._shape:
            self._shape = shape
            self._build(outcome)
        for body, columns in outcome.parts:
            for at in range(len(body.header)):
                if pick := self._picks.get((body, at)):
                    pick.choose(columns.key(at))

    def _build(self, outcome: Outcome) -> None:
        focus = self.focusWidget()
        focused = focus.accessibleName() if focus and focus.hasFocus() else None
        self._grid, self._picks = QGridLayout(), {}
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnStretch(2, 1)
        self._add_file()
        seen = set()
        for body, _columns in outcome.parts:
            if body.signature not in seen:
                seen.add(body.signature)
                self._add_columns(body)
        if old := self.takeWidget():
            old.deleteLater()  # one of its controls is still signalling
        self._grid.setContentsMargins(0, 0, 8, 0)
        self.setWidget(content := frame(column(self._grid, None)))
        for each in content.findChildren(QWidget):
            if focused and each.accessibleName() == focused:
                each.setFocus()

    def _add_wide(self, widget: QWidget) -> None:
        self._grid.addWidget(widget, self._grid.rowCount(), 0, 1, 3)

    def _add_choice(
        self, name: str, options: Mapping[Any, str], value: object, then: Callable[[Any], None]
    ) -> Choice:
        pick, at = self._pick(name, options, then), self._grid.rowCount()
        pick.choose(value)
        self._grid.addWidget(label(name, ink=DARK.muted), at, 0, 1, 2)
        self._grid.addWidget(pick, at, 2)
        return pick

    def _pick(self, name: str, options: Mapping[Any, str], then: Callable[[Any], None]) -> Choice:
        pick = _Pick(name, options, least=8)
        pick.activated.connect(lambda: self._change(then, pick.value))
        return pick

    def _change(self, then: Callable[[Any], None], value: object) -> None:
        then(value)
        self.changed.emit()

    def _add_file(self) -> None:
        reading = self._reading
        kinds = {"combatants": _("Combatants"), "weapons": _("Weapons")}
        self._add_choice(
            _("The table holds"), kinds, reading.kind, partial(setattr, reading, "chosen_kind")
        )
        if reading.source.encoded:
            encodings = {"": _("automatic")} | ENCODINGS
            self._add_choice(_("Encoding"), encodings, reading.encoding, reading.decode)
        keys = {"": _("choose a column")} | {key: column_title(key) for key in reading.givable()}
        wanted = self._add_choice(_("One value for all"), keys, "", lambda key: None)
        # Not as the arrows pass over it: each stop would add a field.
        wanted.installEventFilter(_OpensOnArrows(wanted))
        wanted.activated.connect(lambda: self.value_wanted.emit(wanted.value))
        wanted.activated.connect(lambda: wanted.choose(""))
        if len(reading.bodies) > 1:
            self._add_wide(heading(_("Sheets")))
            chosen = reading.chosen()
            for body in reading.bodies:
                name = body.table.sheet
                tick = tick_box(literal(name), body in chosen)
                tick.toggled.connect(
                    partial(self._change, partial(reading.sheets.__setitem__, name))
                )
                self._add_wide(tick)

    def _add_columns(self, body: Body) -> None:
        reading = self._reading
        sheet = body.table.sheet if len(reading.bodies) > 1 else ""
        self._add_wide(heading(elided(dotted(_("Columns"), sheet), 11, _PANEL_WIDTH - 120)))
        rows = {at: _("row {n}").format(n=at + 1) for at in filled_rows(body.table)}
        move = partial(reading.move_header, body)
        self._add_choice(_("Headers"), {-1: _("no headers")} | rows, body.header_at, move)
        keys = {"": _("— leave out —")} | {k: column_title(k) for k in COLUMNS_OF[reading.kind]}
        for at, title in enumerate(body.header):
            cells = [clean(cell)[:60] for cell in body.cells(at)[:5]]
            if title or cells:
                line = self._grid.rowCount()
                name = label(elided(body.title(at), 13, _TITLE_WIDTH))
                sample = label(elided(", ".join(cells), 12, _SAMPLE_WIDTH), 12, DARK.muted)
                pick = self._pick(body.title(at), keys, partial(reading.say, body, at))
                pick.installEventFilter(_OpensOnArrows(pick))
                self._picks[body, at] = pick
                for place, widget in enumerate((name, sample, pick)):
                    widget.setToolTip(tip("\n".join((body.title(at), *cells))))
                    self._grid.addWidget(widget, line, place)


class _OpensOnArrows(QObject):
    """For a list whose entries must not be tried one by one."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        arrows = Qt.Key.Key_Up, Qt.Key.Key_Down
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(watched, Choice) and cast(QKeyEvent, event).key() in arrows:
            watched.showPopup()
            return True
        return False


class GivenValues(QWidget):
    """A field for each column that is missing."""

    changed = Signal()

    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self._reading = reading
        self.fields: dict[str, Field | Choice] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.addWidget(label(_("For every row:"), ink=DARK.muted), 0, 0)
        self._grid.setColumnStretch(_GIVEN_IN_A_ROW + 1, 1)
        self._asked: dict[str, None] = {}

    def ask(self, key: str) -> None:
        self._asked[key] = None

    def show_outcome(self, outcome: Outcome) -> None:
        reading = self._reading
        distrusted = ["range" for _body, each in outcome.parts if "range" in each.distrusted]
        self._asked |= dict.fromkeys([*outcome.missing, *distrusted, *reading.given])
        # Unasked, guns would come in as clubs, and a party as enemies.
        self.ask("range" if reading.kind == "weapons" else "side")
        shown = [
            key
            for key in self._asked
            if key in reading.givable() and any(key not in each.at for _body, each in outcome.parts)
        ]
        for key in shown:
            if key not in self.fields:
                self.fields[key] = self._sides() if key == "side" else self._field(key)
        for key, field in self.fields.items():
            self._grid.removeWidget(field)
            if key in shown:
                line, place = divmod(shown.index(key), _GIVEN_IN_A_ROW)
                self._grid.addWidget(field, line, place + 1)
            field.setVisible(key in shown)
            text = reading.given.get(key, "")
            if isinstance(field, Choice):
                with suppress(BadCell):
                    field.choose(read_cell(key, text or _USUAL_SIDE))
            elif field.text() != text:
                field.setText(text)
        self.setVisible(bool(shown))

    def _sides(self) -> Choice:
        pick = Choice(column_title("side"), translated(CHOICES["side"]))
        pick.activated.connect(lambda: self._give("side", pick.value * (pick.value != _USUAL_SIDE)))
        return pick

    def _field(self, key: str) -> Field:
        field = Field(column_title(key), caption=column_title(key))
        field.setFixedWidth(field.minimumWidth() + (60 if key in CHOICES else 14))
        if key in CHOICES:
            words = [_(name) for name in CHOICES[key].values()]
            completer = QCompleter(words, field)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
            field.setCompleter(completer)
            field.setToolTip(tip(", ".join(words)))
        field.textChanged.connect(partial(self._give, key))
        return field

    def _give(self, key: str, text: str) -> None:
        if text != self._reading.given.get(key, ""):
            self._reading.given[key] = text
            self.changed.emit()
