"""Playing a fight out, everyone by their tactic."""

from random import Random

from tracker.rules.engine import events as ev
from tracker.rules.engine import steps
from tracker.rules.engine.entry import Entry
from tracker.rules.mechanics.paths import apart
from tracker.rules.mechanics.turns import winner
from tracker.rules.queries.aims import on_the_map
from tracker.rules.resolve import resolve
from tracker.rules.state.dice import Ask, Roller
from tracker.rules.state.fight import Combatant, Fight
from tracker.rules.state.tables import Side
from tracker.rules.state.values import Value
from tracker.tactics.player import Player

MOST_ROUNDS = 50
FLED_AT = 30
USUAL_DISTANCE = 20


class Result(Value):
    """The figures are for those who were in the fight as it began, in their order."""

    winner: Side | None
    rounds: int
    hp: tuple[int, ...]  # not below 0
    rounds_fired: tuple[int, ...]
    attacked: bool  # anyone did


class Simulation:
    """One fight. The same start, seed and number always give the same one."""

    def __init__(self, start: Fight, distance: int, seed: int, number: int) -> None:
        self.fight = self._start = start
        self.entries: list[Entry] = []
        self._chance = Random(f"{seed} {number}")
        self._hp: dict[int, int] = {}  # of those who have fled
        fighting = [each for each in start.in_order() if each.side != "neutral"]
        self._places: dict[int, int] = {}
        if not on_the_map(start, *(each for each in fighting if not each.down)):
            self._places = {each.id: distance * (each.side == "enemies") for each in fighting}
        self._player = Player(self._chance, self._on_the_line if self._places else None)

    def _on_the_line(self, one: Combatant, other: Combatant) -> int | None:
        places = self._places
        return (
            abs(places[one.id] - places[other.id])
            if one.id in places and other.id in places
            else None
        )

    def _roller(self, ask: Ask) -> Roller:
        return self._roll

    def _roll(self, sides: int) -> int:
        return int(self._chance.random() * sides) + 1

    def _enter(self, step: steps.Step) -> None:
        before = self.fight.active
        entry, self.fight = resolve(self.fight, step, self._roller)
        self.entries.append(entry)
        if self._places and before and isinstance(step, steps.Move):
            metres = self.fight.combatants[before.id].travelled - before.travelled
            forward = (step.towards is not None) == (before.side == "players")
            self._places[before.id] += metres if forward else -metres

    def play(self, to_the_last: bool = False) -> Result:
        """The result is the same `to_the_last` round of a stalemate, or cut short."""
        last, quiet = self._start.round + MOST_ROUNDS, 0
        while self.fight.round < last and (who := self.fight.active) and not self._decided():
            before = len(self.entries)
            self._turn(who)
            quiet = 0 if len(self.entries) > before + 1 else quiet + 1
            # Two rounds of nothing, with nothing due to change, would go on to the last.
            stuck = not to_the_last and quiet > 2 * len(self.fight.order)
            if stuck and not any(map(_changing, self.fight.in_order())):
                break
        if not self.fight.started and self.fight.active:
            self._enter(steps.EndTurn())
        return self._result()

    def _decided(self) -> bool:
        sides = {each.side for each in self.fight.combatants.values() if each.hp > 0}
        return not ("players" in sides and "enemies" in sides)

    def _turn(self, who: Combatant) -> None:
        self._reveal_the_last()
        if who.tactic == "flee" and who.side != "neutral" and not who.down and self._got_away(who):
            self._hp[who.id] = who.hp
            if not self.fight.started:  # or it would count as setting the fight up
                self._enter(steps.Heal(who.name, 0))
            self._enter(steps.Remove(who.name, fled=True))
            return
        for step in self._player.turn(lambda: self.fight):
            if isinstance(step, steps.Attack) and self.fight.combatants[who.id].hidden:
                self._enter(steps.Set(who=who.name, hidden=False))
            self._enter(step)
        if not self._decided():
            self._enter(steps.EndTurn())

    def _reveal_the_last(self) -> None:
        everyone = self.fight.combatants.values()
        if hidden := [each for each in everyone if each.hidden and not each.down]:
            seen = {each.side for each in everyone if not each.hidden and not each.down}
            for each in hidden:
                if each.side not in seen and each.side != "neutral":
                    self._enter(steps.Set(who=each.name, hidden=False))

    def _got_away(self, who: Combatant) -> bool:
        def metres(other: Combatant) -> int:
            if not self._places and self.fight.map and who.at and other.at:
                return apart(self.fight.map.grid, who, who.at, other.at, other.radius)
            return self._on_the_line(who, other) or 0

        return all(
            metres(e) >= FLED_AT for e in self.fight.in_order() if e.opposes(who) and not e.down
        )

    def _result(self) -> Result:
        fight, start, fired, attacked = (
            self.fight,
            self._start,
            dict.fromkeys(self._start.order, 0),
            False,
        )
        for entry in self.entries:
            for event in entry.events:
                if type(event) is ev.Fired:
                    fired[event.who] += event.rounds
                elif type(event) is ev.AttackRolled:
                    attacked = True
        hp = (
            fight.combatants[key].hp if key in fight.combatants else self._hp[key]
            for key in start.order
        )
        rounds = fight.round - start.round + 1 if self._decided() else MOST_ROUNDS
        hp_left = tuple(max(0, each) for each in hp)
        return Result(
            winner(fight), min(rounds, MOST_ROUNDS), hp_left, tuple(fired.values()), attacked
        )


def _changing(who: Combatant) -> bool:
    timed = any(each.until or each.damage for each in who.conditions)
    return not who.down and (timed or who.pending is not None or who.fatigue > 0)
