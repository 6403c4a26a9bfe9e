"""Putting a condition on someone, or ending one."""

from tracker.rules.engine import steps
from tracker.rules.state.fight import Combatant
from tracker.rules.state.values import MAX_AP
from tracker.text.language import _
from tracker.text.names import listed
from tracker.text.status import condition_text
from tracker.ui.kit.fields import NameField, NumberField
from tracker.ui.kit.widgets import Choice, button, row, tick_box
from tracker.ui.submitter import Submitter
from tracker.ui.turn.prompts import Prompt, names_of


class ConditionPrompt(Prompt):
    def __init__(self, submitter: Submitter, these: list[Combatant]) -> None:
        super().__init__(submitter)
        fight = submitter.model.fight
        self._names = names_of(these)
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
            bearers = names_of(
                [who for who in these if any(c.name == name for c in who.conditions)]
            )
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
