"""The language in use."""

import gettext
import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from tracker.bundle import RESOURCES

LANGUAGES = {"en": "English", "ru": "Русский"}

_chosen = "en"
_borrowed: ContextVar[str | None] = ContextVar("language", default=None)


def system_language(fallback: str = "") -> str:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        name = os.environ.get(variable, "")
        if name.partition(".")[0] not in ("", "C", "POSIX"):
            break
    else:
        # Windows and the macOS desktop set none of those.
        name = fallback or locale.setlocale(locale.LC_CTYPE)
    return "ru" if name.lower().startswith("ru") else "en"


def set_language(code: str) -> None:
    global _chosen
    _chosen = code


def current_language() -> str:
    return _borrowed.get() or _chosen


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Another language for this thread alone: a phone need not speak the GM's."""
    token = _borrowed.set(code)
    try:
        yield
    finally:
        _borrowed.reset(token)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    with (RESOURCES / "locale" / f"{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def _(message: str) -> str:
    return _catalogue(current_language()).gettext(message) if message else ""


def ngettext(one: str, many: str, count: int) -> str:
    """The right plural, with `{n}` filled in."""
    words = _catalogue(current_language()).ngettext(one, many, abs(count))
    return words.replace("{n}", str(count))


def N_(message: str) -> str:
    """Marks a message that is translated later, where it is shown."""
    return message
