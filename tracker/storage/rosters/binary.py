"""Looking over the records of xls and xlsb sheets for their size, errors and merged cells."""

from collections.abc import Iterator
from struct import iter_unpack, unpack_from

from tracker.storage.rosters.table import (
    MAX_COLUMNS,
    MAX_LINES,
    Survey,
    has_password,
    too_many_rows,
)

_XLS_PASSWORD, _XLS_SHEET, _XLS_END = 0x2F, 0x85, 0x0A
_XLS_FORMULA, _XLS_FLAG_OR_ERROR = 0x06, 0x205
_XLS_CELLS = {_XLS_FORMULA, _XLS_FLAG_OR_ERROR, 0xBD, 0xD6, 0xFD, 0x203, 0x204, 0x27E}
_XLSB_ROW, _XLSB_CELLS, _XLSB_ERRORS, _XLSB_MERGE = 0, range(2, 12), (3, 11), 176
_LAST_SECTOR = 0xFFFFFFFA
_SHORT_STREAM = 4096


def survey_xls(data: bytes, file: object) -> list[Survey]:
    """In the order of the sheets."""
    stream = _workbook_stream(data, file)
    starts = []
    for kind, body in _xls_records(stream, 0):
        if kind == _XLS_PASSWORD:
            raise has_password(file)
        if kind == _XLS_SHEET:
            starts.append(unpack_from("<I", body)[0])
    surveys = {start: Survey([], []) for start in starts}
    for start, survey in surveys.items():
        for kind, body in _xls_records(stream, start):
            if kind in _XLS_CELLS:
                row, column = unpack_from("<HH", body)
                if row > MAX_LINES or column > MAX_COLUMNS:
                    raise too_many_rows(file)
                if (kind == _XLS_FLAG_OR_ERROR and body[7]) or (
                    kind == _XLS_FORMULA and body[6] == 2 and body[12:14] == b"\xff\xff"
                ):
                    survey.errors.append((row, column))
    return [surveys[start] for start in starts]


def _xls_records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    while at + 4 <= len(stream):
        kind, size = unpack_from("<HH", stream, at)
        if kind == _XLS_END:
            return
        yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _numbers(data: bytes) -> list[int]:
    return [each for (each,) in iter_unpack("<I", data)]


def _chain(data: bytes, size: int, following: list[int], at: int) -> bytes:
    sectors: dict[int, bytes] = {}
    while at < _LAST_SECTOR and at not in sectors:
        sectors[at], at = data[at * size : (at + 1) * size], following[at]
    return b"".join(sectors.values())


def _workbook_stream(data: bytes, file: object) -> bytes:
    """An xls file is a small file system, and so is an xlsx file with a password."""
    size = 4096 if data[30] == 12 else 512
    body = data[size:]
    directory_at, _a, _b, short_at, _c, more_at = unpack_from("<6I", data, 48)
    indexes = _numbers(data[76:512])
    while more_at < _LAST_SECTOR and len(indexes) < len(data) // size:
        *more, more_at = _numbers(body[more_at * size : (more_at + 1) * size])
        indexes += more
    following = _numbers(b"".join(body[at * size : (at + 1) * size] for at in indexes))
    entries = list(iter_unpack("<64s52xII4x", _chain(body, size, following, directory_at)))
    streams = {
        name.decode("utf-16-le", "replace").partition("\0")[0].lower(): (at, length)
        for name, at, length in reversed(entries)
    }
    if "encryptedpackage" in streams:
        raise has_password(file)
    at, length = streams.get("workbook") or streams["book"]
    if length >= _SHORT_STREAM:
        return _chain(body, size, following, at)[:length]
    short = _chain(body, size, following, entries[0][1])
    return _chain(short, 64, _numbers(_chain(body, size, following, short_at)), at)[:length]


def survey_xlsb(part: bytes, file: object) -> Survey:
    survey, at, row = Survey([], []), 0, 0
    while at < len(part):
        kind, at = _seven_bits_a_byte(part, at)
        size, at = _seven_bits_a_byte(part, at)
        if kind == _XLSB_ROW:
            (row,) = unpack_from("<I", part, at)
        elif kind in _XLSB_CELLS:
            (column,) = unpack_from("<I", part, at)
            if row > MAX_LINES or column > MAX_COLUMNS:
                raise too_many_rows(file)
            if kind in _XLSB_ERRORS:
                survey.errors.append((row, column))
        elif kind == _XLSB_MERGE:
            top, bottom, left, right = unpack_from("<4I", part, at)
            survey.merges.append(((top, left), (bottom, right)))
        at += size
    return survey


def _seven_bits_a_byte(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for count in range(4):
        value |= (data[at + count] & 0x7F) << 7 * count
        if data[at + count] < 0x80:
            break
    return value, at + count + 1
