"""Losing and regaining HP."""

from typing import Literal

from tracker.rules.engine import events as ev
from tracker.rules.engine.draft import Draft
from tracker.rules.state.fight import Combatant


def hurt(draft: Draft, who: Combatant, amount: int, cause: Literal["attack", "fall", "gm"]) -> None:
    before = draft.now(who)
    draft.emit(ev.Hurt(who.id, amount, cause))
    notice_if_down(draft, before)


def notice_if_down(draft: Draft, before: Combatant) -> None:
    who = draft.now(before)
    if who.down and not before.down:
        draft.emit(ev.WentDown(who.id))
        if who.pending:
            draft.emit(ev.Dropped(who.id, who.pending.deed))


def heal(draft: Draft, who: Combatant, amount: int) -> None:
    draft.emit(ev.Healed(who.id, max(0, min(amount, who.full_hp - who.hp))))


def health_word(who: Combatant) -> str:
    if who.down:
        return "down"
    if who.hp >= who.full_hp:
        return "unhurt"
    return "near_death" if who.hp * 2 <= who.full_hp else "wounded"
