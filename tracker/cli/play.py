"""`play`: scripts, played to their reports."""

import sys
from pathlib import Path

from tracker.cli.console import DONE, REFUSED, UNREADABLE, Parser
from tracker.cli.show import print_fight
from tracker.referee.opening import open_fight
from tracker.referee.referee import Referee
from tracker.storage.fights.script import read_script
from tracker.storage.files import FileError
from tracker.storage.kinds import Kind, expecting
from tracker.text.language import _


def run(arguments: list[str]) -> int:
    parser = Parser("play", _("Play fight scripts, and print one JSON report for each."))
    parser.add_argument("scripts", metavar="SCRIPT", type=Path, nargs="+")
    text = _("keep the fight in FILE; if it holds a fight, continue it")
    parser.add_argument("--save", metavar="FILE", type=Path, help=text)
    parser.add_players()
    options = parser.parse_intermixed_args(arguments)
    status = DONE
    for path in options.scripts:
        try:
            status = max(status, _play_one(path, options.save, options.players, options.seat))
        except FileError as error:
            print(error, file=sys.stderr)
            status = UNREADABLE
    return status


def _play_one(path: Path, save: Path | None, players: bool, seat: str | None) -> int:
    with expecting(path, Kind.SCRIPT):
        script = read_script(path)
    referee = open_fight(save, Referee()) if save else Referee()
    try:
        refused = referee.play_script(script, path)
    finally:
        referee.close()
    if referee.trouble:
        raise FileError(
            save, _("the fight could not be saved: {cause}").format(cause=referee.trouble)
        )
    sender = script.steps[refused[0] - 1].seat if refused else None
    print_fight(referee, players, seat, refused, sender)
    return REFUSED if refused else DONE
