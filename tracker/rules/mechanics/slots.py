"""The action lane: where a deed goes, what it overlaps, and what is paid for it."""

from fractions import Fraction
from typing import Literal, assert_never

from tracker.rules.engine import events as ev
from tracker.rules.state.fight import Combatant, Fight
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.tables import CARE_AP
from tracker.rules.state.timeline import Deed, ItemUse, Reloading, Shot, Span, Task
from tracker.rules.state.values import Term, Value


class Slot(Value):
    """Where on the action lane a deed goes."""

    start: int
    end: int
    owed: int
    activity: Term


def start_of(who: Combatant, on_the_move: bool) -> int:
    return who.turn.acted if on_the_move else who.turn.spent


def slot_for(fight: Fight, who: Combatant, ap: int, on_the_move: bool) -> Slot:
    turn, start = who.turn, start_of(who, on_the_move)
    if who.declaration.careful and start < turn.moved:
        ap += CARE_AP
    room = max(0, who.allowance(turn) - start)
    if ap and not room:
        raise Refusal("not_enough_ap", "beside" if turn.acted < who.allowance(turn) else "action")
    paid = min(ap, room)
    if paid < ap and who.pending:
        raise Refusal("already_pending", name=who.name)
    activity = Term("activity", 0)
    if who.mode.hampers_all_round and fight.house.crawl_penalty == "round":
        activity = Term("activity", who.mode.penalty, who.declaration.mode)
    elif beside := turn.worst_overlap(start, start + paid):
        cause = "posture" if beside.kind == "posture" else beside.what
        activity = Term("activity", beside.penalty, cause)
    return Slot(start, start + paid, ap - paid, activity)


def deed_span(deed: Deed, start: Fraction, end: Fraction) -> Span:
    penalty = deed.activity.value
    match deed:
        case Shot():
            kind: Literal["strike", "shot"] = "strike" if deed.weapon.melee else "shot"
            return Span(kind, start, end, deed.weapon.name, penalty)
        case Task():
            felt = 0 if deed.dc is None else penalty
            return Span("action" if deed.listed else "custom", start, end, deed.what, felt)
        case Reloading():
            return Span("reload", start, end)
        case ItemUse():
            return Span("item", start, end, deed.item.name)
        case _:
            assert_never(deed)


def payment(who: Combatant, deed: Deed, slot: Slot, continued: bool = False) -> ev.Acted:
    span = deed_span(deed, Fraction(slot.start), Fraction(slot.end))
    return ev.Acted(who.id, deed, span, slot.owed, continued)


def moving_now(who: Combatant) -> bool:
    """Whether an action on the move would go beside a move already made."""
    return who.turn.set_off and who.turn.acted < who.turn.moved
