"""The commands of a turn."""

from collections.abc import Callable
from typing import Literal

from tracker.rules.engine import steps
from tracker.rules.engine.draft import Draft
from tracker.rules.state.fight import Combatant, Declaration
from tracker.rules.state.tables import MODES, Side
from tracker.text.language import _
from tracker.text.names import MODE_WORDS, mode_name
from tracker.text.numbers import dotted
from tracker.ui.kit.notices import Banner
from tracker.ui.order.view import OrderView
from tracker.ui.submitter import Submitter
from tracker.ui.turn import prompts
from tracker.ui.turn.panel import TurnPanel


class TurnCommands:
    def __init__(
        self, submitter: Submitter, order: OrderView, panel: TurnPanel, banner: Banner
    ) -> None:
        self._submitter, self._model = submitter, submitter.model
        self._order, self._panel, self._banner = order, panel, banner
        self.passing = False  # each declaration moves on to the next row

    def _forms(self) -> bool:
        """Bring the active combatant's forms forward, or say why they cannot act."""
        self._panel.close_prompt()
        if self._panel.attack_form.ambusher:
            self._panel.spring(None)
        self._panel.window().activateWindow()
        with self._submitter.reading(self._panel.move_form.metres):
            Draft(self._model.fight).actor()
            return True
        return False

    def move(self) -> None:
        if self._forms():
            self._panel.move_form.metres.begin()

    def attack(self) -> None:
        these = self._submitter.selected()
        if len(these) == 1 and these[0] in self._model.ambushers():
            self.spring()
        elif self._forms():
            self._panel.attack_form.begin()

    def actions(self) -> None:
        self._panel.move_form.check_sent()
        if self._forms():
            self._panel.action_grid.tiles[0].setFocus()

    def custom_action(self) -> None:
        self._panel.move_form.check_sent()
        if self._forms():
            self._panel.ask(
                prompts.ActionPrompt(
                    self._submitter, self._panel.action_grid.on_the_move.isChecked()
                )
            )

    def _likeliest(self, candidates: list[Combatant]) -> Combatant | None:
        selected = self._submitter.selected()
        return next((who for who in (*selected, *candidates) if who in candidates), None)

    def cancel(self) -> None:
        who = self._likeliest([each for each in self._submitter.selected() if each.pending])
        self._order.enter(steps.Cancel(who.name if who else None))

    def step_in(self) -> None:
        if who := self._likeliest(self._model.delayers()):
            self._order.enter(steps.StepIn(who.name))
        else:
            self._order.remark(_("Nobody is delaying."))

    def spring(self) -> None:
        if who := self._likeliest(self._model.ambushers()):
            self._panel.close_prompt()
            self._panel.window().activateWindow()
            self._panel.spring(who.id)
            self._panel.attack_form.begin()
        else:
            self._order.remark(_("Nobody else is lying in ambush with AP to spend."))

    def amount(self, kind: Literal["damage", "heal", "ap"]) -> None:
        self._panel.ask(prompts.AmountPrompt(self._submitter, kind))

    def condition(self) -> None:
        self._panel.ask(prompts.ConditionPrompt(self._submitter))

    def initiative(self) -> None:
        self._panel.ask(prompts.InitiativePrompt(self._submitter))

    def roll(self) -> None:
        self._panel.ask(prompts.RollPrompt(self._submitter))

    def toggle_real_dice(self, side: Side) -> None:
        settings = self._model.settings
        settings.real_dice = sorted(set(settings.real_dice) ^ {side})
        settings.save()

    def declare(self, mode: str) -> None:
        self._order.declare_mode(mode, self._submitter.selected())
        if self.passing and self._submitter.bubble.isHidden():
            self.pass_on()

    def amend(self, change: Callable[[Combatant], Declaration]) -> None:
        self._order.declare([(who, change(who)) for who in self._submitter.selected()])

    def begin_pass(self) -> None:
        self.passing = True
        keys = dotted(*(f"{MODE_WORDS[mode].key} {mode_name(mode)}" for mode in MODES))
        self._banner.say(
            _("Declarations, row by row: {keys}. Enter keeps a mode, and Esc ends.").format(
                keys=keys
            )
        )
        self._order.setFocus()
        self._pass_from(0)

    def pass_on(self) -> None:
        self._pass_from(self._order.currentIndex().row() + 1)

    def _pass_from(self, place: int) -> None:
        fight = self._model.fight
        free = [
            who for who in list(fight.in_order())[place:] if not who.down and not fight.locked(who)
        ]
        if free:
            self._order.select(free[0].id)
        else:
            self.end_pass()

    def end_pass(self) -> None:
        if self.passing:
            self.passing = False
            self._banner.hide()
            self._order.select(self._model.fight.active_id)
