"""Reading and writing whole files, with failures that a user can act on."""

import codecs
import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tracker.text.language import N_, _

MEGABYTE = 1024 * 1024
_CAUSES = {
    errno.ENOENT: N_("there is no such file or folder"),
    errno.EACCES: N_("access is denied"),
    errno.EPERM: N_("access is denied"),
    errno.EISDIR: N_("this is a folder, not a file"),
    errno.ENOSPC: N_("the disk is full"),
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


def is_utf16(data: bytes) -> bool:
    return data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def decode(data: bytes, file: object) -> str:
    """A byte-order mark, then UTF-8, then the code page of Russian Windows."""
    encodings = ["utf-16"] if is_utf16(data) else ["utf-8-sig"]
    if not is_utf16(data) and not data.startswith(codecs.BOM_UTF8):
        encodings.append("cp1251")
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text
    raise FileError(file, _("this is not a text file; save it as UTF-8"))


def write_atomically(path: Path, data: bytes) -> None:
    """The old file stays whole until the new one is on the disk."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
