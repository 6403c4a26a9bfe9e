"""Characters, creatures, weapons and prepared encounters, kept between fights."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from tracker.rules.state.sheet import Sheet, Weapon
from tracker.rules.state.tables import SurfaceId
from tracker.rules.state.values import Name, Value
from tracker.storage import typed_json
from tracker.storage.files import (
    decode,
    explained,
    read_bytes,
    too_new,
    write_atomically,
)
from tracker.storage.folders import data_folder
from tracker.storage.samples import bundled

VERSION = 1
MAX_MEGABYTES = 50


class Encounter(Value):
    name: Name
    combatants: tuple[Sheet, ...] = ()
    surface: SurfaceId = "flat"


Item = Sheet | Weapon | Encounter
Kind = Literal["combatants", "weapons", "encounters"]


class Library(Value):
    version: int
    combatants: tuple[Sheet, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    encounters: tuple[Encounter, ...] = ()


def _path() -> Path:
    return data_folder() / "library.json"


def load_library() -> Library:
    """Raises FileError, and so does every change, for as long as the file is unreadable."""
    path = _path()
    with explained(path):
        if not path.exists():
            return Library(VERSION)
    data = typed_json.parse(decode(read_bytes(path, MAX_MEGABYTES), path), path)
    version = data.get("version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise too_new(path, version)
    return typed_json.convert(data, Library, path)


def starter_set() -> Library:
    return msgspec.convert(bundled("starter-set.json"), Library)


def store(kind: Kind, items: list[Item], dropping: tuple[str, ...] = ()) -> None:
    """Add or replace by name. The file is read afresh, as another window may have changed it."""
    library = load_library()
    kept = {each.name: each for each in getattr(library, kind) if each.name not in dropping}
    kept |= {each.name: each for each in items}
    changed = replace(library, **{kind: tuple(kept.values())})
    write_atomically(_path(), msgspec.json.format(msgspec.json.encode(changed)))
