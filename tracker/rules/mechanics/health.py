"""Losing and regaining HP."""

from typing import Literal

from tracker.rules.engine import events as ev
from tracker.rules.engine import steps
from tracker.rules.engine.draft import Draft
from tracker.rules.state.fight import Combatant
from tracker.rules.state.values import MAX_NUMBER


def hurt(
    draft: Draft, who: Combatant, amount: int, cause: Literal["attack", "fall", "gm", "condition"]
) -> None:
    before = draft.now(who)
    # HP stop at the limit of a number, past which a sheet could not be saved.
    draft.emit(ev.Hurt(who.id, min(amount, before.hp + MAX_NUMBER), cause))
    notice_if_down(draft, before)


def notice_if_down(draft: Draft, before: Combatant) -> None:
    who = draft.now(before)
    if who.down and not before.down:
        draft.emit(ev.WentDown(who.id))
        if who.pending:
            draft.emit(ev.Dropped(who.id, who.pending.deed))


def heal(draft: Draft, who: Combatant, amount: int) -> None:
    who = draft.now(who)
    draft.emit(ev.Healed(who.id, max(0, min(amount, who.full_hp - who.hp))))


def change_hp(draft: Draft, step: steps.Damage | steps.Heal) -> None:
    these, amount = draft.all_named(step.who), step.amount
    if isinstance(amount, str):
        amount = max(0, draft.roll_openly(amount))
    for who in these:
        if isinstance(step, steps.Damage):
            hurt(draft, who, amount, "gm")
        else:
            heal(draft, who, amount)


def health_word(who: Combatant) -> str:
    if who.down:
        return "down"
    if who.hp >= who.full_hp:
        return "unhurt"
    if who.hp * 4 <= who.full_hp:
        return "near_death"
    return "badly_wounded" if who.hp * 2 <= who.full_hp else "wounded"
