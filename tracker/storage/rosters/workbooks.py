"""The sheets of xlsx, xlsb, xls and ods files."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterable

from tracker.storage.files import MEGABYTE, FileError
from tracker.storage.rosters.binary import survey_xls, survey_xlsb
from tracker.storage.rosters.cells import nearly_whole
from tracker.storage.rosters.table import (
    MAX_COLUMNS,
    MAX_LINES,
    Place,
    Survey,
    Table,
    has_password,
    too_many_rows,
)
from tracker.text.language import _

_MAX_UNPACKED_MEGABYTES = 100
_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGE = zipfile.BadZipFile, zlib.error, struct.error, OSError, EOFError, RuntimeError
_UNCOMPUTED = re.compile(
    rb'<c( r="\w+")(?: s="\d+")?(?: t="n")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>'
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def workbook_tables(data: bytes, file: object) -> list[Table]:
    """The library fills a whole rectangle with cells, so a sheet is measured before it is read."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    tables = []
    try:
        data, surveys = (
            _unzipped(data, file) if data[:4] == _ZIP else (data, survey_xls(data, file))
        )
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for at, about in enumerate(book.sheets_metadata):
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_index(at)
            survey = surveys[at] if at < len(surveys) else Survey([], [])
            rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            for row, column in survey.errors:
                rows += [[] for _each in range(row + 1 - len(rows))]
                rows[row] += [""] * (column + 1 - len(rows[row]))
                rows[row][column] = _("#ERROR!")
            merged = _merged_down(sheet.merged_cell_ranges or survey.merges, len(rows))
            tables.append(
                Table(about.name, rows, merged, about.visible != SheetVisibleEnum.Visible)
            )
    except BaseException as error:
        # The library panics at some cells, with an exception that cannot be imported.
        damage = isinstance(error, (CalamineError, ValueError, LookupError, *_DAMAGE))
        if not damage and type(error).__name__ != "PanicException":
            raise
        cause = _("the workbook cannot be read; save it again as xlsx, ods or CSV")
        raise FileError(file, cause) from None
    return tables


def _text(cell: object) -> str:
    return str(round(cell)) if isinstance(cell, float) and nearly_whole(cell) else str(cell)


def _merged_down(merges: Iterable[tuple[Place, Place]], height: int) -> dict[Place, int]:
    merged: dict[Place, int] = {}
    for (top, left), (bottom, _right) in merges:
        for row in range(top + 1, min(bottom + 1, height)):
            if (row, left) in merged or left > MAX_COLUMNS:
                break
            merged[row, left] = top
    return merged


def _unzipped(data: bytes, file: object) -> tuple[bytes, list[Survey]]:
    """With a formula's error marked as text, where the library would see an empty cell."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        wanted = [
            each
            for each in archive.infolist()
            if each.filename.endswith((".xml", ".bin", ".rels", "mimetype"))
        ]
        if sum(each.file_size for each in wanted) > _MAX_UNPACKED_MEGABYTES * MEGABYTE:
            raise too_many_rows(file)
        parts = {each.filename: archive.read(each) for each in wanted}
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise has_password(file)
    surveys = _survey_xlsb(parts, file) if "xl/workbook.bin" in parts else []
    with zipfile.ZipFile(output := io.BytesIO(), "w") as prepared:
        for name, part in parts.items():
            if "worksheets/" in name and name.endswith(".xml"):
                _check_xlsx(part, file)
                part = re.sub(rb' t="e"(?=[^<>]*>)', b' t="str"', part)
                part = _UNCOMPUTED.sub(rb'<c\1 t="str"><v>=\2</v></c>', part)
            elif name == "content.xml":
                surveys = _survey_ods(part, file)
                part = part.replace(b' office:string-value=""', b"")
            prepared.writestr(name, part)
    return output.getvalue(), surveys


def _check_xlsx(xml: bytes, file: object) -> None:
    # Only a filled cell with a long address can lie beyond the limits.
    for cell in re.finditer(rb' r="([A-Z]{3}\d+|[A-Z]+\d{5,})"[^<>]*(?<!/)>', xml):
        letters = cell[1].rstrip(b"0123456789")
        if len(letters) > 2 or int(cell[1][len(letters) :]) > MAX_LINES:
            raise too_many_rows(file)


def _survey_xlsb(parts: dict[str, bytes], file: object) -> list[Survey]:
    """The workbook lists its sheets in order, by the ids of their links."""
    found = {}
    for link in re.findall(r"<Relationship [^<>]*", parts["xl/_rels/workbook.bin.rels"].decode()):
        said = dict(re.findall(r'(\w+)="([^"]*)"', link))
        if said["Type"].endswith("sheet"):
            named = struct.pack("<I", len(said["Id"])) + said["Id"].encode("utf-16-le")
            part = parts["xl/" + said["Target"].removeprefix("/xl/")]
            found[parts["xl/workbook.bin"].index(named)] = survey_xlsb(part, file)
    return [found[at] for at in sorted(found)]


def _survey_ods(xml: bytes, file: object) -> list[Survey]:
    surveys: list[Survey] = []
    row = column = 0
    for tag in re.finditer(rb"<table:(?:covered-)?table(-row|-cell|)[ >/][^<>]*", xml):
        repeated = re.search(rb'-repeated="(\d+)"', tag[0])
        times = int(repeated[1]) if repeated else 1
        if tag[1] == b"-cell":
            if down := re.search(rb'rows-spanned="(\d+)"', tag[0]):
                surveys[-1].merges.append(((row - 1, column), (row - 2 + int(down[1]), column)))
            column += times
            if b"value-type" in tag[0] and (row > MAX_LINES or column > MAX_COLUMNS):
                raise too_many_rows(file)
        elif tag[1]:
            row, column = row + times, 0
        else:
            row = 0
            surveys.append(Survey([], []))
    return surveys
