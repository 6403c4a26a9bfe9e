"""What the commands share: their parser, their output and their exit statuses."""

import argparse
from collections.abc import Callable
from typing import NoReturn

import msgspec

from tracker.text.language import _

DONE, REFUSED, UNREADABLE = 0, 1, 2


class Parser(argparse.ArgumentParser):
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


def print_json(data: object) -> None:
    print(msgspec.json.format(msgspec.json.encode(data), indent=0).decode(), flush=True)


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            wanted = _("a whole number from {low} to {high}").format(low=low, high=high)
            raise argparse.ArgumentTypeError(wanted)
        return int(text)

    return read
