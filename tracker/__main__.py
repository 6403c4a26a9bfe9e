import sys


def _command_line() -> int:
    from tracker.cli.main import main  # not sooner: failing to load is among the things to be told

    return main()


def main() -> int:
    if sys.stderr is None:  # as after a double click on Windows
        from tracker.cli.no_console import run_and_tell

        return run_and_tell(_command_line)
    try:
        return _command_line()
    except ImportError as error:
        from tracker.cli.no_console import cannot_start

        print(cannot_start(error), file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
