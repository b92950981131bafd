"""A list that waits on the disk, so that an import holds one game in memory at a time."""

import pickle
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Generic, TypeVar

from lonegeneral.saves.files import explained

T = TypeVar("T")


class Spool(Generic[T]):
    """Add everything first; then it can be read, as often as is needed."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._count = file, 0

    def add(self, value: T) -> None:
        with explained(Path(tempfile.gettempdir())):
            pickle.dump(value, self._file)
            self._file.flush()
        self._count += 1

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[T]:
        self._file.seek(0)
        for _ in range(self._count):
            yield pickle.load(self._file)  # only ever what `add` has just written


@contextmanager
def spool() -> Iterator[Spool[Any]]:
    with tempfile.SpooledTemporaryFile(4_000_000) as file:
        yield Spool(file)
