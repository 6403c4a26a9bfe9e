"""What the GM reads about a played script."""

from tracker.text.log import log_lines
from tracker.text.refusals import refusal_text


def log(played):
    """The lines of the last step, each after its combatant's name."""
    lines = log_lines(played.history.done[-1], played.fight.names)
    return [f"{line.who} {line.text}".strip() for line in lines]


def complaint(played):
    return refusal_text(played.refusal)
