"""What the GM's map shows for the shot that the attack form holds."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from tracker.rules.engine import steps
from tracker.rules.mechanics.aiming import firing_cell
from tracker.rules.mechanics.rolls import range_band
from tracker.rules.queries.preview import attack_odds, started_draft
from tracker.rules.state.fight import Combatant, Fight
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.values import Cell
from tracker.text.language import _
from tracker.text.numbers import dotted, metres, number, percent

_BANDS_SHOWN = 10


def target_labels(
    fight: Fight, who: Combatant, shot: steps.Attack
) -> Iterator[tuple[Cell, str, bool]]:
    fight = started_draft(fight).fight
    for target in fight.in_order():
        if who.at and target.at and not target.down and target.side != who.side:
            with suppress(Refusal):
                odds = attack_odds(fight, replace(shot, target=target.name, distance=None))
                chance = _("out of reach") if odds.out_of_reach else percent(odds.victims[0].chance)
                words = (
                    metres(odds.shot.distance or 0),
                    chance,
                    _("wall") * odds.wall,
                )
                yield target.at, dotted(*words), odds.wall


def range_rings(
    fight: Fight, who: Combatant, shot: steps.Attack
) -> Iterator[tuple[Cell, int, str]]:
    origin = firing_cell(replace(who, turn=fight.spendable(who)), shot.on_the_move)
    coefficient = next((each.range for each in who.weapons if each.name == shot.weapon), None)
    if origin and coefficient:
        for penalty in range(_BANDS_SHOWN):
            yield origin, range_band(penalty, coefficient)[1], number(-penalty - 1)
