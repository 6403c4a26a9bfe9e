"""A roster's columns, and what each of their cells may hold, in either language."""

import re
from collections.abc import Callable
from functools import cache, partial
from unicodedata import normalize

from tracker.rules.state.dice import BadDice, parse_dice
from tracker.rules.state.tables import MAX_FATIGUE, POSTURES
from tracker.rules.state.values import (
    MAX_AP,
    MAX_BURST,
    MAX_COMBATANTS,
    MAX_NAME,
    MAX_NOTES,
    MAX_NUMBER,
)
from tracker.storage.typed_json import dice_expected
from tracker.text import names
from tracker.text.language import LANGUAGES, N_, _, speaking
from tracker.text.search import folded

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
_DASHES = str.maketrans("−–—‑", "----")
# What a spreadsheet would take for a formula, a number or a date.
_NOT_PLAIN_TEXT = re.compile(r"'*([=+\-@].*|[\d\s.,/:%eE-]*\d%?|(?i:true|false))", re.DOTALL)
_YES_NO = {"yes": N_("yes"), "no": N_("no")}
_OTHER_SPELLINGS = {
    "yes": "true y 1 + x ✓ истина д",
    "no": "false n 0 ложь н",
    "players": "player pc party игрок",
    "enemies": "enemy враг противник противники",
    "neutral": "нейтрал нейтралы",
    "small": "маленький",
}


class BadCell(ValueError):
    """Its message is what was expected."""


def clean(text: str) -> str:
    text = normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(re.sub(r"[\x00-\x1f]", " ", text).split())


def is_empty(text: str) -> bool:
    return clean(text).translate(_DASHES) in ("", "-")


def as_text(text: str) -> str:
    """With the apostrophe that tells a spreadsheet that this is text."""
    return f"'{text}" if _NOT_PLAIN_TEXT.fullmatch(text) else text


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _NOT_PLAIN_TEXT.fullmatch(text[1:]) else text


def _text(longest: int, tidy: Callable[[str], str], text: str) -> str:
    if len(text) > longest:
        raise BadCell(_("text of length {n} or less").format(n=longest))
    return _unguarded(tidy(text))


def _number(low: int, high: int, text: str, whole: bool = True) -> float:
    plain = clean(text).translate(_DASHES).removeprefix("'")
    plain = re.sub(r"(?<=^[+-]) |(?<=\d) (?=\d{3}\b)", "", plain)
    expected = (
        _("a whole number from {low} to {high}") if whole else _("a number from {low} to {high}")
    )
    bad = BadCell(expected.format(low=low, high=high))
    if not re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]\d+)?", plain):
        raise bad
    if whole and re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", plain):
        raise BadCell(_("digits alone, as a separator here could mean thousands or a fraction"))
    value = float(plain.replace(",", "."))
    if not low <= value <= high or (whole and not value.is_integer()):
        raise bad
    return int(value) if value.is_integer() else value


def _dice(text: str) -> str:
    try:
        return str(parse_dice(re.sub(r"^(\d+)[.,]0$", r"\1", _unguarded(clean(text)))))
    except BadDice:
        raise BadCell(dice_expected()) from None


def _stem(word: str) -> str:
    """The book gives sizes in several genders."""
    return re.sub(r"(ый|ий|ой|ая|яя|ое|ее|ые|ие)$", "", folded(clean(word)))


def _choice(options: dict[str, str]) -> Callable[[str], str]:
    @cache
    def spellings() -> dict[str, str]:
        return {
            _stem(word): key
            for key, name in options.items()
            for word in (key, *in_all_languages(name), *_OTHER_SPELLINGS.get(key, "").split())
        }

    def read(text: str) -> str:
        if _stem(text) not in spellings():
            words = ", ".join(_(name) for name in options.values())
            raise BadCell(_("one of: {words}").format(words=words))
        return spellings()[_stem(text)]

    return read


def in_all_languages(message: str) -> list[str]:
    found = []
    for code in LANGUAGES:
        with speaking(code):
            found.append(_(message))
    return found


_yes_or_no = _choice(_YES_NO)
_name = partial(_text, MAX_NAME, clean)
_any = partial(_number, -MAX_NUMBER, MAX_NUMBER)
_amount = partial(_number, 0, MAX_NUMBER)
_positive = partial(_number, 1, MAX_NUMBER)
_ap = partial(_number, 0, MAX_AP)


def _flag(text: str) -> bool:
    return _yes_or_no(text) == "yes"


CHOICES: dict[str, dict[str, str]] = {
    "side": names.SIDE_NAMES,
    "size": names.SIZE_NAMES,
    "posture": {posture: names.POSTURE_WORDS[posture][0] for posture in POSTURES},
}
COMBATANT_COLUMNS: dict[str, Callable[[str], object]] = {
    "name": _name,
    "side": _choice(CHOICES["side"]),
    "count": partial(_number, 1, MAX_COMBATANTS),
    "initiative": partial(_any, whole=False),
    "ap": _ap,
    "con": _positive,
    "hp": _any,
    "max_hp": _any,
    "ac": _any,
    "agility_ac": _any,
    "save": _any,
    "absorption": _amount,
    "size": _choice(CHOICES["size"]),
    "quadruped": _flag,
    "leg_wound": _flag,
    "fatigue": partial(_number, 0, MAX_FATIGUE),
    "posture": _choice(CHOICES["posture"]),
    "hidden": _flag,
    "revealed": _flag,
    "notes": partial(_text, MAX_NOTES, lambda text: text.replace("\r\n", "\n").strip()),
}
WEAPON_COLUMNS: dict[str, Callable[[str], object]] = {
    "weapon": _name,
    "skill": _any,
    "weapon_ap": _ap,
    "range": _positive,
    "damage": _dice,
    "burst_length": partial(_number, 1, MAX_BURST),
    "grouping": _amount,
}
COLUMNS = COMBATANT_COLUMNS | WEAPON_COLUMNS


def _bare(header: str) -> str:
    return re.sub(r"[\W_]", "", folded(header))


@cache
def _headers() -> dict[str, str]:
    headers = {
        _bare(word): key
        for key in COLUMNS
        for word in (key, *in_all_languages(names.FIELD_NAMES[key]))
    }
    # A table's own "notes" are the players' business, and stay out of the GM's private ones.
    del headers["notes"]
    return headers


def column_called(header: str) -> str | None:
    return _headers().get(_bare(header)) if len(header) < MAX_NAME else None
