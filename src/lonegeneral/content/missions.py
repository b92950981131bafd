"""What Deck and Pool's missions are generated from: ours, and the player's own files."""

from collections.abc import Mapping
from pathlib import Path

from lonegeneral.content.files import load_topic
from lonegeneral.content.pool import settings
from lonegeneral.engine.text import find
from lonegeneral.rules.pool.missions.book import MissionBook, book_for


def mission_files(folder: Path | None = None) -> dict[str, MissionBook]:
    def check(name: str, found: Mapping[str, MissionBook]) -> None:
        setting = found[name].setting
        if setting:
            find(setting, settings(folder), "setting")
        found[name].check_slots(book_for(setting, found.values()).words)

    return load_topic("missions", MissionBook, folder, check)


def mission_book(setting: str, folder: Path | None = None) -> MissionBook:
    return book_for(setting, mission_files(folder).values())
