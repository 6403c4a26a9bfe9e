"""Dice expressions, and the cup from which a step draws the faces thrown."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import repeat

from tracker.rules.state.refusal import Refusal
from tracker.rules.state.values import MAX_DICE, MAX_NAME, MAX_NUMBER, Value

_LOOKALIKES = str.maketrans("кдk−–—", "ddd---")
_PART = re.compile(r"\s*((?:[+-]\s*){0,2})(?:([0-9]*)\s*d\s*([0-9]+|%)|([0-9]+))\s*")
# Beyond this many possible totals, counting them would hold up typing.
_MOST_TOTALS_COUNTED = 400


class BadDice(ValueError):
    def __init__(self, text: str) -> None:
        super().__init__(f"Bad dice `{text[:40]}`")


class Dice(Value):
    """A sum such as 2d6+1. A negative count subtracts its dice."""

    groups: tuple[tuple[int, int], ...]  # (count, sides)
    bonus: int = 0

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides}" for count, sides in self.groups)
        if self.bonus or not text:
            text += f"{self.bonus:+}"
        return text.removeprefix("+")

    def each(self) -> Iterable[tuple[int, int]]:
        """The sign and the sides of every single die."""
        for count, sides in self.groups:
            yield from repeat((1 if count > 0 else -1, sides), abs(count))

    @property
    def least(self) -> int:
        return self.bonus + sum(min(count, count * sides) for count, sides in self.groups)

    @property
    def most(self) -> int:
        return self.bonus + sum(max(count, count * sides) for count, sides in self.groups)

    def roll(self, roller: "Roller") -> int:
        return self.bonus + sum(sign * roller(sides) for sign, sides in self.each())


D20 = Dice(((1, 20),))
D20_FACES = range(1, 21)


@lru_cache(maxsize=512)
def parse_dice(text: str) -> Dice:
    """Read `2d6+1`, `2к6 + 1`, `d20`, `d%`, `1d20+-1` or a plain number."""
    plain = text.lower().translate(_LOOKALIKES)
    if not plain or len(plain) > MAX_NAME:
        raise BadDice(text)
    groups, bonus, at = [], 0, 0
    while at < len(plain):
        part = _PART.match(plain, at)
        if not part or (at and not part[1]):
            raise BadDice(text)
        sign = (-1) ** part[1].count("-")
        if part[4]:
            bonus += sign * int(part[4])
        else:
            groups.append((sign * int(part[2] or 1), 100 if part[3] == "%" else int(part[3])))
        at = part.end()
    if (
        abs(bonus) > MAX_NUMBER
        or sum(abs(count) for count, _ in groups) > MAX_DICE
        or not all(count and 1 <= sides <= MAX_DICE for count, sides in groups)
    ):
        raise BadDice(text)
    return Dice(tuple(groups), bonus)


@lru_cache(maxsize=128)
def mean_above(dice: Dice, absorbed: int) -> Fraction | None:
    """The exact mean of max(0, roll - absorbed), or None if there are too many totals to count."""
    if dice.least >= absorbed:
        return Fraction(dice.least + dice.most, 2) - absorbed
    if dice.most - dice.least > _MOST_TOTALS_COUNTED:
        return None
    ways = Counter({dice.bonus: 1})
    for sign, sides in dice.each():
        after: Counter[int] = Counter()
        for so_far, count in ways.items():
            for face in range(1, sides + 1):
                after[so_far + sign * face] += count
        ways = after
    return Fraction(sum(max(0, roll - absorbed) * n for roll, n in ways.items()), ways.total())


def chance_above(dice: Dice, absorbed: int) -> Fraction | None:
    """The exact chance that the roll is more than `absorbed`."""
    mean, less = mean_above(dice, absorbed), mean_above(dice, absorbed + 1)
    return None if mean is None or less is None else mean - less


class Total(Value):
    """A whole roll as it was added up at the table, bonus included."""

    total: int


Thrown = int | Total
Roller = Callable[[int], int]  # sides -> a face


class Ask(Value):
    """A roll that a step calls for."""

    purpose: str  # attack, damage, save, fall, skill, cost, item, harm, recovery or free
    dice: Dice
    who: int | None = None
    target: int | None = None
    hit: int = 0
    hits: int = 0
    what: str = ""  # the item or the condition
    needs: int | None = None  # the lowest face that succeeds

    def sides(self) -> list[int]:
        """Of each die to throw, for this hit and for those after it."""
        return [sides for _sign, sides in self.dice.each()] * (self.hits - self.hit + 1)


class DiceNeeded(Exception):
    """The step cannot go on without `ask`. Try it again with `thrown` and the answer."""

    def __init__(self, ask: Ask, thrown: tuple[Thrown, ...]) -> None:
        super().__init__(ask)
        self.ask = ask
        self.thrown = thrown


class Cup:
    """Hands out the given faces in order; then asks `roller_for` who may roll the rest."""

    def __init__(
        self,
        given: Iterable[Thrown] = (),
        roller_for: Callable[[Ask], Roller | None] = lambda ask: None,
    ) -> None:
        self._given = deque(given)
        self._roller_for = roller_for
        self.thrown: list[Thrown] = []
        self.asked: list[tuple[Ask, int]] = []  # each with where its dice begin in `thrown`

    def throw(self, ask: Ask) -> int:
        dice = ask.dice
        self.asked.append((ask, len(self.thrown)))
        if dice.groups and self._given and isinstance(whole := self._given[0], Total):
            if not dice.least <= whole.total <= dice.most:
                raise Refusal("bad_die", "total", face=whole.total, dice=dice)
            self.thrown.append(self._given.popleft())
            return whole.total
        return dice.roll(lambda sides: self._face(sides, ask))

    def _face(self, sides: int, ask: Ask) -> int:
        if self._given:
            face = self._given.popleft()
        elif roller := self._roller_for(ask):
            face = roller(sides)
        else:
            raise DiceNeeded(ask, tuple(self.thrown))
        if isinstance(face, Total):
            raise Refusal("bad_die", "mixed", dice=ask.dice)
        if not 1 <= face <= sides:
            raise Refusal("bad_die", face=face, sides=sides)
        self.thrown.append(face)
        return face
