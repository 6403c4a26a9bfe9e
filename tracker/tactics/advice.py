"""The few best plans against one target, each really different from the others."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tracker.rules.mechanics.distances import remembered
from tracker.rules.queries.aims import on_the_map
from tracker.rules.queries.preview import started_draft
from tracker.rules.state.fight import Combatant, Fight
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.tables import MODES
from tracker.tactics.plans import Plan, valued
from tracker.tactics.search import EXACT, QUICK, Act, Effort, Search, affordable
from tracker.tactics.situation import Situation
from tracker.tactics.tracks import Track

_RISKY = 0.5  # the chance of a stumble or a fall past which no plan is offered for its movement


class Advice(NamedTuple):
    plans: list[Plan]  # the most damage first
    optimal: bool  # or else the first is only the best found


def advise(fight: Fight, target: str, distance: int | None, thorough: bool = True) -> Advice:
    """Raises Refusal. Unless it is `thorough`, it tries only one move to a turn."""
    situation = _situation(fight, target, distance)
    effort, who = EXACT if thorough else QUICK, situation.who
    searches = [(situation.here, "still")] + [(situation.track(m), m) for m in situation.modes()]
    damaging: list[Plan | None] = []
    for track, mode in searches:  # the safer modes first, so that the others must match them
        need = max((each.damage for each in damaging if each), default=0)
        damaging.append(_plan(situation, track, mode, effort, 0, need))
    best = min(filter(None, damaging), key=_by_damage, default=None)
    plans = [best] if best and best.steps else []
    if best and best.fall + best.stumble:
        safe = (each for each in damaging if each and each.damage and not each.fall + each.stumble)
        plans += sorted(safe, key=_by_damage)[:1]
    moving = list(_moving_plans(situation))
    moving = [each for each in moving if each.fall + each.stumble <= _RISKY] or moving
    start = situation.here.start
    idle = valued(situation.fight, situation.target.id, (), start)
    merits: dict[str, Callable[[Plan], int]] = {
        "armour": lambda plan: plan.ac_ranged,
        "closing": lambda plan: -min(start, plan.distance),
        "escape": lambda plan: max(start, plan.distance),
    }
    for purpose, merit in merits.items():
        top = min(moving, key=lambda plan: (-merit(plan), _by_damage(plan)), default=None)
        if top and all(merit(top) > merit(each) for each in (*plans, idle) if each):
            plans.append(replace(top, purpose=purpose))
    free = any(w.used_as(v).ap == 0 for w in who.weapons for v in (None, *w.variants))
    battle_map = situation.fight.map if situation.here.spots else None
    built_up = bool(battle_map and (battle_map.walls or battle_map.lines))
    optimal = affordable(situation.duel, effort) is EXACT and not free and not built_up
    return Advice(sorted(plans, key=_by_damage), optimal)


def _by_damage(plan: Plan) -> tuple[float, ...]:
    return -plan.damage, plan.fall, plan.stumble, plan.fatigue, -plan.ac_ranged, len(plan.steps)


def _situation(fight: Fight, name: str, distance: int | None) -> Situation:
    draft = started_draft(fight)
    who, target, fight = draft.actor(), draft.named(name), draft.fight
    if target.id == who.id:
        raise Refusal("unknown_name", "oneself")
    if on_the_map(fight, who, target):
        return Situation(fight, target, None)

    def spacing(one: Combatant, other: Combatant) -> int | None:
        if distance is not None and {one.id, other.id} == {who.id, target.id}:
            return distance
        known = remembered(fight, one, other)
        return known.metres if known else None

    if spacing(who, target) is None:
        raise Refusal("needs_distance")
    return Situation(fight, target, spacing)


def _moving_plans(situation: Situation) -> Iterator[Plan]:
    """As far as each mode goes, either way; and the least move that gives a mode's AC."""
    modes = situation.modes()
    tries = [(situation.track(m, away), m) for m in modes for away in (False, True)]
    plans = [
        _plan(situation, track, mode, QUICK, track.length) for track, mode in tries if track.length
    ]
    for mode in ("walk", *(key for key, each in MODES.items() if each.cover)):
        track = situation.track("walk" if "walk" in modes else mode)
        track = (
            track if track.length else situation.track("walk" if "walk" in modes else mode, True)
        )
        plans.append(_plan(situation, _first_metre(track), mode, QUICK, 1))
    return filter(None, plans)


def _first_metre(track: Track) -> Track:
    return track._replace(length=min(1, track.length), spots=track.spots[:2])


def _plan(
    situation: Situation, track: Track, mode: str, effort: Effort, least: int, need: float = 0
) -> Plan | None:
    search = Search(situation.duel, track, mode, effort, least, pruned=True)

    def value(acts: tuple[Act, ...]) -> Plan | None:
        made = [situation.placed(each) for each in search.steps(acts)]
        metres = sum(each for each in acts if isinstance(each, int))
        return valued(situation.fight, situation.target.id, made, track.distance(metres))

    found = search.best(need)
    if found is None or not found.acts:
        return None
    acts, plan = found.acts, value(found.acts)
    # The exact search goes as far as it can for free. Metres that gain nothing are taken back.
    for at in reversed(range(len(acts))) if effort is EXACT and plan else ():
        while plan and isinstance(metres := acts[at], int) and metres > 1:
            shorter = (*acts[:at], metres - 1, *acts[at + 1 :])
            other = value(shorter) if search.is_a_way(shorter) else None
            if other is None or other.damage < plan.damage:
                break
            acts, plan = shorter, other
    return plan
