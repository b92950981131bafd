"""The player's data folder."""

import os
from pathlib import Path
from typing import TypeVar

import platformdirs

from lonegeneral.saves.database import Database
from lonegeneral.saves.shelf import Shelf

T = TypeVar("T")


class Store:
    """One data folder: `$LONEGENERAL_HOME`, or else the platform's user data folder."""

    def __init__(self, home: str | os.PathLike[str] | None = None) -> None:
        chosen = home or os.environ.get("LONEGENERAL_HOME")
        self.home = Path(chosen or platformdirs.user_data_dir("lonegeneral", False)).expanduser()
        self.database = Database(self.home / "saves.db")
        self.content = self.home / "content"

    def shelf(self, kind: str, value_type: type[T]) -> Shelf[T]:
        """The stored values of one kind. `kind` is a singular noun, and part of the format."""
        return Shelf(self.database, kind, value_type)
