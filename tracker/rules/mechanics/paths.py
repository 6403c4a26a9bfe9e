"""What a path on the map may do, and the ground that it crosses."""

from collections.abc import Iterable

from tracker.rules.state.battlemap import BattleMap
from tracker.rules.state.fight import Combatant, Fight
from tracker.rules.state.grid import DIRECTIONS, bends, offset
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.tables import SAFE_SURFACE
from tracker.rules.state.values import Cell


def required_map(fight: Fight) -> BattleMap:
    if fight.map is None:
        raise Refusal("no_map")
    return fight.map


def held_cells(fight: Fight, mover: Combatant) -> dict[Cell, str]:
    others = (each for each in fight.combatants.values() if each.id != mover.id)
    return {each.at: each.name for each in others if each.at and not each.down}


def check_path(fight: Fight, who: Combatant, path: tuple[Cell, ...]) -> None:
    battle_map = required_map(fight)
    if who.at is None:
        raise Refusal("not_on_map", name=who.name)
    held = held_cells(fight, who)
    here, heading = who.at, who.heading
    for cell in path:
        direction = offset(here, cell)
        if direction not in DIRECTIONS[battle_map.grid]:
            raise Refusal("broken_path", cell=cell, previous=here)
        if cell in battle_map.walls:
            raise Refusal("blocked", "wall", cell=cell)
        if battle_map.squeezes(here, cell):
            raise Refusal("blocked", "corner", cell=cell)
        if cell in held:
            raise Refusal("blocked", cell=cell, name=held[cell])
        if who.mode.running and direction not in bends(battle_map.grid, heading):
            raise Refusal("sharp_turn", cell=cell)
        here, heading = cell, direction


def danger(fight: Fight, surface: str) -> tuple[int, bool]:
    """Sorts surfaces, safest first. At equal DCs, the one that spares a runner is the safer."""
    return fight.house.dc(surface), surface != SAFE_SURFACE


def worst_surface(fight: Fight, cells: Iterable[Cell]) -> str:
    painted = fight.map.surfaces if fight.map else {}
    crossed = (painted.get(cell, fight.surface) for cell in cells)
    return max(crossed, key=lambda surface: danger(fight, surface), default=fight.surface)
