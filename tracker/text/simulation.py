"""Why a simulation tells nothing."""

from tracker.rules.state.fight import Fight
from tracker.tactics.tally import Tally
from tracker.text.language import _


def pointless(fight: Fight) -> str:
    """Known before any fight is played."""
    up = [who for who in fight.in_order() if not who.down and who.side != "neutral"]
    if len({who.side for who in up}) < 2:
        return _("There is no fight: it takes someone who is up on each side.")
    if not any(who.weapons for who in up):
        return _("Nobody has a weapon, so nobody can win.")
    return ""


def stalemate(tally: Tally) -> str:
    if tally.fights and not tally.with_attacks and tally.wins["undecided"] == tally.fights:
        return _("No attack was ever made: the sides cannot reach each other, or neither tries to.")
    return ""


def worker_died() -> str:
    return _("A worker process died, so the simulation is not finished. Is the memory full?")
