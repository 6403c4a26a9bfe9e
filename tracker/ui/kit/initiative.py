"""Initiative, typed or rolled."""

import re
from typing import NoReturn

from tracker.referee.referee import roll_die
from tracker.rules.mechanics.lineup import initiatives
from tracker.rules.state.values import MAX_NUMBER
from tracker.text.language import _
from tracker.text.numbers import MINUS
from tracker.ui.kit.fields import DiceField
from tracker.ui.kit.widgets import tick_box


class _Field(DiceField):
    def fraction(self) -> float | None:
        text = self.text().strip().replace(MINUS, "-").replace(",", ".")
        return float(text) if re.fullmatch(r"[+-]?\d{1,6}\.\d+", text) else None

    def check(self) -> None:
        if self.fraction() is None:
            self.value()

    def refuse(self, expected: str) -> NoReturn:
        super().refuse(_("a number, or dice such as 1d20+2"))


class InitiativeEntry:
    """Two controls, for their owner to lay out."""

    def __init__(self, hint: str, caption: str = "") -> None:
        self.field = _Field(_("Initiative"), hint, caption)
        self.together = tick_box(_("One roll for the group"))

    def refuse(self) -> NoReturn:
        self.field.refuse("")

    def values(self, count: int) -> list[float] | None:
        """None if nothing is typed."""
        if (typed := self.field.fraction()) is not None:
            return [typed] * count
        dice = self.field.value()
        if dice is None:
            return None
        if max(dice.most, -dice.least) > MAX_NUMBER:
            self.refuse()
        return list(initiatives(dice, count, self.together.isChecked(), roll_die))
