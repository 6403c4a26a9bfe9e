"""Everything that a shared screen is handed."""

import math
import time
from pathlib import Path
from typing import NamedTuple

from tracker.audience.view import PlayersView


class Showing(NamedTuple):
    view: PlayersView | None  # None behind the curtain
    deadline: float | None = None  # of the turn, on the monotonic clock
    picture: Path | None = None
    light: bool = False
    animate: bool = True

    def seconds_left(self) -> int | None:
        return (
            None if self.deadline is None else max(0, math.ceil(self.deadline - time.monotonic()))
        )
