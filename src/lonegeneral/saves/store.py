"""The player's data folder."""

import os
from pathlib import Path

import platformdirs

from lonegeneral.saves.database import Database


class Store:
    """One data folder: `$LONEGENERAL_HOME`, or else the platform's user data folder."""

    def __init__(self, home: str | os.PathLike[str] | None = None) -> None:
        chosen = home or os.environ.get("LONEGENERAL_HOME")
        self.home = Path(chosen or platformdirs.user_data_dir("lonegeneral", False)).expanduser()
        self.database = Database(self.home / "saves.db")
        self.content = self.home / "content"
