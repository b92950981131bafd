"""The app with no computer, beside a bare Pyodide and the server, in one Chromium.

    python -m benchmarks.offline [start] [taps] [photographs]

Times are the browser's own. A tap runs from sending its form until the next screen is in place.
The things that are compared take turns, so that the machine's moods fall on them alike.
"""

import gzip
import shutil
import statistics
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import sync_playwright

from lonegeneral.play.photographs import Album
from lonegeneral.play.session import Session
from lonegeneral.play.stored import status_of, whole_game
from lonegeneral.saves import games
from lonegeneral.saves.store import Store
from lonegeneral.site.building import build_site, cache_folder
from lonegeneral.site.fetching import fetch_pyodide
from scripts.harness import SAMPLES, Server, new_game, tap_fields
from scripts.site_storage import put_stored
from scripts.static_host import READY, WHOLE, StaticHost
from tests.browser import PHONE, system_browser
from tests.pictures import noise, saved

STARTS, TAPS, PHOTOGRAPHS, PICTURED_TAPS = 7, 40, 100, 15
GAMES = {"pool": "pool --goal 40", "campaign": "campaign vigil-750", "tracks": "tracks"}
GAMES |= {"battle": "battle vigil-750 moths-750", "tanks": SAMPLES["tanks-reserves"]}
missed = []

BARE = {
    "index.html": """<body></body><script>
        new Worker("worker.js", {type: "module"}).onmessage = () => {
          document.body.dataset.took = performance.now();
        }</script>""",
    "worker.js": """import {loadPyodide} from "./package/pyodide.mjs";
        await loadPyodide();
        postMessage("ready");""",
}


def check(what, value, unit, limit):
    print(f"{what:<72}{value:>7.2f} {unit:<6}(at most {limit})", flush=True)
    if value > limit:
        missed.append(what)


def moves(folder, arguments, count):
    """The forms of the built-in player's first taps in this game."""
    game, found = new_game(Store(folder), arguments, arguments, 1), []
    while not game.over and len(found) < count:
        action = game.runner.suggest(game.last)
        found.append({k: v for k, v in tap_fields(game, action).items() if k != "revision"})
        game.act(action)
    return found


def fill(store, megabytes):
    played = new_game(store, "filler", SAMPLES["campaign"], 2)
    played.auto()
    with store.database.reading() as db:
        record = whole_game(db, played.header)
    status, number = status_of(record), 0
    while store.database.path.stat().st_size < megabytes * 1e6:
        with store.database.writing() as db:
            games.add_game(db, replace(record, name=f"filler {(number := number + 1)}"), status)


def add_photographs(store, ids):
    """Each of about the largest size that shrinking leaves, and all just before the first tap."""
    pictures = [saved(noise((860, 660), seed), "JPEG") for seed in range(PHOTOGRAPHS)]
    for game in ids.values():
        album = Album(Session.with_id(store, game))
        for number, picture in enumerate(pictures):
            album.add(picture, "A picture", f"Photograph {number}")
    print(f"{PHOTOGRAPHS} photographs in each game: {sum(map(len, pictures)) / 1e6:.0f} MB")


def installed(context, host, save):
    """A page of the site with this save. Each host has its own port, and so its own storage."""
    page = context.new_page()
    page.set_default_timeout(300_000)
    page.goto(host.url)
    page.wait_for_selector(WHOLE, state="attached")
    shutil.copy(save, host.folder / "save.db")
    put_stored(page, {"saves.db": "save.db"}, alone=True)
    page.reload()
    page.wait_for_selector(READY, state="attached")
    return page


def show(page, url, game):
    """The frame, or the page itself, once it shows this game."""
    page.goto(f"{url}/games/{game}")
    inside = page.frames[-1]
    inside.wait_for_selector(f".bar form[action$='{game}']", state="attached")
    inside.wait_for_load_state()
    return inside


def size(site):
    first = [path for path in site.rglob("*") if path.is_file() and "numpy" not in path.name]
    compressed = sum(min(len(gzip.compress(p.read_bytes())), p.stat().st_size) for p in first)
    check("the first game's download, compressed", compressed / 1e6, "MB", 12)


def starts(page, host, bare, ids, taps):
    def took(url, fields=None):
        if fields:
            page.evaluate("(tap) => localStorage.setItem('first tap', JSON.stringify(tap))", fields)
        page.goto("about:blank")
        page.wait_for_timeout(500)
        page.goto(url)
        body = page.wait_for_selector("body[data-took]", state="attached")
        page.wait_for_timeout(300)
        return [float(body.get_attribute(f"data-{name}") or 0) / 1000 for name in ("took", "shown")]

    for kind, game in ids.items():
        show(page, f"{host.url}#", game)
        page.wait_for_timeout(300)
        ours, theirs = [], []
        for fields in taps[kind][:STARTS]:
            ours.append(took(host.url, fields))
            theirs.append(took(bare.url)[0])
            page.goto(host.url + "licences.txt")
        page.goto(host.url)
        page.wait_for_selector(READY, state="attached")
        first, shown = map(statistics.median, zip(*ours, strict=True))
        base = statistics.median(theirs)
        check(
            f"{kind}: warm start to first tap ({first:.2f} s; bare {base:.2f} s)",
            first / base,
            "times",
            2,
        )
        check(f"{kind}: the last screen is visible", shown, "s", 0.5)


def median_taps(pages, game, taps):
    frames = [show(page, url, game) for page, url in pages]
    times = [[] for _ in frames]
    for fields in taps:
        for (page, _), frame, taken in zip(pages, frames, times, strict=True):
            page.bring_to_front()
            taken.append(frame.evaluate("(fields) => timedTap(fields)", fields))
            page.wait_for_timeout(250)
    return list(map(statistics.median, times))


def compare_taps(pages, ids, taps):
    for kind, game in ids.items():
        server, empty, full = median_taps(pages, game, taps[kind])
        check(
            f"{kind}: a tap ({empty:.0f} ms; the server's {server:.0f} ms)",
            empty / server,
            "times",
            2.5,
        )
        check(f"{kind}: a tap with 100 MB saved ({full:.0f} ms)", full / empty, "times", 1.5)


def compare_photographs(pages, ids, taps):
    for kind, game in ids.items():
        times = median_taps(pages, game, taps[kind][:PICTURED_TAPS])
        for host, (none, many) in {"on the computer": times[:2], "offline": times[2:]}.items():
            what = f"{kind}: a tap with photographs, {host} ({many:.0f} ms; none {none:.0f} ms)"
            check(what, many / none, "times", 1.5)


def main(folder, parts):
    build_site(site := folder / "site")
    size(site)
    shutil.unpack_archive(fetch_pyodide(cache_folder()), folder / "bare", "gztar")
    for name, text in BARE.items():
        (folder / "bare" / name).write_text(text)
    small, large = Store(folder / "small"), Store(folder / "large")
    ids = {kind: new_game(small, kind, game, 1).header.id for kind, game in GAMES.items()}
    taps = {kind: moves(folder / "played", game, TAPS) for kind, game in GAMES.items()}
    plain, pictured = Store(folder / "plain"), Store(folder / "pictured")
    for store in (large, plain, pictured):
        shutil.copytree(small.home, store.home)
    with sync_playwright() as playwright, StaticHost(site) as one, StaticHost(site) as two:
        context = playwright.chromium.launch_persistent_context(
            folder / "profile", executable_path=system_browser(), reduced_motion="reduce", **PHONE
        )
        context.add_init_script(path=Path(__file__).with_suffix(".js"))
        if "start" in parts:
            with StaticHost(folder / "bare") as bare, StaticHost(site) as own:
                page = installed(context, own, small.database.path)
                starts(page, own, bare, ids, taps)
                page.close()
        if "taps" in parts:
            fill(large, 100)
            pages = [(installed(context, host, store.database.path), f"{host.url}#")
                     for host, store in ((one, small), (two, large))]  # fmt: skip
            with Server(small) as server:
                served = (context.new_page(), f"http://127.0.0.1:{server.port}")
                compare_taps([served, *pages], ids, taps)
        if "photographs" in parts:
            add_photographs(pictured, ids)
            with StaticHost(site) as three, StaticHost(site) as four:
                pages = [(installed(context, host, store.database.path), f"{host.url}#")
                         for host, store in ((three, plain), (four, pictured))]  # fmt: skip
                with Server(plain) as first, Server(pictured) as second:
                    urls = [f"http://127.0.0.1:{server.port}" for server in (first, second)]
                    served = [(context.new_page(), url) for url in urls]
                    compare_photographs([*served, *pages], ids, taps)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), sys.argv[1:] or ["start", "taps", "photographs"])
    sys.exit(bool(missed))
