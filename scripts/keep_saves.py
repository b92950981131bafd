"""Add saves of every game, in the current format, to those that every later release must open.

python -m scripts.keep_saves
"""

import json
import lzma
import sys
import tempfile
from pathlib import Path

from lonegeneral.engine.commands import Do
from lonegeneral.play.transfer import export_everything
from lonegeneral.play.view import game_json
from lonegeneral.saves.formats import current_version
from lonegeneral.saves.store import Store
from scripts.harness import SAMPLES, fill_shelves, new_game

RELEASED = Path(__file__).parents[1] / "tests" / "saves" / "released"
STEPS_INTO_A_GAME = 25


def play(store, name, arguments, to_the_end):
    game = new_game(store, name, arguments, seed=1)
    game.act(Do("note", ("Señor 戦士 held <the> bridge",)))
    if to_the_end and game.rules.has_end:
        game.auto()
        return game
    while not game.over and game.last.number < STEPS_INTO_A_GAME:
        game.act(game.runner.suggest(game.last))
    game.undo()
    game.act(Do("dice", ("real",)))
    return game


def main():
    folder = RELEASED / f"format-{current_version()}"
    if folder.exists():
        sys.exit(f"{folder} exists. The saves of a released format are never replaced.")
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
            "export.json": export_everything(store).encode(),
            "shown.json": json.dumps([game_json(game) for game in games]).encode(),
        }
    folder.mkdir(parents=True)
    for name, data in files.items():
        (folder / f"{name}.xz").write_bytes(lzma.compress(data))


if __name__ == "__main__":
    main()
