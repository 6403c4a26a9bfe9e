"""`roster`: a table of combatants, as JSON."""

import sys
from pathlib import Path

from tracker.cli.console import DONE, Parser, print_json
from tracker.storage.kinds import Kind, expecting
from tracker.storage.rosters.roster import read_roster, roster_data
from tracker.text.language import _


def run(arguments: list[str]) -> int:
    parser = Parser("roster", _("Read combatants from CSV, TSV or a workbook, and print JSON."))
    parser.add_argument("file", metavar="FILE", type=Path)
    path = parser.parse_args(arguments).file
    with expecting(path, Kind.TABLE):
        roster = read_roster(path)
    for warning in roster.warnings:
        print(f"{path}: {warning}", file=sys.stderr)
    print_json([roster_data(sheet) for sheet in roster.sheets])
    return DONE
