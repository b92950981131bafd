"""Record today's format: its stored types, and saves of every game for later releases to open.

python -m scripts.keep_saves [--types]     with --types, only the types
"""

import json
import lzma
import sys
import tempfile
from pathlib import Path

from lonegeneral.engine.commands import Do
from lonegeneral.play.photographs import Album
from lonegeneral.play.view import game_json
from lonegeneral.saves.formats import current_version
from lonegeneral.saves.store import Store
from scripts.harness import SAMPLES, exported, fill_shelves, new_game
from scripts.stored_types import stored_types
from tests.pictures import jpeg

RELEASED = Path(__file__).parents[1] / "tests" / "saves" / "released"
TYPES = RELEASED.with_name("types")
LAST_RELEASED_FORMAT = 1
STEPS_INTO_A_GAME = 25


def play(store, name, arguments, to_the_end):
    game = new_game(store, name, arguments, seed=1)
    game.act(Do("note", ("Señor 戦士 held <the> bridge",)))
    Album(game).add(jpeg(), "A picture", "The bridge")
    if to_the_end and game.rules.has_end:
        game.auto()
        return game
    while not game.over and game.last.number < STEPS_INTO_A_GAME:
        game.act(game.runner.suggest(game.last))
    game.undo()
    game.act(Do("dice", ("real",)), Do("note", ("Taken back",)))
    game.undo()
    return game


def main():
    folder = RELEASED / f"format-{current_version()}"
    if current_version() <= LAST_RELEASED_FORMAT:
        sys.exit(f"Format {current_version()} is released, so it is fixed. Add the next one.")
    (TYPES / f"{folder.name}.txt").write_text(stored_types(), "utf-8", newline="\n")
    if "--types" in sys.argv:
        return
    with tempfile.TemporaryDirectory() as home:
        store = Store(home)
        fill_shelves(store)
        games = [
            play(store, f"{sample}{' ended' * ended}", arguments, ended)
            for sample, arguments in SAMPLES.items()
            for ended in (False, True)
        ]
        files = {
            "saves.db": store.database.path.read_bytes(),
            "export.json": exported(store),
            "shown.json": json.dumps([game_json(game) for game in games]).encode(),
        }
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / f"{name}.xz").write_bytes(lzma.compress(data))


if __name__ == "__main__":
    main()
