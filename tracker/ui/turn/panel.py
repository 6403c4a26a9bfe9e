"""The turn panel: who is acting, their AP, and the forms or a prompt."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from tracker.rules.queries.bar import bar_of
from tracker.rules.queries.preview import sketched_for
from tracker.rules.state.fight import Combatant
from tracker.text.bars import ap_left_words, lanes
from tracker.text.language import _
from tracker.text.numbers import dotted
from tracker.ui.kit.drawing import RIGHT, draw_lanes, draw_text, smooth, text_width, wrapped
from tracker.ui.kit.fields import Field
from tracker.ui.kit.theme import DARK
from tracker.ui.kit.widgets import column, frame, tip
from tracker.ui.submitter import Submitter
from tracker.ui.turn.action_grid import ActionGrid
from tracker.ui.turn.attack_form import AttackForm
from tracker.ui.turn.dice_prompt import DicePrompt
from tracker.ui.turn.form import Form, Readout
from tracker.ui.turn.move_form import MoveForm
from tracker.ui.turn.prompts import Prompt

_WIDTH = 392
_NOTES_WIDTH = _WIDTH - 40


class _Actor(QWidget):
    def __init__(self, submitter: Submitter, who: Callable[[], Combatant | None]) -> None:
        super().__init__()
        self._model, self._who = submitter.model, who
        self.setFixedHeight(71)
        submitter.model.sketched.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        who = self._who()
        title = QRectF(0, 0, self.width(), 28)
        with QPainter(self) as painter:
            if who is None:
                draw_text(painter, title, _("Nobody can act"), 20, DARK.muted, bold=True)
                return
            dashed = sketched_for(who, self._model.sketch)
            bar = lanes(bar_of(who, self._model.fight.spendable(who), dashed))
            left = _("Down") if who.down else ap_left_words(bar)
            draw_text(smooth(painter), title, left, 15, DARK.amber, RIGHT, bold=True)
            title.adjust(0, 0, -text_width(left, 15, True) - 10, 0)
            draw_text(painter, title, who.name, 22, DARK.text, bold=True)
            draw_lanes(painter, QRectF(0, 31, self.width() + 2, 40), bar, DARK, label=14)


class TurnPanel(QFrame):
    dismissed = Signal()

    def __init__(self, submitter: Submitter, run: Callable[[str], None]) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setFixedWidth(_WIDTH)
        self._submitter = submitter
        self.prompt: Prompt | None = None
        self._typed_for: object = None
        self._picked_for: object = None
        self.move_form = MoveForm(submitter)
        self.attack_form = AttackForm(submitter, self.move_form)
        self.action_grid = ActionGrid(submitter, self.check_sent, run)
        self._actor = _Actor(submitter, self.attack_form.attacker)
        self.notes = Readout(1)
        parts = self.move_form, None, self.attack_form, None, self.action_grid
        self._forms = frame(column(*parts, spacing=3))
        self._forms.setMaximumHeight(700)
        self._body = column(self._actor, self.notes, self._forms, None, spacing=6)
        self._body.setContentsMargins(14, 8, 14, 10)
        self._body.setStretch(2, 100)
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setWidget(frame(self._body))
        self.scroller.viewport().setAutoFillBackground(False)
        self.setLayout(column(self.scroller))
        submitter.model.changed.connect(self._follow)
        submitter.model.roll_changed.connect(self.follow_roll)
        submitter.roll_in_the_way.connect(self._point_at_roll)
        submitter.entered.connect(self._tell_of_fall)
        self.attack_form.aimed.connect(self._follow_aim)
        self.reset()

    def _situation(self) -> object:
        model = self._submitter.model
        who = model.fight.active
        gear = who and (who.weapons, who.in_hand)
        acting = who and (who.id, who.turn, who.posture, who.down, who.at, who.pending, gear)
        return model.referee, acting, not model.fight.map

    def _attack_to_come(self) -> object:
        model = self._submitter.model
        who = model.fight.active
        made = who and sum(span.kind in ("shot", "strike") for span in who.turn.spans)
        return (
            model.referee,
            model.fight.round,
            model.fight.active_id,
            made,
            self.attack_form.ambusher,
        )

    def _follow(self) -> None:
        """Any step but the active combatant's own keeps what is typed."""
        referee = self._submitter.model.referee
        if referee.roll and isinstance(self.prompt, DicePrompt):
            self._actor.update()
        elif self.attack_form.ambusher or self._situation() != self._typed_for:
            picks, same = self.attack_form.picks(), self._attack_to_come() == self._picked_for
            self.reset()
            if same:
                self.attack_form.pick_again(*picks)
        else:
            self.close_prompt()
            self.attack_form.follow()
            self.move_form.follow()
            self._show_actor()

    def _follow_aim(self) -> None:
        self.action_grid.follow_weapon(self.attack_form.chosen_weapon())

    def _tell_of_fall(self) -> None:
        if self._submitter.model.referee.held_back:
            text = _(
                "The move went wrong, and the attack was not rolled. A, then Enter, still makes it."
            )
            self._submitter.bubble.point_at(self.move_form.metres, text)

    def _show_actor(self) -> None:
        who = self.attack_form.attacker()
        notes = dotted(*who.notes.splitlines()) if who else ""
        self.notes.setVisible(bool(notes))
        self.notes.put_lines(
            [(line, "", DARK.purple) for line in wrapped(notes, 12, _NOTES_WIDTH, 3) if line]
        )
        self.notes.setToolTip(tip(who.notes if who else ""))
        self._actor.update()

    def reset(self) -> None:
        self.close_prompt()
        self.spring(None)

    def spring(self, ambusher: int | None) -> None:
        """Hand the attack form to an ambusher, or back to the active combatant."""
        self.attack_form.ambusher = ambusher
        active = self._submitter.model.fight.active
        able = bool(active and not active.down)
        self.move_form.setEnabled(able and not ambusher)
        self.action_grid.setEnabled(able and not ambusher)
        self.attack_form.setEnabled(able or bool(ambusher))
        with self.move_form.refilling(), self.attack_form.refilling():
            self.move_form.reset()
            self.attack_form.reset()
        self.action_grid.reset()
        self._typed_for, self._picked_for = self._situation(), self._attack_to_come()
        self._show_actor()

    def ask(self, prompt: Prompt) -> None:
        self.close_prompt()
        self._submitter.bubble.hide()
        self.prompt = prompt
        prompt.dismissed.connect(self.dismissed)
        self._body.insertWidget(2, prompt, 100)
        prompt.show()
        self.window().activateWindow()
        prompt.first.setFocus()
        self._forms.hide()
        prompt.refresh()

    def follow_roll(self) -> None:
        if roll := self._submitter.model.referee.roll:
            self.ask(DicePrompt(self._submitter, roll.ask))
        elif isinstance(self.prompt, DicePrompt):
            self.close_prompt()

    def _point_at_roll(self, text: str) -> None:
        if self.prompt:
            self.prompt.first.setFocus()
            self._submitter.bubble.point_at(self.prompt.first, text)

    def take_typing_from(self, old: "TurnPanel") -> None:
        """The window is built afresh for another language."""
        for mine, theirs in zip(self._fields(), old._fields(), strict=False):
            if theirs.isModified():
                mine.selectAll()
                mine.insert(theirs.text())

    def _fields(self) -> list[Field]:
        rolling = [self.prompt.total] if isinstance(self.prompt, DicePrompt) else []
        return [*self._forms.findChildren(Field), *rolling]

    def typing(self) -> bool:
        focus = self.window().focusWidget()
        return isinstance(focus, Field) and focus.isModified() and self._forms.isAncestorOf(focus)

    def check_sent(self) -> None:
        """Raises BadEntry if a move or an attack is typed that another step would wipe."""
        self.move_form.check_sent()
        self.attack_form.check_sent()

    def close_prompt(self) -> None:
        if self.prompt:
            prompt, self.prompt = self.prompt, None
            prompt.clearFocus()
            prompt.hide()
            prompt.deleteLater()
            self._forms.show()

    def focus_moved(self, old: QWidget | None, new: QWidget | None) -> None:
        forms: tuple[Form, ...] = self.move_form, self.attack_form
        for form in forms:
            if bool(old and form.isAncestorOf(old)) != bool(new and form.isAncestorOf(new)):
                form.refresh()
