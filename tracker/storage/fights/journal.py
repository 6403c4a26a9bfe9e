"""Keeping a growing run of bytes on the disk, whatever the disk does."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tracker.storage.files import FileError, os_cause, write_atomically
from tracker.text.language import _

SYNC_DELAY = 0.3


class InUse(FileError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, _("another copy of dS Tracker has this fight open"))


class Journal:
    """The one writer of a file. The system drops its lock when the process dies."""

    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        self.trouble = ""
        self.on_sync_failure: Callable[[], None] = lambda: None
        self._lock = FileLock(f"{self.path}.lock", timeout=0, thread_local=False)
        self._size = 0  # of the file, as we last knew it
        self._sound: int | None = 0  # bytes of it that are right; None if it was re-encoded
        self._sync_timer: threading.Timer | None = None
        # A folder that refuses a lock may still be read; writing asks for the lock again.
        with suppress(OSError):
            self._hold()

    def _hold(self) -> None:
        if not self._lock.is_locked:
            try:
                self._lock.acquire()
            except Timeout:
                raise InUse(self.path) from None

    def found(self, on_disk: bytes, data: bytearray) -> None:
        """The file holds `on_disk`, and should hold `data`."""
        shared = min(len(on_disk), len(data))
        self._size = len(on_disk)
        self._sound = shared if on_disk[:shared] == data[:shared] else None

    def keep(self, data: bytearray) -> None:
        """Write what the file lacks. A failure is left in `trouble`; a later call catches up."""
        try:
            self._hold()
            self._write(data)
        except OSError as error:
            self.trouble = os_cause(error)
        except FileError as error:
            self.trouble = error.cause
        else:
            self.trouble = ""
            if self._sync_timer is None:
                self._sync_timer = threading.Timer(SYNC_DELAY, self._sync)
                self._sync_timer.start()

    def _write(self, data: bytearray) -> None:
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch()
            self._size = self._sound = 0
        if self.path.stat().st_size != self._size:
            raise FileError(self.path, _("another program has changed the file"))
        if self._sound is None:
            write_atomically(self.path, bytes(data))
            self._size = self._sound = len(data)
        with self.path.open("r+b", buffering=0) as file:
            try:
                if self._size > self._sound:
                    file.truncate(self._sound)
                file.seek(self._sound)
                while self._sound < len(data):
                    self._sound += file.write(data[self._sound :])
            finally:
                self._size = os.fstat(file.fileno()).st_size

    def _sync(self) -> None:
        self._sync_timer = None
        try:
            with self.path.open("r+b") as file:
                os.fsync(file.fileno())
        except OSError as error:
            # The system may have dropped what it could not write, so write it all again.
            self._sound = None
            self.trouble = os_cause(error)
            self.on_sync_failure()
            return
        # A new file needs its folder synced too. Windows has no way to, and no need.
        with suppress(OSError):
            folder = os.open(self.path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def close(self) -> None:
        if timer := self._sync_timer:
            timer.cancel()
            timer.join()
            self._sync()
        self._lock.release(force=True)
