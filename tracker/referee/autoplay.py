"""The program's play in the open fight: which step comes next, and why none does."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tracker.rules.engine import steps
from tracker.rules.mechanics.distances import Remembered, closing, remembered
from tracker.rules.mechanics.paths import apart
from tracker.rules.queries.preview import started_draft
from tracker.rules.queries.supposing import supposing
from tracker.rules.state.fight import Combatant, Fight
from tracker.tactics.advice import advise
from tracker.tactics.plans import Plan, valued
from tracker.tactics.player import Player, lacks_distance, opponents

Now = Callable[[], Fight]
_MOST_PLANS = 12  # in one turn


class Advised(NamedTuple):
    """A plan, with what the advice was asked."""

    plan: Plan
    target: str
    distance: int | None


class Intent(NamedTuple):
    plan: Plan
    target: str


def _metres(fight: Fight, who: Combatant, other: Combatant) -> int:
    if fight.map and who.at and other.at:
        return apart(fight.map.grid, who, who.at, other.at, other.radius)
    known = remembered(fight, who, other)
    return known.metres if known else 0


def intent(player: Player, fight: Fight) -> Intent | None:
    """What the active combatant's tactic will do if all goes well. None if nothing."""
    start = started_draft(fight).fight
    situation = player.situation(start) if start.active else None
    made, fights = list[steps.Step](), [start]
    for step in player.turn(lambda: fights[-1]):
        made.append(step)
        fights.append(supposing(fights[-1], step))
    fight = fights[-1]
    if not (situation and made and fight.active):
        return None
    target = situation.target
    plan = valued(start, target.id, made, _metres(fight, fight.active, target))
    if plan and fight.active.tactic == "flee":
        plan = replace(plan, purpose="escape")
    return Intent(plan, target.name) if plan else None


def why_idle(fight: Fight, advice: bool = False) -> str:
    """For an active combatant who has no step to make. Advice heeds no side and no tactic."""
    who = fight.active
    assert who
    turn, loadable = fight.this_round(who), (e.magazine and e.ammo != 0 for e in who.weapons)
    tactic = None if advice else who.tactic
    reasons = {
        "down": who.down,
        "neutral": who.side == "neutral" and not advice,
        "no_target": not (advice or opponents(fight, who)),
        "pending": who.pending,
        "no_ap": not who.ap_left(turn),
        "cornered": tactic == "flee" and not turn.spent,
        "no_weapon": not who.weapons and tactic != "flee",
        "no_rounds": who.weapons and all(e.rounds == 0 for e in who.weapons) and not any(loadable),
        "done": turn.spent,
        "holding": tactic == "hold",
    }
    return next((reason for reason, holds in reasons.items() if holds), "no_way")


def enemy_to_play(fight: Fight) -> bool:
    """With no player up, the enemies' turns would never end."""
    anyone = any(each.side == "players" and not each.down for each in fight.in_order())
    return anyone and fight.active is not None and fight.active.side == "enemies"


def _afresh(fight: Fight, old: Plan, target: str, distance: int | None) -> Plan | None:
    """The plan that now serves the same purpose."""
    plans = advise(fight, target, distance, thorough=False).plans
    if old.purpose == "damage":
        return next((each for each in plans if each.damage), None)
    return next((each for each in plans if each.purpose == old.purpose), None)


def _advised_turn(player: Player, advised: Advised, now: Now) -> Iterator[steps.Step]:
    plan, name, distance = advised
    for _each in range(_MOST_PLANS):
        for at, step in enumerate(plan.steps, 1):
            before = started_draft(now()).actor()
            yield step
            who, target = now().combatants[before.id], now().find(name)
            if distance is not None and isinstance(step, steps.Move):
                moved, towards = who.travelled - before.travelled, step.towards is not None
                distance -= closing(Remembered(distance, 0, True), moved, towards)
            if who.down or target is None:
                return
            if target.down and isinstance(step, steps.Attack):
                # AP that the plan left alone are for its owner to spend.
                unused = any(isinstance(each, steps.Attack) for each in plan.steps[at:])
                if unused and plan.purpose == "damage":
                    yield from player.turn(now)
                return
            if (who.turn.lost, who.turn.fell) != (before.turn.lost, before.turn.fell):
                break
        else:
            return
        if (fresh := _afresh(now(), plan, name, distance)) is None:
            return
        plan = fresh


class Autoplay:
    """One turn, left open; or with `onward`, each enemy's turn until someone else's comes.

    It enters nothing and sees only the fights that it is handed, so it may think in any thread.
    """

    def __init__(self, player: Player, advised: Advised | None, onward: bool) -> None:
        self._player, self.onward = player, onward
        self._fight = Fight()
        self.begins_turn = True  # the latest step does
        self.wants_distance = False
        self.idle: dict[str, str] = {}  # who found nothing to do, and why
        self.unseen: set[str] = set()  # who have attacked while hidden
        self._steps = self._turns(advised)

    def next_step(self, fight: Fight) -> steps.Step | None:
        """`fight` is as the step before left it."""
        self._fight = fight
        return next(self._steps, None)

    def _now(self) -> Fight:
        return self._fight

    def _turns(self, advised: Advised | None) -> Iterator[steps.Step]:
        while who := self._fight.active:
            self.begins_turn = True
            if not advised and not who.down and lacks_distance(self._fight):
                self.wants_distance = True
                return
            player, now = self._player, self._now
            for step in _advised_turn(player, advised, now) if advised else player.turn(now):
                if who.hidden and isinstance(step, steps.Attack):
                    self.unseen.add(who.name)
                yield step
                self.begins_turn = False
            if self.begins_turn and not (self.onward and self._fight.this_round(who).spent):
                self.idle[who.name] = why_idle(self._fight)
            if not (self.onward and enemy_to_play(self._fight)):
                return
            yield steps.EndTurn()
            if not enemy_to_play(self._fight):
                return
