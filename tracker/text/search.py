"""Finding things by what has been typed so far."""

from collections.abc import Callable, Iterable
from typing import TypeVar
from unicodedata import normalize

T = TypeVar("T")


def folded(text: str) -> str:
    return " ".join(normalize("NFC", text).casefold().replace("ё", "е").split())


def search(query: str, items: Iterable[T], name: Callable[[T], str]) -> list[T]:
    """Those that hold every word typed; those that begin with it come first."""
    wanted = folded(query)
    found = [item for item in items if all(w in folded(name(item)) for w in wanted.split())]
    return sorted(found, key=lambda item: not folded(name(item)).startswith(wanted))
