"""The fight file's format: a header line, then one checksummed JSON record to a line."""

import codecs
import re
import zlib
from fractions import Fraction
from pathlib import Path

import msgspec

from tracker.referee.history import History
from tracker.rules.engine.events import Event
from tracker.rules.engine.steps import Step
from tracker.rules.resolve import Entry
from tracker.rules.state.dice import Thrown
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.values import Value
from tracker.storage.files import FileError, explained, is_utf16, too_new
from tracker.storage.typed_json import line_place
from tracker.text.language import _

VERSION = 1
HEADER = b'{"format":"ds-tracker fight","version":%d}\n' % VERSION
_ANY_HEADER = re.compile(rb'\s*\{\s*"format":\s*"ds-tracker fight",\s*"version":\s*(\d{1,9})\b')
_SUM = b'{"sum":"%08x",'
_SUM_LENGTH = len(_SUM % 0)
_OPENING = 4096


class Record(Value):
    """A step, a move through the history, or a new title."""

    sum: str = ""
    step: Step | None = None
    dice: tuple[Thrown, ...] = ()
    events: tuple[Event, ...] = ()
    seek: int | None = None
    title: str | None = None


def _fraction(kind: type, text: object) -> Fraction:
    if not isinstance(text, str) or not (parts := re.fullmatch(r"(\d+)(?:/([1-9]\d*))?", text)):
        raise ValueError(text)
    return Fraction(int(parts[1]), int(parts[2] or 1))


_encode = msgspec.json.Encoder(enc_hook=str).encode
_decode = msgspec.json.Decoder(Record, dec_hook=_fraction).decode


def line_of(record: Record, previous_sum: int) -> tuple[bytes, int]:
    """Each sum runs on from the last, so a line that is lost or moved shows too."""
    body = _encode(record)[1:]
    checksum = zlib.crc32(body, previous_sum)
    return _SUM % checksum + body + b"\n", checksum


class Contents:
    """What the whole lines of a file hold."""

    def __init__(self) -> None:
        self.history = History()
        self.title = ""
        self.checksum = 0
        self.data = bytearray(HEADER)

    def take(self, line: bytes) -> bool:
        """Fold one line in. False, with nothing changed, if it is not sound."""
        checksum = zlib.crc32(line[_SUM_LENGTH:], self.checksum)
        if line[:_SUM_LENGTH] != _SUM % checksum:
            return False
        try:
            record = _decode(line)
            if record.step is not None:
                self.history.append(Entry(record.step, record.dice, record.events))
            elif record.seek is not None:
                self.history.seek(record.seek)
        except (ValueError, KeyError, RecursionError, Refusal, msgspec.DecodeError):
            return False
        self.title = self.title if record.title is None else record.title
        self.checksum = checksum
        self.data += line + b"\n"
        return True


class Damaged(FileError):
    def __init__(self, file: object, line: int, intact: Contents) -> None:
        super().__init__(file, _("the saved fight is damaged here"), line_place(line))
        self.intact = intact


def _as_written(data: bytes) -> bytes:
    """Undo what a text editor does to the encoding."""
    if is_utf16(data):
        return data.decode("utf-16", "ignore").encode()
    return data.removeprefix(codecs.BOM_UTF8)


def _opens_a_fight(opening: bytes) -> bool:
    opening = _as_written(opening)
    return HEADER.startswith(opening) or bool(_ANY_HEADER.match(opening)) or b'{"sum":"' in opening


def holds_a_fight(path: Path) -> bool:
    with explained(path), path.open("rb") as file:
        return _opens_a_fight(file.read(_OPENING))


def read_file(path: Path) -> bytes:
    with explained(path), path.open("rb") as file:
        opening = file.read(_OPENING)
        if not _opens_a_fight(opening):
            raise FileError(path, _("this is not a saved fight"), line_place(1))
        return opening + file.read()


def contents_of(data: bytes, file: object) -> Contents:
    """A last line that was cut short is dropped; any other fault raises Damaged."""
    contents, data = Contents(), _as_written(data)
    if HEADER.startswith(data.rstrip(b"\0")):
        return contents
    if (header := _ANY_HEADER.match(data)) and int(header[1]) > VERSION:
        raise too_new(file, int(header[1]), line_place(1))
    lines = data.split(b"\n")
    filled = [(n, bare) for n, line in enumerate(lines, 1) if (bare := line.strip())]
    if not filled or filled[0][1] != HEADER.strip():
        raise Damaged(file, filled[0][0] if filled else 1, contents)
    for number, line in filled[1:]:
        # A whole record followed by a stray byte was altered, and not cut short.
        if not contents.take(line) and (number < len(lines) or contents.take(line[:-1])):
            raise Damaged(file, number, contents)
    return contents


def title_in(data: bytes) -> str:
    """The latest title, without folding the fight."""
    at = data.rfind(b'","title":"')
    try:
        return _decode(data[data.rfind(b"\n", 0, at) + 1 : data.find(b"\n", at)]).title or ""
    except (ValueError, msgspec.DecodeError):
        return ""
