"""CSV, TSV, xlsx and ods as plain rows of text."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tracker.storage.files import MEGABYTE, FileError, decode, read_bytes, too_large
from tracker.text.language import _

MAX_MEGABYTES = 20
MAX_ROWS = 10_000
MAX_COLUMNS = 500
# A title, a header and blank lines do not count against the rows.
_MAX_LINES = 2 * MAX_ROWS + 100
_MAX_UNPACKED_MEGABYTES = 100
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Table(NamedTuple):
    sheet: str
    rows: list[list[str]]


def too_many_rows(file: object) -> FileError:
    text = _("the table is past the limit of {rows} rows and {columns} columns")
    return FileError(file, text.format(rows=MAX_ROWS, columns=MAX_COLUMNS))


def read_tables(path: Path) -> Iterator[Table]:
    """Every way to see the file as a table: each sheet, or each separator."""
    data = read_bytes(path, MAX_MEGABYTES)
    if data.startswith(_WORKBOOK_STARTS):
        return _sheets(data, path)
    return text_tables(decode(data, path), path)


def text_tables(text: str, file: object) -> Iterator[Table]:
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
                if len(rows) > _MAX_LINES or any(row[MAX_COLUMNS:]):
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


def _sheets(data: bytes, file: Path) -> Iterator[Table]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    unreadable = FileError(
        file, _("the workbook cannot be read; save it again as xlsx, ods or CSV")
    )
    try:
        book = CalamineWorkbook.from_filelike(_prepared(data, file))
        shown_first = sorted(
            book.sheets_metadata, key=lambda s: s.visible != SheetVisibleEnum.Visible
        )
        for sheet in shown_first:
            cells = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            yield Table(sheet.name, [[_text(cell) for cell in row] for row in cells])
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        EOFError,
        RuntimeError,
        ValueError,
    ):
        raise unreadable from None


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _prepared(data: bytes, file: Path) -> io.BytesIO:
    """The reader fills a whole rectangle with cells, so its size is checked in the XML first.

    It also reads a formula's error as an empty cell, so such cells are marked as text.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [
            each
            for each in archive.infolist()
            if each.filename.endswith((".xml", ".rels", "mimetype"))
        ]
        if sum(each.file_size for each in parts) > _MAX_UNPACKED_MEGABYTES * MEGABYTE:
            raise too_many_rows(file)
        with zipfile.ZipFile(output := io.BytesIO(), "w") as prepared:
            for part in parts:
                xml = archive.read(part)
                if "worksheets/" in part.filename:
                    _check_xlsx(xml, file)
                    xml = re.sub(rb' t="e"(?=[^<>]*>)', b' t="str"', xml)
                elif part.filename == "content.xml":
                    _check_ods(xml, file)
                    xml = xml.replace(b' office:string-value=""', b"")
                prepared.writestr(part.filename, xml)
    output.seek(0)
    return output


def _check_xlsx(xml: bytes, file: Path) -> None:
    # Only a filled cell with a long address can lie beyond the limits.
    for cell in re.finditer(rb' r="([A-Z]{3}\d+|[A-Z]+\d{5,})"[^<>]*(?<!/)>', xml):
        letters = cell[1].rstrip(b"0123456789")
        if len(letters) > 2 or int(cell[1][len(letters) :]) > _MAX_LINES:
            raise too_many_rows(file)


def _check_ods(xml: bytes, file: Path) -> None:
    row = column = 0
    for tag in re.finditer(rb"<table:table(-row|-cell|)[ >/][^<>]*", xml):
        repeated = re.search(rb'-repeated="(\d+)"', tag[0])
        times = int(repeated[1]) if repeated else 1
        if tag[1] == b"-cell":
            column += times
            if b"value-type" in tag[0] and (row > _MAX_LINES or column > MAX_COLUMNS):
                raise too_many_rows(file)
        else:
            row, column = row + times if tag[1] else 0, 0
