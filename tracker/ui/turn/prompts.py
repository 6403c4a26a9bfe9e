"""Short questions, asked in the turn panel in place of a dialog."""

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


def names_of(these: list[Combatant]) -> tuple[str, ...]:
    return tuple(who.name for who in these)


class DicePrompt(Prompt):
    def __init__(self, submitter: Submitter, ask: Ask) -> None:
        super().__init__(submitter)
        self.ask = ask
        names = submitter.model.fight.names
        purpose, entry = ask_words(ask, names)
        self.total = NumberField(entry, ask.dice.least, ask.dice.most, hint=entry)
        self.total.spares_keys = True
        empty = note(_("Leave it empty, and the program rolls this one."))
        self.lay_out(names.get(ask.who or 0, ""), purpose, self.total, empty, first=self.total)

    def _faces(self) -> list[Thrown]:
        total, dice = self.total.value(), self.ask.dice
        if total is None:
            return [roll_die(sides) for _sign, sides in dice.each()]
        if len(list(dice.each())) == 1 and dice.groups[0][0] > 0:
            return [total - dice.bonus]
        return [Total(total)]

    def send(self) -> None:
        with self.submitter.reading(self.total):
            self.submitter.throw(self._faces())


class _HpPrompt(Prompt):
    step: type[steps.Damage | steps.Heal]

    def __init__(self, submitter: Submitter, these: list[Combatant]) -> None:
        super().__init__(submitter)
        self._names, (title, about) = names_of(these), self.words()
        self.amount = DiceField(title, _("12, 5+3 or 2d6+1"))
        self.lay_out(title, listed(list(self._names)), self.amount, note(about), first=self.amount)

    def words(self) -> tuple[str, str]:
        raise NotImplementedError

    def send(self) -> None:
        with self.submitter.reading(self.amount):
            dice = self.amount.required()
            if dice.most < 0:
                self.amount.refuse(_("0 or more"))
            amount = str(dice) if dice.groups else dice.bonus
            self.submitter.enter(self.step(self._names, amount), self.amount)


class DamagePrompt(_HpPrompt):
    step = steps.Damage

    def words(self) -> tuple[str, str]:
        return _("Deal damage"), _("HP lost. Absorption does not count.")


class HealPrompt(_HpPrompt):
    step = steps.Heal

    def words(self) -> tuple[str, str]:
        return _("Heal"), _("HP regained, up to the maximum.")


class ApPrompt(Prompt):
    def __init__(self, submitter: Submitter, these: list[Combatant]) -> None:
        super().__init__(submitter)
        self._names, title = names_of(these), _("Give or take AP")
        self.amount = NumberField(title, -MAX_AP, MAX_AP)
        about = note(_("The AP that are to be left in this round. With + or −, the change."))
        self.lay_out(title, listed(list(self._names)), self.amount, about, first=self.amount)

    def send(self) -> None:
        with self.submitter.reading(self.amount):
            amount, fight = self.amount.required(), self.submitter.model.fight
            relative = not self.amount.text().strip()[0].isdigit()
            changes: list[steps.Groupable] = []
            for who in filter(None, map(fight.find, self._names)):
                left = amount + who.ap_left(fight.spendable(who)) * relative
                changes.append(steps.Set(who=who.name, ap_left=max(0, left)))
            self.submitter.enter(steps.together(changes), self.amount)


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
    def __init__(self, submitter: Submitter, these: list[Combatant]) -> None:
        super().__init__(submitter)
        self._names = names_of(these)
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
