"""A small xlsx file can describe an enormous table, so it is measured before it is read."""

import zipfile

import pytest

from tests.support import DATA
from tracker.storage.files import FileError
from tracker.storage.rosters.roster import read_roster

PARTY = DATA / "rosters" / "party.xlsx"


@pytest.fixture
def party_with(tmp_path):
    """The party's workbook, with more XML after the last row of each sheet."""

    def write(more):
        path = tmp_path / "party.xlsx"
        with zipfile.ZipFile(PARTY) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
            for name in old.namelist():
                new.writestr(name, old.read(name).replace(b"</sheetData>", more + b"</sheetData>"))
        return path

    return write


@pytest.mark.parametrize(("column", "row"), [("A", 30_000), ("AAA", 50)])
def test_a_filled_cell_far_away_is_refused(party_with, column, row):
    cell = f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row>'
    with pytest.raises(FileError, match="limit of 10000 rows and 500 columns"):
        read_roster(party_with(cell.encode()))


def test_a_cell_far_away_that_is_only_formatted_does_no_harm(party_with):
    path = party_with(b'<row r="30000"><c r="AAA30000" s="0"/></row>')
    assert read_roster(path).sheets == read_roster(PARTY).sheets


def test_a_workbook_that_unpacks_past_100_mb_is_refused(party_with):
    with pytest.raises(FileError, match="past the limit"):
        read_roster(party_with(b" " * 101 * 2**20))
