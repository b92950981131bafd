"""Retake the README's picture from the running app: `python -m scripts.readme_picture`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from lonegeneral.saves.store import Store
from scripts.harness import Server, new_game
from tests.browser import PHONE, Player, launch

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "screens.png"
GAP = 24
GAMES = {
    "Toll Bridge": ("pool --scenario toll-bridge", 3, 9),
    "The Vigil": ("campaign vigil-750 --rules command", 4, 0),
    "Crossroads": ("tanks", 2, 44),
}
"""Each game's arguments, its seed, and how many actions the built-in player takes first."""


def screens(store):
    with (
        Server(store) as server,
        sync_playwright() as playwright,
        Player(launch(playwright), f"http://127.0.0.1:{server.port}", PHONE) as phone,
    ):
        phone.open("/?play=campaign-table")
        yield phone.page.screenshot()
        for name, (arguments, seed, actions) in GAMES.items():
            game = new_game(store, name, arguments, seed)
            for _ in range(actions):
                game.act(game.runner.suggest(game.last))
            phone.open(f"/games/{game.header.id}")
            phone.page.wait_for_load_state("networkidle")
            yield phone.page.screenshot()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        shots = [Image.open(io.BytesIO(shot)) for shot in screens(Store(Path(home)))]
    width, height = shots[0].size
    picture = Image.new("RGBA", ((width + GAP) * len(shots) - GAP, height))
    for place, shot in enumerate(shots):
        picture.paste(shot, (place * (width + GAP), 0))
    picture.save(PICTURE, optimize=True)
