"""What each tactic does with a turn against one target."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tracker.rules.engine import steps
from tracker.rules.queries.preview import move_odds
from tracker.rules.queries.supposing import supposing
from tracker.rules.state.fight import Fight
from tracker.rules.state.refusal import Refusal
from tracker.tactics.duel import Duel
from tracker.tactics.search import QUICK, Act, Search
from tracker.tactics.situation import Situation
from tracker.tactics.stances import first_stance
from tracker.tactics.tracks import Track

_WORTH = 0.15  # of what the turn would do at close quarters
_SAFE_FALL = 0.2
_FALL_COSTS = 0.5  # of a turn, besides this one: for the damage and for getting up
_STUMBLE_COSTS = 0.5


class Course(NamedTuple):
    """A way to spend the turn. Its steps are the duel's, and still name no real target."""

    steps: tuple[steps.Step, ...]
    damage: float
    metres: int
    mode: str


@lru_cache(maxsize=6000)
def course(
    duel: Duel, track: Track, mode: str, least: int, before_a_door: bool = False
) -> Course | None:
    search = Search(duel, track, mode, QUICK, least)
    found = search.best()
    if found is None:
        return None
    acts: tuple[Act, ...] = found.acts
    if not before_a_door:
        acts += search.leftover(acts)
    return Course(tuple(search.steps(acts)), found.damage, found.metres, mode)


def _risk(fight: Fight, mode: str, move: steps.Move) -> tuple[float, float]:
    assert fight.active
    try:
        if fight.active.declaration.mode != mode or not fight.locked(fight.active):
            fight = supposing(fight, steps.Declare(mode))
        odds = move_odds(fight, move)
    except Refusal:
        return 0, 1
    return float(odds.stumble), float(odds.fall)


@lru_cache(maxsize=2048)
def _risk_with_no_map(duel: Duel, mode: str) -> tuple[float, float]:
    return _risk(duel.fight, mode, steps.Move(1))


def risk(situation: Situation, chosen: Course) -> tuple[float, float]:
    """Of a stumble and of a fall."""
    if not chosen.metres:
        return 0, 0
    move = next(each for each in chosen.steps if isinstance(each, steps.Move))
    if move.path:
        return _risk(situation.fight, chosen.mode, move)
    return _risk_with_no_map(situation.duel, chosen.mode)


def _sureness(situation: Situation, chosen: Course) -> float:
    stumble, fall = risk(situation, chosen)
    return 1 - stumble * _STUMBLE_COSTS - fall * (1 + _FALL_COSTS)


def _best(situation: Situation, courses: Iterable[Course | None]) -> Course | None:
    """The first of equals, so the safer are offered first."""
    found = [each for each in courses if each]
    return max(
        found, key=lambda each: round(each.damage * _sureness(situation, each), 6), default=None
    )


def _furthest(situation: Situation, away: bool) -> Course | None:
    """As far as can safely be gone, attacking on the way if that costs no ground."""
    options = []
    for mode in situation.modes():
        track = situation.track(mode, away)
        door = not away and situation.doors.get(mode) is not None
        if track.length and (found := course(situation.duel, track, mode, track.length, door)):
            fall = risk(situation, found)[1]
            ground = round(found.metres * _sureness(situation, found), 6)
            options.append(((fall <= _SAFE_FALL, ground, found.damage, mode != "run"), found))
    return max(options, key=lambda each: each[0])[1] if options else None


def hold(situation: Situation) -> tuple[steps.Step, ...]:
    standing = course(situation.duel, situation.here, "still", 0)
    made = [e for e in (standing.steps if standing else ()) if not isinstance(e, steps.Declare)]
    start = first_stance(situation.duel)
    declared = start.declaration("still") if start.declaring("still") else None
    return (declared, *made) if declared else tuple(made)


def attack(situation: Situation) -> tuple[steps.Step, ...]:
    duel, here = situation.duel, situation.here
    standing = course(duel, here, "still", 0)
    close = course(duel, Track(1, unsafe=here.unsafe), "still", 0)
    possible = close.damage if close else 0
    best = standing
    if standing is None or standing.damage < possible or not possible:
        moving = (course(duel, situation.track(mode), mode, 0) for mode in situation.modes())
        best = _best(situation, (standing, *moving))
    if best and best.damage > possible * _WORTH:
        return best.steps
    # With too few AP for a whole attack, one can still be begun from within range.
    if standing and not possible and any(isinstance(e, steps.Attack) for e in standing.steps):
        return standing.steps
    armed = any(
        each.rounds != 0 or (each.magazine and each.ammo != 0) for each in situation.who.weapons
    )
    if armed and (closing := _furthest(situation, away=False)):
        door = situation.doors.get(closing.mode)
        return (*closing.steps, door) if door else closing.steps
    if door := next(filter(None, situation.doors.values()), None):
        return (door,)
    if best and best.steps:
        return best.steps
    return (steps.ChangePosture("standing"),) if situation.who.posture != "standing" else ()


def keep_away(situation: Situation, short_by: int) -> tuple[steps.Step, ...]:
    """`short_by` is the metres that it would take to be out of every enemy's reach."""
    duel, courses = situation.duel, []
    if short_by > 0:
        for mode in situation.modes():
            track = situation.track(mode, away=True)
            if track.length >= short_by:
                courses.append(course(duel, track, mode, short_by))
        shooting = [
            each
            for each in courses
            if each and each.damage and risk(situation, each)[1] <= _SAFE_FALL
        ]
        if not shooting and "walk" in situation.modes():
            track = situation.track("walk", away=True)
            shooting = list(filter(None, [course(duel, track, "walk", track.length)]))
        if (best := _best(situation, shooting)) and best.damage:
            return best.steps
    standing = course(duel, situation.here, "still", 0)
    return standing.steps if standing and standing.steps else attack(situation)


def flee(situation: Situation) -> tuple[steps.Step, ...]:
    chosen = _furthest(situation, away=True)
    if chosen is None:
        return ()
    return tuple(each for each in chosen.steps if isinstance(each, steps.Declare | steps.Move))
