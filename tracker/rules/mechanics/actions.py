"""The action lane: paying for actions and attacks, in this turn or over several."""

from fractions import Fraction
from typing import Literal

from tracker.rules.engine import events as ev
from tracker.rules.engine import steps
from tracker.rules.engine.draft import Draft
from tracker.rules.mechanics.movement import lock
from tracker.rules.mechanics.rolls import roll_attack, roll_skill
from tracker.rules.state.dice import Ask, parse_dice
from tracker.rules.state.fight import Combatant, Fight
from tracker.rules.state.grid import distance
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.sheet import Weapon
from tracker.rules.state.tables import ACTIONS, CARE_AP, Action
from tracker.rules.state.timeline import Deed, Shot, Span, Task
from tracker.rules.state.values import Cell, Term, Value


class Slot(Value):
    """Where on the action lane a deed goes."""

    start: int
    end: int
    owed: int
    activity: Term


def _start(who: Combatant, on_the_move: bool) -> int:
    return who.turn.acted if on_the_move else who.turn.spent


def _slot(fight: Fight, who: Combatant, ap: int, on_the_move: bool) -> Slot:
    turn, start = who.turn, _start(who, on_the_move)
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
    if isinstance(deed, Shot):
        kind: Literal["strike", "shot"] = "strike" if deed.weapon.melee else "shot"
        return Span(kind, start, end, deed.weapon.name, penalty)
    felt = 0 if deed.dc is None else penalty
    return Span("action" if deed.listed else "custom", start, end, deed.what, felt)


def _payment(who: Combatant, deed: Deed, slot: Slot, continued: bool = False) -> ev.Acted:
    span = deed_span(deed, Fraction(slot.start), Fraction(slot.end))
    return ev.Acted(who.id, deed, span, slot.owed, continued)


def _carry_out(draft: Draft, payment: ev.Acted) -> None:
    draft.emit(payment)
    who, deed = draft.fight.combatants[payment.who], payment.deed
    if payment.owed:
        return
    if isinstance(deed, Shot):
        roll_attack(draft, who, deed)
        return
    if deed.listed and ACTIONS[deed.what].ambush and not who.mode.moves:
        draft.emit(ev.AmbushSet(who.id, who.ap_left(who.turn)))
    if deed.dc is not None:
        roll_skill(draft, who, deed, deed.dc)


def _hold_still(draft: Draft, who: Combatant) -> None:
    if who.mode.moves:
        raise Refusal("needs_still", name=who.name)
    lock(draft, who)


def action_ap(who: Combatant, action: Action) -> int | str:
    if who.posture != "standing" and action.ap_when_low is not None:
        return action.ap_when_low
    return action.ap


def act(draft: Draft, step: steps.Act) -> None:
    who = draft.actor()
    action = ACTIONS[step.action] if step.action else Action(0)
    if step.on_the_move and not action.on_the_move:
        raise Refusal("needs_to_stop")
    if action.ambush:
        _hold_still(draft, who)
    ap = action_ap(who, action) if step.ap is None else step.ap
    if isinstance(ap, str):
        _slot(draft.fight, who, 1, step.on_the_move)  # refuse before any die is thrown
        ap = draft.cup.throw(Ask("cost", parse_dice(ap), who.id))
    slot = _slot(draft.fight, who, ap, step.on_the_move)
    modifier = Term("modifier", step.modifier, step.reason or "")
    what = step.action or step.name or ""
    task = Task(what, bool(step.action), slot.activity, modifier, step.skill or 0, step.dc)
    _carry_out(draft, _payment(who, task, slot))


def chosen_weapon(who: Combatant, name: str | None) -> Weapon:
    for weapon in who.weapons:
        if name is None or weapon.name == name:
            return weapon
    if name is None:
        raise Refusal("unknown_name", "unarmed", name=who.name)
    raise Refusal("unknown_name", "weapon", name=name, known=[each.name for each in who.weapons])


def firing_cell(who: Combatant, on_the_move: bool) -> Cell | None:
    return who.turn.cell_at(_start(who, on_the_move)) or who.at


def aim(draft: Draft, step: steps.Attack) -> tuple[Shot, ev.Acted]:
    """Everything up to the roll."""
    fight, who = draft.fight, draft.actor(step.who)
    if who.id != fight.active_id and not who.in_ambush:
        raise Refusal("not_in_ambush", name=who.name)
    target, weapon = draft.named(step.target), chosen_weapon(who, step.weapon)
    if step.sniper:
        _hold_still(draft, who)
    slot = _slot(fight, who, max(0, weapon.ap + step.extra_ap), step.on_the_move)
    metres, origin = step.distance, firing_cell(who, step.on_the_move)
    if metres is None and fight.map and origin and target.at:
        metres = distance(fight.map.grid, origin, target.at)
    if metres is None and not weapon.melee:
        raise Refusal("needs_distance")
    modifier = Term("modifier", step.modifier, step.reason or "")
    shot = Shot(
        weapon, target.id, metres, slot.activity, modifier, step.sniper, step.hits, step.damage
    )
    return shot, _payment(who, shot, slot)


def attack(draft: Draft, step: steps.Attack) -> None:
    _carry_out(draft, aim(draft, step)[1])


def continue_pending(draft: Draft, who: Combatant) -> None:
    """At the start of a turn, pay what is owed."""
    if who.pending is None:
        return
    deed, owed = who.pending.deed, who.pending.owed
    if isinstance(deed, Shot):
        target = draft.fight.combatants.get(deed.target)
        if target is None or target.down:
            draft.emit(ev.Dropped(who.id, deed))
            return
    paid = min(owed, who.ap_left(who.turn))
    _carry_out(draft, _payment(who, deed, Slot(0, paid, owed - paid, deed.activity), True))


def cancel(draft: Draft, step: steps.Cancel) -> None:
    who = draft.named(step.who)
    if who.pending is None:
        raise Refusal("nothing_pending", name=who.name)
    draft.emit(ev.Dropped(who.id, who.pending.deed, cancelled=True))


def moving_now(who: Combatant) -> bool:
    """Whether an action on the move would go beside a move already made."""
    return who.turn.set_off and who.turn.acted < who.turn.moved
