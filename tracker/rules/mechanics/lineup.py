"""Joining, leaving, corrections and places in the order."""

import re
from bisect import bisect
from collections import Counter

from msgspec import UNSET
from msgspec.structs import replace

from tracker.rules.engine import events as ev
from tracker.rules.engine import steps
from tracker.rules.engine.draft import Draft
from tracker.rules.mechanics.conditions import hand_over_clocks
from tracker.rules.mechanics.gear import chosen_weapon
from tracker.rules.mechanics.health import notice_if_down
from tracker.rules.state.dice import Dice, Roller
from tracker.rules.state.fight import Fight
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.sheet import Changes, Sheet, differences
from tracker.rules.state.values import MAX_COMBATANTS, MAX_NAME

_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")
_ROOM_FOR_A_NUMBER = 8


def _place(fight: Fight, who: int, initiative: float, rank: float) -> int:
    def key(other: int) -> tuple[float, float]:
        return -fight.combatants[other].initiative, fight.combatants[other].rank

    return bisect([each for each in fight.order if each != who], (-initiative, rank), key=key)


def _check_name(fight: Fight, name: str) -> None:
    if fight.find(name):
        raise Refusal("name_taken", name=name)


def add(draft: Draft, sheet: Sheet) -> None:
    fight = draft.fight
    if len(fight.order) >= MAX_COMBATANTS:
        raise Refusal("too_many", "combatants", limit=MAX_COMBATANTS)
    _check_name(fight, sheet.name)
    if sheet.in_hand:
        chosen_weapon(sheet, sheet.in_hand)
    who = len(fight.names) + 1
    place = _place(fight, who, sheet.initiative, who)
    waits = fight.started and fight.active_id in fight.order[place:]
    draft.emit(ev.Joined(who, sheet, place, waits))


def remove(draft: Draft, step: steps.Remove) -> None:
    who = draft.named(step.who)
    draft.emit(ev.Left(who.id, step.fled))
    hand_over_clocks(draft, who)


def correct(draft: Draft, step: steps.Set) -> None:
    who = draft.named(step.who)
    if changes := differences(who, step):
        if "name" in changes:
            _check_name(draft.fight, changes["name"])
        after = replace(who, **changes)
        if after.in_hand and "in_hand" in changes:
            chosen_weapon(after, after.in_hand)
        elif after.in_hand and not after.weapon(after.in_hand):
            changes["in_hand"] = ""
        was = Changes(**{key: getattr(who, key) for key in changes})
        draft.emit(ev.Edited(who.id, Changes(**changes), was))
        if "initiative" in changes:
            initiative = changes["initiative"]
            place = _place(draft.fight, who.id, initiative, who.id)
            draft.emit(ev.Placed(who.id, initiative, who.id, place))
        notice_if_down(draft, who)
    if step.ap_left is not UNSET:
        who = draft.now(who)
        turn = draft.fight.spendable(who)
        amount = step.ap_left - (who.allowance(turn) - turn.spent)
        draft.emit(ev.ApGiven(who.id, amount, step.ap_left, ahead=not turn.round))


def reorder(draft: Draft, step: steps.Reorder) -> None:
    """Put someone before another, or last. They take a neighbour's initiative if they must."""
    who = draft.named(step.who)
    others = [each for each in draft.fight.in_order() if each is not who]
    if step.before == step.who or not others:
        return
    place = len(others) if step.before is None else others.index(draft.named(step.before))
    above = others[place - 1] if place else None
    below = others[place] if place < len(others) else None
    initiative = who.initiative
    if above:
        initiative = min(initiative, above.initiative)
    if below:
        initiative = max(initiative, below.initiative)
    # Staying under the next id keeps later newcomers last in a tie.
    low = above.rank if above and above.initiative == initiative else 0
    high = below.rank if below and below.initiative == initiative else len(draft.fight.names) + 1
    draft.emit(ev.Placed(who.id, initiative, (low + high) / 2, place))


def initiatives(dice: Dice, count: int, together: bool, roller: Roller) -> list[int]:
    """For `count` combatants: a roll each, or one for them all."""
    if together:
        return [dice.roll(roller)] * count
    return [dice.roll(roller) for _each in range(count)]


def fresh_names(taken: list[str], name: str, count: int = 1) -> list[str]:
    """Names for `count` newcomers. No number in `taken` is given out again."""
    if count == 1 and name not in taken and not _highest_number(taken, name):
        return [name]
    numbered = _NUMBERED.fullmatch(name) if name in taken else None
    stem = (numbered[1] if numbered else name)[: MAX_NAME - _ROOM_FOR_A_NUMBER]
    first = max(_highest_number(taken, stem), stem in taken) + 1
    return [f"{stem} {number}" for number in range(first, first + count)]


def _highest_number(names: list[str], stem: str) -> int:
    matches = (_NUMBERED.fullmatch(name) for name in names)
    return max((int(match[2]) for match in matches if match and match[1] == stem), default=0)


def uniquely_named(taken: list[str], sheets: list[Sheet]) -> list[Sheet]:
    """Newcomers, numbered where their names clash with each other or with `taken`."""
    taken, names = list(taken), {}
    for name, count in Counter(sheet.name for sheet in sheets).items():
        fresh = fresh_names(taken, name, count)
        taken += fresh
        names[name] = iter(fresh)
    return [replace(sheet, name=next(names[sheet.name])) for sheet in sheets]
