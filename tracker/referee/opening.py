"""From a file to a referee, and back."""

from pathlib import Path

from tracker.referee.referee import Referee
from tracker.storage.fights import records
from tracker.storage.fights.journal import Journal
from tracker.storage.files import explained, write_atomically
from tracker.storage.maps.pictures import copy_pictures


def read_fight(path: Path) -> Referee:
    """To look at: it takes no lock and writes nothing."""
    return Referee(records.read_file(path), path)


def open_fight(path: Path, new: Referee | None = None, lock_later: bool = False) -> Referee:
    """To play on. With `new`, a file that is not there yet begins as that fight."""
    if new is None:
        records.holds_a_fight(path)  # a mistyped path should leave no lock behind
    journal = Journal(path, lock_later)
    try:
        if new is not None and not path.exists():
            new.journal = journal
            new.catch_up()
            return new
        on_disk = records.read_file(path)
        referee = Referee(on_disk, path)
        with explained(path):
            journal.found(on_disk, referee.transcript.data)
    except BaseException:
        journal.close()
        raise
    referee.journal = journal
    return referee


def save_copy(referee: Referee, path: Path) -> None:
    journal = Journal(path)
    try:
        write_atomically(journal.path, bytes(referee.transcript.data))
        if referee.path:
            copy_pictures(referee.path, journal.path)
    finally:
        journal.close()
