"""A file or pasted cells, as tables."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from tracker.storage.files import MEGABYTE, FileError, decode, read_bytes, too_large
from tracker.storage.rosters.headers import find_header, likeness
from tracker.storage.rosters.table import (
    MAX_COLUMNS,
    MAX_LINES,
    MAX_MEGABYTES,
    Table,
    too_many_rows,
)
from tracker.storage.rosters.workbooks import is_workbook, workbook_tables
from tracker.text.language import _

ENCODINGS = {
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "cp1251": "Windows-1251",
    "cp866": "DOS (866)",
    "cp1252": "Windows-1252",
}


class Source:
    def __init__(self, source: Path | str) -> None:
        self.name = source if isinstance(source, Path) else _("Pasted cells")
        self._content = read_bytes(source, MAX_MEGABYTES) if isinstance(source, Path) else source

    @property
    def encoded(self) -> bool:
        """Whether there is an encoding to choose."""
        return isinstance(self._content, bytes) and not is_workbook(self._content)

    @property
    def in_a_code_page(self) -> bool:
        """Text, but not Unicode: only then can the encoding be mistaken."""
        data = self._content
        if isinstance(data, str) or is_workbook(data) or b"\0" in data:
            return False
        return data.decode(errors="ignore").encode() != data

    def tables(self, encoding: str = "") -> list[Table]:
        """Those that are not empty."""
        content = self._content
        if isinstance(content, bytes) and is_workbook(content):
            tables = workbook_tables(content, self.name)
        else:
            text = content if isinstance(content, str) else self._decoded(content, encoding)
            tables = [_best(_splittings(text, self.name))]
        return [each for each in tables if any(map(any, each.rows))]

    def _decoded(self, data: bytes, encoding: str) -> str:
        try:
            return data.decode(encoding) if encoding else decode(data, self.name)
        except UnicodeError:
            cause = _("the text is not in {encoding}").format(encoding=ENCODINGS[encoding])
            raise FileError(self.name, cause) from None


def _best(splittings: Iterator[Table]) -> Table:
    tried = []
    for table in splittings:
        header = table.rows[find_header(table)] if table.rows else []
        if likeness(header).complete:
            return table
        tried.append((likeness(header), table))
    return max(tried, key=lambda each: each[0])[1]


def _splittings(text: str, file: object) -> Iterator[Table]:
    """By each separator, the commonest first."""
    if len(text) > MAX_MEGABYTES * MEGABYTE:
        raise too_large(file, MAX_MEGABYTES)
    text = text.rstrip(",;\t\r\n ")  # spreadsheets save the empty rows that were once formatted
    failure, readings = None, 0
    for separator in sorted(",;\t|", key=text[:10_000].count, reverse=True):
        if readings and separator not in text:
            continue
        source = io.StringIO(text, newline="")
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
        rows: list[list[str]] = []
        try:
            for row in reader:
                if len(rows) > MAX_LINES or any(row[MAX_COLUMNS:]):
                    raise too_many_rows(file)
                rows.append(row[:MAX_COLUMNS])
        except csv.Error:
            place = _("row {n}").format(n=len(rows) + 1)
            failure = FileError(file, _("a cell is too long; is a quotation mark missing?"), place)
        else:
            readings += 1
            yield Table("", rows)
    if failure and not readings:
        raise failure
