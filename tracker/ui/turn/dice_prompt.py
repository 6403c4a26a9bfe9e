"""Asking for the dice that were thrown at the table."""

import re

from tracker.referee.referee import roll_die
from tracker.rules.state.dice import Ask, Thrown, Total
from tracker.text.language import _
from tracker.text.numbers import MINUS, number
from tracker.text.odds import ask_needs, ask_words
from tracker.ui.kit.fields import NumberField
from tracker.ui.kit.widgets import label, note
from tracker.ui.submitter import Submitter
from tracker.ui.turn.prompts import Prompt


class _Totals(NumberField):
    """One total for each roll that is still to come of a burst's, or for fewer."""

    spares_keys = True

    def __init__(self, ask: Ask, hint: str) -> None:
        self._rolls = ask.hits - ask.hit + 1
        self._each = list(ask.dice.each())
        super().__init__(_("Roll"), ask.dice.least, ask.dice.most, hint=hint)

    def check(self) -> None:
        if not self.faces():
            self.totals()

    def faces(self) -> list[int]:
        """Of a lone roll of several dice, if each has been typed."""
        parts = re.split(r"[\s,;+]+", self.text().strip(" ,;"))
        if self._rolls > 1 or len(parts) == 1 or len(parts) != len(self._each):
            return []
        pairs = zip(parts, self._each, strict=True)
        fit = all(
            re.fullmatch("[0-9]{1,4}", p) and 1 <= int(p) <= sides for p, (_s, sides) in pairs
        )
        return list(map(int, parts)) if fit else []

    def totals(self) -> list[int]:
        text = self.text().replace(MINUS, "-").strip(" ,;")
        if not text:
            return []
        # A lone roll may be given as a sum; between several, a plus only parts them.
        parts = re.split(r"[\s,;+]+", text) if self._rolls > 1 else re.split(r"\s*\+\s*", text)
        if all(re.fullmatch(r"-?[0-9]{1,9}", part) for part in parts):
            totals = list(map(int, parts)) if self._rolls > 1 else [sum(map(int, parts))]
            if len(totals) <= self._rolls and self.low <= min(totals) <= max(totals) <= self.high:
                return totals
        wanted = _("a number from {low} to {high} for each hit, and hits: {n}")
        wanted = wanted.format(n=self._rolls, low=number(self.low), high=number(self.high))
        return self.refuse(wanted if self._rolls > 1 else self._expected())


class DicePrompt(Prompt):
    def __init__(self, submitter: Submitter, ask: Ask) -> None:
        super().__init__(submitter)
        self.ask = ask
        names = submitter.model.fight.names
        purpose, entry = ask_words(ask, names)
        self.total = _Totals(ask, entry)
        self.needs = label(ask_needs(ask), 20, bold=True)
        parts = (self.needs, self.total) if ask.needs else (self.total,)
        empty = note(_("Leave it empty, and the program rolls this one."))
        self.lay_out(names.get(ask.who or 0, ""), purpose, *parts, empty, first=self.total)

    def _faces(self) -> list[Thrown]:
        if faces := self.total.faces():
            return list(faces)
        totals, ask = self.total.totals(), self.ask
        each = list(ask.dice.each())
        if not totals:
            return [roll_die(sides) for sides in ask.sides()]
        if len(each) == 1 and each[0][0] > 0:
            return [total - ask.dice.bonus for total in totals]
        return [Total(total) for total in totals]

    def send(self) -> None:
        with self.submitter.reading(self.total):
            self.submitter.throw(self._faces())
