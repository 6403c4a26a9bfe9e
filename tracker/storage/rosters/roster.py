"""Rosters: a table of combatants, read whole or not at all, and written for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from tracker.rules.mechanics.lineup import fresh_names
from tracker.rules.state.sheet import Sheet
from tracker.storage.files import FileError
from tracker.storage.rosters.cells import (
    CHOICES,
    COLUMNS,
    COMBATANT_COLUMNS,
    NONE,
    BadCell,
    as_text,
    clean,
    column_called,
    column_title,
    is_empty,
    says_none,
)
from tracker.storage.rosters.gear import BadRow, Gear, Row, gear_rows, require
from tracker.storage.rosters.spreadsheets import (
    MAX_ROWS,
    Table,
    read_tables,
    text_tables,
    too_many_rows,
)
from tracker.text.language import _, current_language
from tracker.text.names import field_name, listed
from tracker.text.search import folded

REQUIRED = ("name", "ap", "con", "hp", "ac")
# An export always has these, to be filled in. It has the others only if someone uses them.
_ALWAYS_WRITTEN = COMBATANT_COLUMNS.keys() - {"count", "in_hand"}
_ALWAYS_WRITTEN |= {"weapon", "skill", "weapon_ap", "range", "damage", "burst_length", "grouping"}
_HEADER_WITHIN = 100  # rows that are not blank


class Roster(NamedTuple):
    sheets: list[Sheet]
    warnings: list[str]


def read_roster(path: Path) -> Roster:
    return _roster(read_tables(path), path)


def pasted_roster(text: str) -> Roster:
    return _roster(text_tables(text, _("Pasted cells")), _("Pasted cells"))


def _roster(tables: Iterable[Table], file: object) -> Roster:
    closest: list[str] = []
    for table in tables:
        filled = [at for at, row in enumerate(table.rows) if any(row)]
        for at in filled[:_HEADER_WITHIN]:
            if not _missing(table.rows[at]):
                roster = _Reader(table, at, file).read()
                if roster.sheets:
                    return roster
            if not closest or len(_missing(table.rows[at])) < len(_missing(closest)):
                closest = table.rows[at]
    cause = _("no combatants. Columns found: {found}. Missing: {missing}").format(
        found=listed([clean(cell)[:30] for cell in closest if clean(cell)], 30) or "—",
        missing=", ".join(_both_names(key) for key in _missing(closest)) or _("rows under them"),
    )
    raise FileError(file, cause)


def _both_names(key: str) -> str:
    return key if current_language() == "en" else f"{field_name(key)} ({key})"


def _missing(header: list[str]) -> list[str]:
    found = {column_called(cell) for cell in header}
    return [key for key in REQUIRED if key not in found]


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class _Reader:
    def __init__(self, table: Table, header_at: int, file: object) -> None:
        self.table, self.file, self.at = table, file, header_at
        self.header = [clean(cell) for cell in table.rows[header_at]]
        self.warnings: list[str] = []
        self.columns: dict[str, int] = {}
        for index, title in enumerate(self.header):
            key = column_called(title)
            if key in self.columns:
                raise self.fault(index, _("this column is there twice"))
            if key:
                self.columns[key] = index
            elif title or any(any(row[index : index + 1]) for row in table.rows[header_at:]):
                text = _("Column “{name}” is not known, and is left out")
                self.warnings.append(text.format(name=title or _letters(index)))

    def fault(self, column: int | str, cause: str) -> FileError:
        index = self.columns.get(column) if isinstance(column, str) else column
        title = column_title(str(column)) if index is None else _letters(index)
        if index is not None and any(self.header[index : index + 1]):
            title += f" ({self.header[index]})"
        place = _("row {row}, column {column}").format(row=self.at + 1, column=title)
        return FileError(
            self.file, cause, f"{self.table.sheet}, {place}" if self.table.sheet else place
        )

    def read(self) -> Roster:
        rows = [(at, row) for at, row in enumerate(self.table.rows) if at > self.at and any(row)]
        if len(rows) > MAX_ROWS:
            raise too_many_rows(self.file)
        entries: list[tuple[int, Row, Gear]] = []
        for at, row in rows:
            self.at = at
            if self._is_data(row) and (values := self._values(row)):
                figures = {key: values[key] for key in COMBATANT_COLUMNS if key in values}
                try:
                    if figures or not entries:
                        require(figures, REQUIRED)
                        entries.append((at, figures, Gear()))
                    entries[-1][2].read(values)
                except BadRow as error:
                    raise self.fault(error.column, str(error)) from None
        return Roster(list(self._sheets(entries)), self.warnings)

    def _is_data(self, row: list[str]) -> bool:
        name = row[self.columns["name"] : self.columns["name"] + 1]
        if name and column_called(name[0]) == "name" and not _missing(row):
            if [column_called(cell) for cell in row if clean(cell)] != [
                column_called(cell) for cell in self.header if cell
            ]:
                raise self.fault("name", _("a second header, with other columns"))
            return False
        for index in range(len(self.header), len(row)):
            if not is_empty(row[index]):
                raise self.fault(index, _("more cells than the header has; quote any commas"))
        return True

    def _values(self, row: list[str]) -> dict[str, Any]:
        values = {}
        for key, index in self.columns.items():
            if index < len(row) and row[index] and not is_empty(row[index]):
                try:
                    values[key] = COLUMNS[key](row[index])
                except BadCell as error:
                    found = f"“{clean(row[index])[:40]}”"
                    cause = _("expected {wanted}, found {found}").format(wanted=error, found=found)
                    raise self.fault(key, cause) from None
        # A spreadsheet's column of ticks says "no" on every row, those of other things too.
        return {k: v for k, v in values.items() if v is not False or k in COMBATANT_COLUMNS}

    def _in_hand(self, typed: object, gear: Gear) -> str | None:
        if not isinstance(typed, str):
            return "" if typed is NONE else None
        names = [each.name for each in gear.weapons]
        if typed in names:
            return typed
        if alike := [name for name in names if folded(name) == folded(typed)]:
            return alike[0]
        wanted = _("one of: {words}").format(words=listed([_("no"), *names]))
        cause = _("expected {wanted}, found {found}").format(wanted=wanted, found=f"“{typed[:40]}”")
        raise self.fault("in_hand", cause)

    def _sheets(self, entries: list[tuple[int, Row, Gear]]) -> Iterator[Sheet]:
        taken: dict[str, None] = {}
        for at, figures, gear in entries:
            self.at, count, name = at, figures.pop("count", 1), figures["name"]
            figures["in_hand"] = self._in_hand(figures.get("in_hand"), gear)
            figures |= {"weapons": tuple(gear.weapons), "items": tuple(gear.items.values())}
            if len(taken) + count > MAX_ROWS:
                raise too_many_rows(self.file)
            if count == 1 and name in taken:
                raise self.fault("name", _("the name “{name}” is used twice").format(name=name))
            kin = [each for each in taken if each.startswith(name[:100])] if count > 1 else []
            for each in fresh_names(kin, name, count):
                taken[each] = None
                yield replace(Sheet(**figures), name=each)


def roster_data(sheet: Sheet) -> dict[str, Any]:
    """As a script's combatant, with the defaults spelt out."""
    data = asdict(sheet) | {"max_hp": sheet.full_hp}
    if sheet.in_hand is None:
        del data["in_hand"]
    only_if_used = "at", "notes", "revealed", "items"
    return {key: value for key, value in data.items() if value or key not in only_if_used}


def roster_csv(sheets: Iterable[Sheet]) -> bytes:
    """Excel needs the byte-order mark, and the Russian Excel needs semicolons."""
    russian = current_language() == "ru"
    rows = [row for sheet in sheets for row in _rows(sheet)]
    used = _ALWAYS_WRITTEN.union(*rows)
    columns = [key for key in COLUMNS if key in used]
    output = io.StringIO(newline="")
    writer = csv.writer(output, delimiter=";" if russian else ",")
    writer.writerow(map(column_title, columns))
    writer.writerows([_cell(key, row.get(key), russian) for key in columns] for row in rows)
    return output.getvalue().encode("utf-8-sig")


def _rows(sheet: Sheet) -> list[Row]:
    rows = list(gear_rows(sheet)) or [{}]
    rows[0] |= {key: value for key, value in asdict(sheet).items() if value is not None}
    if sheet.in_hand == "":
        rows[0]["in_hand"] = NONE
    return rows


def _cell(key: str, value: object, decimal_comma: bool) -> str:
    if value is None or value is False:
        return ""
    if value is True:
        return _("yes")
    if value is NONE:
        return _("no")
    if isinstance(value, str):
        if key in ("in_hand", "inflicts") and says_none(value):
            return f"'{value}"
        return _(CHOICES[key][value]) if key in CHOICES else as_text(value)
    return str(value).removesuffix(".0").replace(".", "," if decimal_comma else ".")
