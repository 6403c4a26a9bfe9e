"""What an AP bar shows."""

from fractions import Fraction

from tracker.rules.mechanics.slots import deed_span
from tracker.rules.state.fight import Combatant
from tracker.rules.state.timeline import Span, Turn
from tracker.rules.state.values import Value


class Bar(Value):
    ap: int  # with those lost
    left: int
    spans: tuple[Span, ...] = ()
    lost: int = 0
    fell: bool = False
    dashed: tuple[Span, ...] = ()


def bar_of(who: Combatant, turn: Turn, dashed: tuple[Span, ...] = ()) -> Bar:
    ap = max(0, who.allowance(turn), turn.spent) + turn.lost
    spans = turn.spans
    if who.pending and not turn.round:
        spans = (deed_span(who.pending.deed, Fraction(0), Fraction(min(ap, who.pending.owed))),)
    return Bar(ap, who.ap_left(turn), spans, turn.lost, turn.fell, dashed)
