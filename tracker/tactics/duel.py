"""A turn cut down to what bears on it, so that like turns are planned once."""

from fractions import Fraction
from functools import cached_property, lru_cache

import msgspec
from msgspec.structs import replace

from tracker.rules.mechanics.armour import armour
from tracker.rules.state.fight import Combatant, Fight
from tracker.rules.state.gear import Weapon
from tracker.rules.state.timeline import Approach, Turn
from tracker.rules.state.values import total

ACTOR, TARGET = 1, 2
ACTOR_NAME, TARGET_NAME = "actor", "target"


@lru_cache(maxsize=2048)
def _plenty(weapon: Weapon, ap: int) -> Weapon:
    """Rounds that cannot run out in this turn need no counting."""
    if weapon.rounds is None:
        return weapon
    ways = [weapon.used_as(each) for each in (None, *weapon.variants)]
    most = max(
        ap * (way.burst.length if way.burst else 1) // (way.ap or Fraction(1, 9)) for way in ways
    )
    if weapon.rounds > most:  # one more, for an attack that is only begun
        return replace(weapon, magazine=None, loaded=None, reload_ap=None, ammo=None)
    if weapon.magazine and (weapon.ammo or 0) >= most + weapon.magazine:
        return replace(weapon, ammo=None)
    return weapon


def _actor(fight: Fight, who: Combatant, target: Combatant) -> Combatant:
    turn = who.turn
    towards = (replace(each, other=TARGET) for each in turn.approaches if each.other == target.id)
    if turn.trail:  # on a map the track tells where each metre led
        moves = (span for span in turn.spans if span.kind == "move")
        towards = (Approach(span, TARGET, span.metres) for span in moves)
    return Combatant(
        ACTOR_NAME,
        who.ap,
        who.con,
        1,
        who.ac,
        agility_ac=who.agility_ac,
        save=who.save,
        fatigue=who.fatigue,
        size=who.size,
        posture=who.posture,
        quadruped=who.quadruped,
        leg_wound=who.leg_wound,
        weapons=tuple(_plenty(each, who.allowance(turn) - turn.acted) for each in who.weapons),
        in_hand=who.in_hand,
        id=ACTOR,
        declaration=who.declaration,
        conditions=tuple(replace(each, until=None) for each in who.conditions),
        turn=Turn(
            1,
            turn.spans if turn.acted < turn.moved else (),
            turn.acted,
            turn.moved,
            turn.given,
            turn.lost,
            set_off=turn.set_off,
            metres=turn.metres,
            metres_run=turn.metres_run,
            saved_dc=turn.saved_dc,
            approaches=tuple(towards) if turn.acted < turn.moved else (),
        ),
        locked_in=int(fight.locked(who)),
        streak=who.streak if fight.house.fatigue_window == "unbroken" else 0,
    )


class Duel:
    """The active combatant and one target, with no map. Equal duels have equal plans."""

    def __init__(self, fight: Fight, target: Combatant) -> None:
        assert fight.active
        self._target, self._surface, house = target, fight.surface, fight.house
        self._house = house
        self.who = _actor(fight, fight.active, target)
        self.own_key = self.who, msgspec.json.encode(house), fight.surface
        attacks = (True, None), (True, 0), (False, None)
        defence = [total(armour(target, house, *each)) for each in attacks]
        self._key = self.own_key, *defence, target.absorption
        self._hash = hash(self._key)

    @cached_property
    def fight(self) -> Fight:
        target = replace(self._target, id=TARGET, name=TARGET_NAME, hp=1)
        return Fight(
            started=True,
            active_id=ACTOR,
            order=(ACTOR, TARGET),
            combatants={ACTOR: self.who, TARGET: target},
            surface=self._surface,
            house=self._house,
        )

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Duel) and (self is other or self._key == other._key)


@lru_cache(maxsize=4096)
def first_met(duel: Duel) -> Duel:
    """Equal duels as one object, which caches then find without comparing."""
    return duel
