"""An encounter as one file, for another GM: a zip of its JSON and its picture.

The two parts are read into memory by their fixed names. No name in the file ever becomes a path.
"""

import io
import zipfile
import zlib
from pathlib import Path

import msgspec

from tracker.rules.queries.encounter import Encounter, fight_of
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.values import Value
from tracker.storage import typed_json
from tracker.storage.files import MEGABYTE, FileError, read_bytes, too_new
from tracker.storage.kinds import ENCOUNTER_PART
from tracker.text.language import _
from tracker.text.refusals import refusal_text

VERSION = 1
MAX_MEGABYTES = 200  # packed or unpacked
MAX_JSON_MEGABYTES = 20
_PICTURE_PART = "picture"
# The other methods cannot be told to stop after so many bytes.
_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED


class _Contents(Value):
    version: int
    encounter: Encounter


def packed(encounter: Encounter, picture: bytes) -> bytes:
    text = msgspec.json.encode(_Contents(VERSION, encounter))
    _check_sizes(len(text), len(picture), encounter.name)
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        archive.writestr(ENCOUNTER_PART, text, zipfile.ZIP_DEFLATED)
        if picture:
            archive.writestr(_PICTURE_PART, picture)
    return output.getvalue()


def read_encounter(path: Path) -> tuple[Encounter, bytes]:
    """With its picture, which is empty if it has none."""
    text, picture = _parts(path)
    data = typed_json.parse(text, path)
    version = data.get("version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise too_new(path, version)
    encounter = typed_json.convert(data, _Contents, path).encounter
    if encounter.picture and not picture:
        raise _damaged(path)
    try:
        fight_of(encounter)
    except Refusal as refusal:
        raise FileError(path, refusal_text(refusal)) from None
    return encounter, picture


def _parts(path: Path) -> tuple[str, bytes]:
    data = read_bytes(path, MAX_MEGABYTES)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = archive.getinfo(ENCOUNTER_PART).file_size
            _check_sizes(size, sum(each.file_size for each in archive.infolist()) - size, path)
            has_picture = _PICTURE_PART in archive.namelist()
            picture = _part(archive, _PICTURE_PART) if has_picture else b""
            return _part(archive, ENCOUNTER_PART).decode("utf-8-sig"), picture
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError):
        raise _damaged(path) from None


def _part(archive: zipfile.ZipFile, name: str) -> bytes:
    info = archive.getinfo(name)
    if info.compress_type not in _METHODS:
        raise ValueError(name)
    with archive.open(info) as part:
        return part.read(info.file_size)  # no more than was checked, whatever it really holds


def _check_sizes(text: int, rest: int, file: object) -> None:
    for size, limit in ((text, MAX_JSON_MEGABYTES), (text + rest, MAX_MEGABYTES)):
        if size > limit * MEGABYTE:
            raise FileError(file, _("it unpacks past the limit of {n} MB").format(n=limit))


def _damaged(path: Path) -> FileError:
    return FileError(path, _("the encounter's file is damaged; ask for it again"))
