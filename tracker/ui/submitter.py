"""The way from any control to the model: refusals go beside it, and dice are asked for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace
from PySide6.QtCore import QObject, QRect, Signal
from PySide6.QtWidgets import QWidget

from tracker.model.fight import FightModel
from tracker.rules.engine import steps
from tracker.rules.state.dice import Ask, DiceNeeded, Thrown
from tracker.rules.state.fight import Combatant
from tracker.rules.state.refusal import Refusal
from tracker.text.language import _
from tracker.text.refusals import refusal_text
from tracker.ui.kit.fields import BadEntry
from tracker.ui.kit.notices import Bubble, Offer


class Submitter(QObject):
    dice_needed = Signal(Ask, object)  # and what to call with the faces
    entered = Signal()

    def __init__(self, model: FightModel, window: QWidget) -> None:
        super().__init__(window)
        self.model = model
        self.bubble = Bubble(window)
        self.selected: Callable[[], list[Combatant]] = list
        self.awaiting: QWidget | None = None  # the field that real dice are to be typed into
        model.changed.connect(self.bubble.hide)

    def is_free(self) -> bool:
        """If not, it says why: another step would throw away the dice entered so far."""
        if self.awaiting:
            self.awaiting.setFocus()
            self.bubble.point_at(self.awaiting, _("Finish this roll first, or drop it with Esc."))
        return self.awaiting is None

    def enter(
        self,
        step: steps.ScriptStep,
        beside: QWidget,
        part: QRect | None = None,
        then: Callable[[], object] | None = None,
    ) -> None:
        """`then` follows once the step is whole, which real dice may put off."""
        if self.is_free():
            self._play(step, beside, part, then)

    def _play(
        self,
        step: steps.ScriptStep,
        beside: QWidget,
        part: QRect | None,
        then: Callable[[], object] | None,
    ) -> None:
        try:
            self.model.play(step)
        except Refusal as refusal:
            offer = None
            if refusal.code == "declaration_locked":
                forced = _forced(step)
                offer = Offer(
                    f"{_('Overrule')}   Enter", lambda: self.enter(forced, beside, part, then)
                )
            self.bubble.point_at(beside, refusal_text(refusal), offer, part)
        except DiceNeeded as need:
            thrown = need.thrown

            def answer(faces: list[Thrown]) -> None:
                self._play(replace(step, dice=(*thrown, *faces)), beside, part, then)

            self.dice_needed.emit(need.ask, answer)
        else:
            self.entered.emit()
            if then:
                then()

    @contextmanager
    def reading(self, beside: QWidget) -> Iterator[None]:
        """Around code that reads a form: what is wrong with it appears in place."""
        try:
            yield
        except BadEntry as bad:
            bad.field.setFocus()
            self.bubble.point_at(bad.field, str(bad))
        except Refusal as refusal:
            self.bubble.point_at(beside, refusal_text(refusal))


def _forced(step: steps.ScriptStep) -> steps.ScriptStep:
    if isinstance(step, steps.Group):
        return replace(step, steps=tuple(map(_forced, step.steps)))
    return replace(step, force=True) if isinstance(step, steps.Declare) else step


def complaint(error: BadEntry | Refusal) -> str:
    return refusal_text(error) if isinstance(error, Refusal) else str(error)
