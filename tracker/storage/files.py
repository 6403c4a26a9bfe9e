"""Reading and writing whole files, with failures that a user can act on."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tracker.storage.folders import make_folder
from tracker.text.language import N_, _

MEGABYTE = 1024 * 1024
_LOCK_SECONDS = 5
_CAUSES = {
    errno.ENOENT: N_("there is no such file or folder"),
    errno.EACCES: N_("access is denied"),
    errno.EPERM: N_("access is denied"),
    errno.EISDIR: N_("this is a folder, not a file"),
    errno.ENOSPC: N_("the disk is full"),
    errno.ENODEV: N_("its folder is gone; if a drive was unplugged, plug it in again"),
    errno.EROFS: N_("the disk is read-only"),
}


class FileError(Exception):
    """One line: the file, the place and the cause."""

    def __init__(self, file: object, cause: str, place: str = "") -> None:
        line = ": ".join(str(part) for part in (file, place, cause) if part)
        super().__init__(" ".join(line.splitlines()))
        self.cause = cause


def os_cause(error: OSError) -> str:
    return _(_CAUSES.get(error.errno or 0, "")) or error.strerror or str(error)


@contextmanager
def explained(path: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(path, os_cause(error)) from error


def too_large(file: object, megabytes: int) -> FileError:
    return FileError(file, _("the file is larger than the limit of {n} MB").format(n=megabytes))


def too_new(file: object, version: int, place: str = "") -> FileError:
    cause = _("saved by a newer dS Tracker (format {n}); update the program to open it")
    return FileError(file, cause.format(n=version), place)


def read_bytes(path: Path, megabytes: int) -> bytes:
    with explained(path), path.open("rb") as file:
        data = file.read(megabytes * MEGABYTE + 1)
    if len(data) > megabytes * MEGABYTE:
        raise too_large(path, megabytes)
    return data


def decode(data: bytes, file: object) -> str:
    """For what people save from other programs."""
    from charset_normalizer import from_bytes

    # The whole file must decode, but its looks are not judged: by those,
    # UTF-8 with an emoji or a mixed-script name in it can lose to cp1251.
    encodings = ["utf_8", "utf_16", "cp1251"]
    best = from_bytes(data, steps=1, chunk_size=1, threshold=100, cp_isolation=encodings).best()
    if best is None or "\0" in str(best):
        raise not_text(file)
    return str(best)


def not_text(file: object) -> FileError:
    return FileError(file, _("this is not a text file; save it as UTF-8"))


def write_atomically(path: Path, data: bytes) -> None:
    """The old file stays whole until the new one is on the disk. A link stays a link."""
    with explained(path):
        make_folder(path.parent)
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Around reading, changing and writing a file that other copies of the program share."""
    from filelock import FileLock, Timeout

    with explained(path):
        make_folder(path.parent)
        try:
            with FileLock(f"{os.path.realpath(path)}.lock", timeout=_LOCK_SECONDS):
                yield
        except Timeout:
            raise FileError(path, _("another copy of dS Tracker is writing to it")) from None
