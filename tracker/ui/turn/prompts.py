"""Short questions, asked in the turn panel in place of a dialog."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.referee.referee import roll_die
from tracker.rules.engine import steps
from tracker.rules.queries.preview import Sketch, sketch
from tracker.rules.state.dice import Ask, Thrown, Total
from tracker.rules.state.fight import Combatant
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.tables import ACTIONS
from tracker.rules.state.values import MAX_AP
from tracker.text.language import _
from tracker.text.names import action_name, listed
from tracker.text.odds import ask_words
from tracker.text.status import condition_text
from tracker.ui.kit.fields import BadEntry, DiceField, NameField, NumberField
from tracker.ui.kit.initiative import InitiativeEntry
from tracker.ui.kit.theme import DARK
from tracker.ui.kit.widgets import Choice, Part, button, column, label, note, row, tick_box
from tracker.ui.submitter import Submitter
from tracker.ui.turn.form import Form


class Prompt(Form):
    dismissed = Signal()

    def lay_out(self, title: str, about: str, *parts: Part, first: QWidget) -> None:
        self.first = first
        self.title = label(title, 17, DARK.amber, bold=True, wrap=True)
        self.ok = button(f"{_('Done')}   Enter", self.send, "primary")
        back = button(f"{_('Cancel')}   Esc", self.dismissed.emit)
        top = (self.title, label(about, 14, wrap=True)) if about else (self.title,)
        layout = column(*top, *parts, row(back, self.ok), None, spacing=8)
        layout.setContentsMargins(0, 10, 0, 0)
        self.setLayout(layout)


def _names(these: list[Combatant]) -> tuple[str, ...]:
    return tuple(who.name for who in these)


class DicePrompt(Prompt):
    def __init__(
        self, submitter: Submitter, ask: Ask, answer: Callable[[list[Thrown]], None]
    ) -> None:
        super().__init__(submitter)
        self.ask, self._answer = ask, answer
        names = submitter.model.fight.names
        purpose, entry = ask_words(ask, names)
        self.total = NumberField(entry, ask.dice.least, ask.dice.most, hint=entry)
        empty = note(_("Leave it empty, and the program rolls this one."))
        self.lay_out(names.get(ask.who or 0, ""), purpose, self.total, empty, first=self.total)

    def send(self) -> None:
        with self.submitter.reading(self.total):
            total, dice = self.total.value(), self.ask.dice
            if total is None:
                self._answer([roll_die(sides) for _sign, sides in dice.each()])
            elif len(list(dice.each())) == 1 and dice.groups[0][0] > 0:
                self._answer([total - dice.bonus])
            else:
                self._answer([Total(total)])


class AmountPrompt(Prompt):
    def __init__(self, submitter: Submitter, kind: Literal["damage", "heal", "ap"]) -> None:
        super().__init__(submitter)
        self._kind, self._names = kind, _names(submitter.selected())
        title, about = {
            "damage": (_("Deal damage"), _("HP lost. Absorption does not count.")),
            "heal": (_("Heal"), _("HP regained, up to the maximum.")),
            "ap": (_("Give or take AP"), _("The AP that are to be left in this round.")),
        }[kind]
        self.amount = NumberField(title, 0, MAX_AP) if kind == "ap" else NumberField(title, 0)
        self.lay_out(title, listed(list(self._names)), self.amount, note(about), first=self.amount)

    def send(self) -> None:
        with self.submitter.reading(self.amount):
            amount = self.amount.required()
            if self._kind == "ap":
                step = steps.together([steps.Set(who=name, ap_left=amount) for name in self._names])
            else:
                step = (steps.Damage if self._kind == "damage" else steps.Heal)(self._names, amount)
            self.submitter.enter(step, self.amount)


class RollPrompt(Prompt):
    def __init__(self, submitter: Submitter) -> None:
        super().__init__(submitter)
        self.dice = DiceField(_("Dice"), _("2d6+1"))
        about = note(_("The result goes into the log, which the players do not see."))
        self.lay_out(_("Roll dice"), "", self.dice, about, first=self.dice)

    def send(self) -> None:
        with self.submitter.reading(self.dice):
            self.submitter.enter(steps.Roll(str(self.dice.required())), self.dice)


class InitiativePrompt(Prompt):
    def __init__(self, submitter: Submitter) -> None:
        super().__init__(submitter)
        self._names = _names(submitter.selected())
        self.entry = InitiativeEntry(_("12, or 1d20+2"))
        parts = self.entry.field, self.entry.together
        self.lay_out(_("Initiative"), listed(list(self._names)), *parts, first=self.entry.field)

    def send(self) -> None:
        with self.submitter.reading(self.entry.field):
            values = self.entry.values(len(self._names)) or self.entry.refuse()
            pairs = zip(self._names, values, strict=True)
            step = steps.together([steps.Set(who=name, initiative=value) for name, value in pairs])
            self.submitter.enter(step, self.entry.field)


class ActionPrompt(Prompt):
    """Any action with a name and a cost, or a listed one that calls for a skill roll."""

    def __init__(self, submitter: Submitter, on_the_move: bool) -> None:
        super().__init__(submitter)
        self.name = NameField(_("Action"), _("Name the action…"))
        self.ap = NumberField(_("AP"), 0, MAX_AP, caption=_("AP"))
        options = {None: _("…or pick a listed one")} | {key: action_name(key) for key in ACTIONS}
        self.listed = Choice(_("Listed action"), options, least=8)
        self.on_the_move = tick_box(_("On the move"), on_the_move)
        self.skill = NumberField(_("Skill"), caption=_("Skill"))
        self.dc = NumberField(_("DC"), caption=_("DC"))
        self.modifier = NumberField(_("Modifier"), caption=_("Modifier"))
        self.reason = NameField(_("What the modifier is for"), _("cover, light…"))
        self.ap.setFixedWidth(90)
        self.lay_out(
            _("Another action"),
            "",
            row(self.name, self.ap),
            self.listed,
            self.on_the_move,
            note(_("For a skill roll, enter the skill and the DC.")),
            row(self.skill, self.dc),
            row(self.modifier, self.reason),
            first=self.name,
        )
        for signal in (self.name.textEdited, self.ap.textEdited, self.listed.activated):
            signal.connect(self.edited)
        self.on_the_move.toggled.connect(self.edited)

    def _step(self) -> steps.Act:
        action, skill = self.listed.value, self.skill.value()
        return steps.Act(
            action,
            None if action else self.name.required(),
            self.ap.value() if action else self.ap.required(),
            self.on_the_move.isChecked(),
            skill,
            self.dc.value() if skill is None else self.dc.required(),
            self.modifier.value() or 0,
            self.reason.value(),
        )

    def preview(self) -> Sketch | None:
        try:
            return sketch(self.submitter.model.fight, self._step())
        except (BadEntry, Refusal):
            return None

    def send(self) -> None:
        with self.submitter.reading(self.ok):
            self.submitter.enter(self._step(), self.ok)


class ConditionPrompt(Prompt):
    def __init__(self, submitter: Submitter) -> None:
        super().__init__(submitter)
        fight, these = submitter.model.fight, submitter.selected()
        self._names = _names(these)
        self.name = NameField(_("Condition"), _("stunned, bleeding…"))
        self.rolls = NumberField(_("Modifier to rolls"), caption=_("Rolls"))
        self.ac = NumberField(_("Modifier to AC"), caption=_("AC"))
        self.ap = NumberField(_("Modifier to AP"), -MAX_AP, MAX_AP, caption=_("AP"))
        edges = {
            None: _("Until removed"),
            "start": _("Until the start of a turn"),
            "end": _("Until the end of a turn"),
        }
        self.edge = Choice(_("Duration"), edges, least=8)
        clocks = {None: _("Their own")} | {who.name: who.name for who in fight.in_order()}
        self.clock = Choice(_("Whose turn"), clocks, least=8)
        self.turns = NumberField(_("Turns"), 1, caption=_("Turns"), hint="1")
        self.public = tick_box(_("The players see it"))
        self.edge.currentIndexChanged.connect(self._show_duration)
        self._show_duration()
        held = {each.name: each for who in these for each in who.conditions}
        self.removers = {
            name: button(
                _("End: {name}").format(name=name[:30]), hint=condition_text(each, fight.names)
            )
            for name, each in held.items()
        }
        for name, remover in self.removers.items():
            bearers = _names([who for who in these if any(c.name == name for c in who.conditions)])
            step = steps.EndCondition(bearers, name)
            remover.clicked.connect(lambda _on=False, step=step: submitter.enter(step, self.name))
        self.lay_out(
            _("Condition"),
            listed(list(self._names)),
            self.name,
            row(self.rolls, self.ac, self.ap),
            self.edge,
            row(self.clock, self.turns),
            self.public,
            *self.removers.values(),
            first=self.name,
        )

    def _show_duration(self) -> None:
        self.clock.setEnabled(self.edge.value is not None)
        self.turns.setEnabled(self.edge.value is not None)

    def send(self) -> None:
        with self.submitter.reading(self.name):
            until = None
            if self.edge.value:
                until = steps.Until(self.edge.value, self.clock.value, self.turns.value() or 1)
            rolls, ac, ap = (field.value() or 0 for field in (self.rolls, self.ac, self.ap))
            name, public = self.name.required(), self.public.isChecked()
            self.submitter.enter(
                steps.AddCondition(self._names, name, rolls, ac, ap, public, until), self.name
            )
