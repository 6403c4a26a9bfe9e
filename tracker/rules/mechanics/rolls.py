"""Attack rolls, damage and skill rolls."""

from tracker.rules.engine import events as ev
from tracker.rules.engine.draft import Draft
from tracker.rules.mechanics.armour import armour
from tracker.rules.mechanics.fatigue import burdens
from tracker.rules.mechanics.health import hurt
from tracker.rules.state.dice import D20, Ask, parse_dice
from tracker.rules.state.fight import Combatant, Fight
from tracker.rules.state.house import HouseRules
from tracker.rules.state.sheet import Weapon
from tracker.rules.state.timeline import Shot, Task
from tracker.rules.state.values import Term, Terms, nonzero, total


def range_penalty(metres: int, coefficient: int) -> int:
    return max(0, -(-metres // coefficient) - 1)


def range_band(penalty: int, coefficient: int) -> tuple[int, int]:
    """The first and last metre that carry `penalty`."""
    return penalty * coefficient + 1, (penalty + 1) * coefficient


def attack_terms(who: Combatant, shot: Shot) -> Terms:
    weapon = shot.weapon
    far = range_penalty(shot.distance or 0, weapon.range) if weapon.range else 0
    extras = nonzero(Term("range", -far), shot.activity, *burdens(who), shot.modifier)
    return (Term("skill", weapon.skill), *extras)


def target_armour(fight: Fight, shot: Shot) -> Terms:
    return armour(fight.combatants[shot.target], fight.house, not shot.weapon.melee, shot.distance)


def count_hits(weapon: Weapon, die: int, margin: int, house: HouseRules) -> int:
    """`margin` is the total less the AC."""
    if house.natural_rolls and die == 1:
        return 0
    if margin < 0:
        return int(house.natural_rolls and die == D20.most)
    if weapon.burst is None:
        return 1
    length, grouping = weapon.burst.length, weapon.burst.grouping
    return min(length, 1 + margin // grouping) if grouping else length


def roll_attack(draft: Draft, who: Combatant, shot: Shot) -> None:
    fight, weapon = draft.fight, shot.weapon
    target = fight.combatants[shot.target]
    terms, defence = attack_terms(who, shot), target_armour(fight, shot)
    die = draft.cup.throw(Ask("attack", D20, who.id, target.id))
    score, ac = die + total(terms), total(defence)
    hits = count_hits(weapon, die, score - ac, fight.house) if shot.hits is None else shot.hits
    rolled: tuple[int, ...] = ()
    if shot.damage is None and weapon.damage is not None:
        dice = parse_dice(str(weapon.damage))
        asks = (Ask("damage", dice, who.id, target.id, hit + 1, hits) for hit in range(hits))
        rolled = tuple(draft.cup.throw(ask) for ask in asks)
    absorbed = target.absorption
    damage = sum(max(0, each - absorbed) for each in rolled) if shot.damage is None else shot.damage
    draft.emit(
        ev.AttackRolled(
            who.id, shot, die, terms, score, defence, ac, hits, damage, rolled, absorbed
        )
    )
    if damage:
        hurt(draft, target, damage, "attack")


def roll_skill(draft: Draft, who: Combatant, task: Task, dc: int) -> None:
    terms = (Term("skill", task.skill), *nonzero(task.activity, *burdens(who), task.modifier))
    die = draft.cup.throw(Ask("skill", D20, who.id))
    score = die + total(terms)
    draft.emit(ev.SkillRolled(who.id, task, die, terms, score, dc, score >= dc))
