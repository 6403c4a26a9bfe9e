"""The command line. Only opening the window loads Qt."""

import argparse
import gc
import io
import os
import sys
from pathlib import Path
from typing import NoReturn

import msgspec

from tracker import __version__
from tracker.referee.opening import open_fight, read_fight
from tracker.referee.referee import Referee
from tracker.rules.state.refusal import Refusal
from tracker.storage.fights.script import read_script
from tracker.storage.files import FileError
from tracker.text.language import _, set_language, system_language
from tracker.text.refusals import refusal_text

DONE, REFUSED, UNREADABLE = 0, 1, 2
_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, epilog: str = "") -> None:
        super().__init__(
            f"ds-tracker {command}".strip(),
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            add_help=False,
        )
        self.add_argument("-h", "--help", action="help", help=_("show this help"))

    def add_players(self) -> None:
        text = _("print the data of the players' screen in place of the report")
        self.add_argument("--players", action="store_true", help=text)

    def error(self, message: str) -> NoReturn:
        self.exit(UNREADABLE, f"{self.prog}: {message}. {_('Try --help.')}\n")


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    set_language(system_language())
    commands = {"play": _play, "show": _show, "roster": _roster}
    try:
        if arguments and arguments[0] in commands:
            return commands[arguments[0]](arguments[1:])
        return _window(arguments)
    except FileError as error:
        print(error, file=sys.stderr)
        return UNREADABLE
    except BrokenPipeError:
        # The reader has gone, as `head` does; spare the last flush the same error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        from tracker.storage.error_log import log_fault

        print(log_fault(error), file=sys.stderr)
        return UNREADABLE


def _print(data: object) -> None:
    print(msgspec.json.format(msgspec.json.encode(data), indent=0).decode(), flush=True)


def _print_fight(referee: Referee, players: bool, refused: tuple[int, Refusal] | None) -> None:
    refusal = None
    if refused:
        refusal = {"step": refused[0], "code": refused[1].code, "message": refusal_text(refused[1])}
    if not players:
        _print(referee.history.report() | {"refused": refusal})
        return
    from tracker.audience.screen import screen_data, screen_of
    from tracker.audience.view import players_view

    _print(screen_data(screen_of(players_view(referee.history.audience))))
    if refusal:
        print(_("Step {step} was refused: {message}").format(**refusal), file=sys.stderr)


def _play(arguments: list[str]) -> int:
    parser = _Parser("play", _("Play fight scripts, and print one JSON report for each."))
    parser.add_argument("scripts", metavar="SCRIPT", type=Path, nargs="+")
    text = _("keep the fight in FILE; if it holds a fight, continue it")
    parser.add_argument("--save", metavar="FILE", type=Path, help=text)
    parser.add_players()
    options = parser.parse_intermixed_args(arguments)
    status = DONE
    for path in options.scripts:
        try:
            status = max(status, _play_one(path, options.save, options.players))
        except FileError as error:
            print(error, file=sys.stderr)
            status = UNREADABLE
    return status


def _play_one(path: Path, save: Path | None, players: bool) -> int:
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
    _print_fight(referee, players, refused)
    return REFUSED if refused else DONE


def _show(arguments: list[str]) -> int:
    parser = _Parser("show", _("Print the report of a saved fight, and change nothing."))
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_players()
    options = parser.parse_args(arguments)
    _print_fight(read_fight(options.file), options.players, None)
    return DONE


def _roster(arguments: list[str]) -> int:
    from tracker.storage.rosters.roster import read_roster, roster_data

    parser = _Parser("roster", _("Read combatants from CSV, TSV, xlsx or ods, and print JSON."))
    parser.add_argument("file", metavar="FILE", type=Path)
    path = parser.parse_args(arguments).file
    roster = read_roster(path)
    for warning in roster.warnings:
        print(f"{path}: {warning}", file=sys.stderr)
    _print([roster_data(sheet) for sheet in roster.sheets])
    return DONE


def _window(arguments: list[str]) -> int:
    parser = _Parser(
        "",
        _("A combat tracker for Fallout dS. With no FILE it resumes the last fight."),
        _(
            "without a window (each has its own --help):\n"
            "  play SCRIPT...  play fight scripts and print their reports\n"
            "  show FILE       print the report of a saved fight\n"
            "  roster FILE     read a table of combatants and print it as JSON\n\n"
            "exit status: 0 done, 1 a step was refused, 2 a file cannot be read"
        ),
    )
    parser.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help=_("a saved fight, or a script to play")
    )
    parser.add_argument("--sample", action="store_true", help=_("open the sample fight"))
    parser.add_argument(
        "--version",
        action="version",
        version=f"dS Tracker {__version__}",
        help=_("show the version"),
    )
    options = parser.parse_args(arguments)
    gc.disable()  # until the window is up: starting makes many objects, and no garbage
    try:
        from tracker.ui.shell.app import run
    except ImportError as error:
        print(_("Qt cannot be loaded: {cause}").format(cause=error), file=sys.stderr)
        return UNREADABLE
    return run(options.file, options.sample)
