"""The command line. Only opening the window loads Qt."""

import io
import os
import sys
from importlib import import_module

from tracker.cli.console import DONE, UNREADABLE
from tracker.storage.files import FileError
from tracker.text.language import set_language, system_language

# Each is a module here with a `run`, loaded only when it is asked for.
COMMANDS = "play", "show", "roster", "map", "advise", "simulate"
_INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    set_language(system_language())
    named = bool(arguments) and arguments[0] in COMMANDS
    try:
        command = import_module(f"tracker.cli.{arguments[0] if named else 'window'}")
        return int(command.run(arguments[1:] if named else arguments))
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
