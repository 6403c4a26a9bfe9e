"""Rosters: a table of combatants, read whole or not at all, and written for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from tracker.rules.mechanics.lineup import fresh_names
from tracker.rules.state.gear import Burst, Weapon
from tracker.rules.state.sheet import Sheet
from tracker.storage.files import FileError
from tracker.storage.rosters.cells import (
    CHOICES,
    COLUMNS,
    COMBATANT_COLUMNS,
    WEAPON_COLUMNS,
    BadCell,
    as_text,
    clean,
    column_called,
    is_empty,
)
from tracker.storage.rosters.spreadsheets import (
    MAX_ROWS,
    Table,
    read_tables,
    text_tables,
    too_many_rows,
)
from tracker.text.language import _, current_language
from tracker.text.names import field_name, listed

REQUIRED = ("name", "ap", "con", "hp", "ac")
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
        title = field_name(str(column)) if index is None else _letters(index)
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
        entries: list[tuple[int, dict[str, Any]]] = []
        for at, row in rows:
            self.at = at
            if self._is_data(row) and (values := self._values(row)):
                figures = {key: values[key] for key in COMBATANT_COLUMNS if key in values}
                if figures or not entries:
                    self._require(figures, REQUIRED)
                    entries.append((at, figures | {"weapons": ()}))
                if values.keys() & WEAPON_COLUMNS.keys():
                    entries[-1][1]["weapons"] += (self._weapon(values),)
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
        return values

    def _require(self, values: dict[str, Any], keys: Iterable[str]) -> None:
        for key in keys:
            if key not in values:
                raise self.fault(key, _("expected a value, found an empty cell"))

    def _weapon(self, values: dict[str, Any]) -> Weapon:
        self._require(values, ("weapon", "skill", "weapon_ap"))
        burst = None
        if "grouping" in values or values.get("burst_length", 1) > 1:
            self._require(values, ("burst_length", "grouping"))
            burst = Burst(values["burst_length"], values["grouping"])
        name, skill, ap = values["weapon"], values["skill"], values["weapon_ap"]
        return Weapon(name, skill, ap, values.get("range"), values.get("damage"), burst)

    def _sheets(self, entries: list[tuple[int, dict[str, Any]]]) -> Iterator[Sheet]:
        taken: dict[str, None] = {}
        for at, figures in entries:
            self.at, count, name = at, figures.pop("count", 1), figures["name"]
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
    data["weapons"] = [
        {key: value for key, value in asdict(weapon).items() if value is not None}
        for weapon in sheet.weapons
    ]
    return {
        key: value for key, value in data.items() if value or key not in ("at", "notes", "revealed")
    }


def roster_csv(sheets: Iterable[Sheet]) -> bytes:
    """Excel needs the byte-order mark, and the Russian Excel needs semicolons."""
    russian = current_language() == "ru"
    columns = [key for key in COLUMNS if key != "count"]
    output = io.StringIO(newline="")
    writer = csv.writer(output, delimiter=";" if russian else ",")
    writer.writerow(field_name(key) for key in columns)
    for sheet in sheets:
        rows = [_weapon_cells(weapon) for weapon in sheet.weapons] or [{}]
        rows[0] |= asdict(sheet)
        writer.writerows([_cell(key, row.get(key), russian) for key in columns] for row in rows)
    return output.getvalue().encode("utf-8-sig")


def _weapon_cells(weapon: Weapon) -> dict[str, Any]:
    cells = {"weapon": weapon.name, "skill": weapon.skill, "weapon_ap": weapon.ap}
    cells |= {"range": weapon.range, "damage": weapon.damage}
    if weapon.burst:
        cells |= {"burst_length": weapon.burst.length, "grouping": weapon.burst.grouping}
    return cells


def _cell(key: str, value: object, decimal_comma: bool) -> str:
    if value is None or value is False:
        return ""
    if value is True:
        return _("yes")
    if isinstance(value, str):
        return _(CHOICES[key][value]) if key in CHOICES else as_text(value)
    return str(value).removesuffix(".0").replace(".", "," if decimal_comma else ".")
