"""`show`: the report of a saved fight."""

import sys
from pathlib import Path

from tracker.cli.console import DONE, Parser, print_json
from tracker.referee.opening import read_fight
from tracker.referee.referee import Referee
from tracker.rules.state.refusal import Refusal
from tracker.storage.kinds import Kind, expecting
from tracker.text.language import _
from tracker.text.refusals import refusal_text


def run(arguments: list[str]) -> int:
    parser = Parser("show", _("Print the report of a saved fight, and change nothing."))
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_players()
    options = parser.parse_args(arguments)
    with expecting(options.file, Kind.FIGHT):
        referee = read_fight(options.file)
    print_fight(referee, options.players, None)
    return DONE


def print_fight(referee: Referee, players: bool, refused: tuple[int, Refusal] | None) -> None:
    refusal = None
    if refused:
        refusal = {"step": refused[0], "code": refused[1].code, "message": refusal_text(refused[1])}
    if not players:
        print_json(referee.history.report() | {"refused": refusal})
        return
    from tracker.audience.screen import screen_data, screen_of
    from tracker.audience.view import players_view

    print_json(screen_data(screen_of(players_view(referee.history.audience))))
    if refusal:
        print(_("Step {step} was refused: {message}").format(**refusal), file=sys.stderr)
