"""What the GM said of a table, kept for the next one with the same headers."""

from contextlib import suppress
from pathlib import Path

import msgspec

from tracker.storage import typed_json
from tracker.storage.files import FileError, locked, write_atomically
from tracker.storage.folders import data_folder
from tracker.storage.rosters.headers import Kind

_MOST_KEPT = 100
_MAX_MEGABYTES = 20


class Layout(msgspec.Struct, omit_defaults=True):
    kind: Kind | None = None
    columns: dict[str, str] = {}  # from a column's letters to a key, or to "" if it is left out
    given: dict[str, str] = {}  # one value, as typed, for a column that is missing
    sheets: dict[str, bool] = {}
    encoding: str = ""
    without_bad_rows: bool = False


def _path() -> Path:
    return data_folder() / "tables.json"


def load_layouts() -> dict[str, Layout]:
    """By their headers. They only save typing, so a damaged file counts as an empty one."""
    with suppress(FileError, msgspec.ValidationError):
        return msgspec.convert(typed_json.read_own(_path(), _MAX_MEGABYTES), dict[str, Layout])
    return {}


def keep_layouts(layouts: dict[str, Layout]) -> None:
    """One that says nothing is forgotten."""
    kept = load_layouts()
    if all(kept.get(headers, Layout()) == layout for headers, layout in layouts.items()):
        return
    with locked(_path()):
        older = [each for each in load_layouts().items() if each[0] not in layouts]
        newer = [each for each in layouts.items() if each[1] != Layout()]
        data = msgspec.json.encode(dict((older + newer)[-_MOST_KEPT:]))
        write_atomically(_path(), msgspec.json.format(data))
