"""What a file is, by its content. Its name only decides what the content leaves open."""

import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from pathlib import Path

from tracker.storage.fights import records
from tracker.storage.files import MEGABYTE, FileError, explained
from tracker.text.language import N_, _

ENCOUNTER_SUFFIX = ".dsencounter"
ENCOUNTER_PART = "encounter.json"
MAP_SUFFIXES = ".dd2vtt", ".uvtt", ".df2vtt"
PICTURE_SUFFIXES = ".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff"
_TABLE_SUFFIXES = ".csv", ".tsv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"
_GLANCE = 65_536
_OFFICE_GLANCE = 20 * MEGABYTE


class Kind(Enum):
    FIGHT = N_("a saved fight")
    SCRIPT = N_("a fight script")
    ENCOUNTER = N_("a prepared encounter")
    MAP = N_("a Universal VTT map")
    PICTURE = N_("a picture")
    TABLE = N_("a table")  # any plain text may be one
    EMPTY = N_("an empty file")
    PDF = N_("a PDF document")
    WORD = N_("a Word document")
    DOCUMENT = N_("a text document")
    SLIDES = N_("a presentation")
    BOOK = N_("an e-book")
    ARCHIVE = N_("an archive")
    OTHER_PICTURE = N_("a picture in HEIC, AVIF, JPEG XL, SVG or an editor's own format")
    DUNGEONDRAFT = N_("a Dungeondraft project")
    MEDIA = N_("a sound or a video")
    PAGE = N_("a web page or XML")
    JSON = N_("JSON from another program")
    PROGRAM = N_("a program")
    SHORTCUT = N_("a shortcut")
    DATABASE = N_("a database")
    UNKNOWN = N_("a file of an unknown kind")


USABLE = Kind.FIGHT, Kind.SCRIPT, Kind.ENCOUNTER, Kind.MAP, Kind.PICTURE, Kind.TABLE
_COPY_OUT = N_("Copy a table from it and paste it here, or save a map from it as a picture.")
_ADVICE = {
    **dict.fromkeys((Kind.PDF, Kind.WORD, Kind.DOCUMENT, Kind.SLIDES, Kind.PAGE), _COPY_OUT),
    Kind.ARCHIVE: N_("Unpack it first."),
    Kind.OTHER_PICTURE: N_("Save it as PNG, JPEG or WebP."),
    Kind.DUNGEONDRAFT: N_("Export it as Universal VTT."),
    Kind.SHORTCUT: N_("Use the file that it leads to."),
}
_SIGNATURES = {
    rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|BM....\0\0\0\0|II\*\0|MM\0\*": Kind.PICTURE,
    rb"....ftyp(hei|mif1|avif)|8BPS|gimp xcf|\xff\x0a|....JXL ": Kind.OTHER_PICTURE,
    rb"%PDF-": Kind.PDF,
    rb"\{\\rtf": Kind.DOCUMENT,
    rb"AT&TFORM": Kind.BOOK,
    rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar": Kind.ARCHIVE,
    rb"....ftyp|RIFF....(WAVE|AVI )|OggS\0|fLaC|ID3[\2-\4]|\x1aE\xdf\xa3|\xff\xfb": Kind.MEDIA,
    rb"MZ.\0|\x7fELF|\xcf\xfa\xed\xfe": Kind.PROGRAM,
    rb"L\0\0\0\x01\x14\x02|\[InternetShortcut\]": Kind.SHORTCUT,
    rb"SQLite format 3": Kind.DATABASE,
}
_ZIP_PARTS = {
    ENCOUNTER_PART: Kind.ENCOUNTER,
    "xl": Kind.TABLE,
    "word": Kind.WORD,
    "ppt": Kind.SLIDES,
}
# An OpenDocument or EPUB file begins with its type, uncompressed.
_ZIP_TYPES = {
    b"opendocument.spreadsheet": Kind.TABLE,
    b"opendocument.text": Kind.DOCUMENT,
    b"opendocument.presentation": Kind.SLIDES,
    b"epub+zip": Kind.BOOK,
}
_OFFICE_STREAMS = {"WordDocument": Kind.WORD, "PowerPoint Document": Kind.SLIDES}
_JSON_KEYS = {
    "creation_build": Kind.DUNGEONDRAFT,
    "map_size|pixels_per_grid|line_of_sight": Kind.MAP,
    "combatants|steps|surface|house_rules|map|note|expect": Kind.SCRIPT,
}
_SUFFIXES = {
    ".jsonl": Kind.SCRIPT,  # a fight would have been known by its content
    ".json": Kind.SCRIPT,
    ENCOUNTER_SUFFIX: Kind.ENCOUNTER,
    **dict.fromkeys(MAP_SUFFIXES, Kind.MAP),
    **dict.fromkeys(PICTURE_SUFFIXES, Kind.PICTURE),
    **dict.fromkeys(_TABLE_SUFFIXES, Kind.TABLE),
}


def kind_of(path: Path) -> Kind:
    """Raises FileError if it cannot be read at all."""
    with explained(path), path.open("rb") as file:
        head, suffix = file.read(_GLANCE), path.suffix.lower()
        if not head:
            return Kind.FIGHT if suffix == ".jsonl" else Kind.EMPTY
        if head.startswith((b"PK\3\4", b"PK\5\6")):
            return _zipped(path, head)
        if head.startswith(b"\xd0\xcf\x11\xe0"):
            data = head + file.read(_OFFICE_GLANCE)
            found = (k for name, k in _OFFICE_STREAMS.items() if name.encode("utf-16-le") in data)
            return next(found, Kind.TABLE)
        for signature, kind in _SIGNATURES.items():
            if re.match(signature, head, re.DOTALL):
                return kind
        if records.holds_a_fight(path):
            return Kind.FIGHT
        # A map's picture may come first, and push its other keys to the far end.
        file.seek(max(len(head), (path.stat().st_size - _GLANCE) // 4 * 4))
        text = (head + file.read(_GLANCE)).decode(json.detect_encoding(head), "replace")
    return _written(text.lstrip(), _SUFFIXES.get(suffix))


def _zipped(path: Path, head: bytes) -> Kind:
    for words, kind in _ZIP_TYPES.items():
        if words in head[:128]:
            return kind
    try:
        with zipfile.ZipFile(path) as archive:
            tops = {name.partition("/")[0] for name in archive.namelist()}
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return _SUFFIXES.get(path.suffix.lower(), Kind.ARCHIVE)
    if {"mimetype", "content.xml"} <= tops:
        return Kind.TABLE
    return next((kind for part, kind in _ZIP_PARTS.items() if part in tops), Kind.ARCHIVE)


def _written(text: str, by_name: Kind | None) -> Kind:
    if re.match(r'\{\s*"|\[\s*\{', text):
        found = (kind for keys, kind in _JSON_KEYS.items() if re.search(f'"({keys})"\\s*:', text))
        return next(found, Kind.MAP if by_name is Kind.MAP else Kind.JSON)
    if re.match(r"<(\?xml|!doctype|!--|html|svg)", text, re.IGNORECASE):
        return Kind.OTHER_PICTURE if "<svg" in text[:1000] else Kind.PAGE
    if text.startswith("{"):
        return Kind.SCRIPT
    if re.search(r"[\0-\6]", text):
        return by_name or Kind.UNKNOWN
    has_cells = re.search(r"[,;\t|]", text) and '":' not in text
    return Kind.TABLE if has_cells else by_name or Kind.TABLE


def unusable(path: Path, kind: Kind) -> FileError:
    cause = _("this is {what}, which dS Tracker cannot use.").format(what=_(kind.value))
    return FileError(path, f"{cause} {_(_ADVICE[kind])}" if kind in _ADVICE else cause)


@contextmanager
def expecting(path: Path, wanted: Kind) -> Iterator[None]:
    """Around a reader. If it fails on what is plainly something else, that is named instead."""
    try:
        yield
    except FileError:
        kind = wanted
        with suppress(FileError, OSError):
            kind = kind_of(path) if path.is_file() else wanted  # a pipe cannot be read twice
        # Of these the reader's own complaint says more.
        if kind in (wanted, Kind.TABLE, Kind.SCRIPT, Kind.JSON, Kind.EMPTY, Kind.UNKNOWN):
            raise
        if kind not in USABLE:
            raise unusable(path, kind) from None
        cause = _("this is {what}, and not {wanted}")
        raise FileError(path, cause.format(what=_(kind.value), wanted=_(wanted.value))) from None
