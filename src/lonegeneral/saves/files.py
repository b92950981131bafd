"""Files that appear whole or not at all, and plain words for what goes wrong with the disk."""

import errno
import json
import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from lonegeneral.engine.errors import StorageError

_LEFTOVER = re.compile(r"\.(?:.*\.(\d{1,9})\.part|restoring-\w+\.db)(?:-journal)?")
_DAY_SECONDS = 86_400


class DamagedFileError(StorageError):
    """The file is not what this app wrote."""

    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(path, str(cause))  # as `args`, they survive the trip from the worker
        self.cause = str(cause)

    def __str__(self) -> str:
        path, cause = self.args
        return (
            f"The save file {path} is damaged ({cause}). It was left as it was. "
            "Restore a backup from the Saves page, or run: lonegeneral backup list"
        )


def write_whole(path: Path, text: str) -> None:
    with whole_file(path) as file:
        file.write(text.encode())


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """A file to write, such that a failure leaves the old one as it was."""
    with explained(path), partial_file(path) as partial:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        put_in_place(partial, path)


@contextmanager
def partial_file(target: Path) -> Iterator[Path]:
    """A hidden place beside `target` to build it in."""
    partial = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        yield partial
    finally:
        with suppress(OSError):
            partial.unlink()


def put_in_place(partial: Path, target: Path) -> None:
    partial.replace(target)
    with suppress(OSError):  # Windows cannot open a folder, and has no need to
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def sweep(folder: Path) -> None:
    """Remove the partial files of processes that were killed."""
    for path in folder.glob(".*"):
        if found := _LEFTOVER.fullmatch(path.name):
            with suppress(OSError):
                is_old = time.time() - path.stat().st_mtime > _DAY_SECONDS
                if is_old or not (found[1] and _may_be_writing(int(found[1]))):
                    path.unlink()


def _may_be_writing(process: int) -> bool:
    if os.name == "nt":  # signal 0 is no harmless question there, but an open file cannot go
        return process == os.getpid()
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the failures of SQLite and of the disk into a StorageError that says what to do."""
    try:
        yield
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise DamagedFileError(path, "part of it cannot be read") from error
    except (sqlite3.Error, OSError) as error:
        name = getattr(error, "sqlite_errorname", "")
        number = getattr(error, "errno", None)
        if name.startswith("SQLITE_FULL") or number in (errno.ENOSPC, errno.EDQUOT):
            cause = "the disk is full. Free some space and try again"
        elif name.startswith("SQLITE_IOERR") or number == errno.EFBIG:
            cause = "the disk refused to read or write. Check whether it is full, and try again"
        elif name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")) or number in (
            errno.EACCES,
            errno.EPERM,
            errno.EROFS,
        ):
            cause = "the file or its folder is read-only. Make it writable, or choose another"
        elif name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            cause = "another program is holding it. Close that program and try again"
        elif isinstance(error, OSError):
            cause = str(error.strerror).lower()
        else:
            raise DamagedFileError(path, error) from error
        raise StorageError(f"Cannot use {path}: {cause}. Nothing was changed.") from error
