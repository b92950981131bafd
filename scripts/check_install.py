"""Install the committed code as a wheel and from a git URL, and play every game with each.

The wheel also builds the site, which must start in Chromium and show a manual.

python -m scripts.check_install [PYTHON...]
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import urlopen

from playwright.sync_api import sync_playwright

from scripts.harness import SAMPLES
from scripts.static_host import WHOLE, StaticHost
from tests.browser import launch

SOURCE = f"git+{Path(__file__).resolve().parents[1].as_uri()}"
PAGES = "/ /lab /armies /factions /saves /dice /phone /static/app.js /static/styles/theme.css"


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def check(python, as_wheel):
    run(python, "-m", "venv", "venv")
    pip, app = "venv/bin/pip", "venv/bin/lonegeneral"
    if as_wheel:
        run(pip, "wheel", "--no-deps", SOURCE)
    run(pip, "install", next(Path().glob("*.whl")) if as_wheel else SOURCE)
    assert run(app, "--version").startswith("lonegeneral")
    assert "Commands" in run(app, "--help")
    shown = []
    for name, arguments in SAMPLES.items():
        kind, *rest = arguments.split()
        game = json.loads(run(app, "new", kind, name, *rest, "--seed", "1", "--json"))
        play = (
            ["answer", name, game["prompt"]["options"][0]] if kind == "tracks" else ["auto", name]
        )
        shown.append(json.loads(run(app, *play, "--json")))
        assert kind == "tracks" or shown[-1]["result"]
        assert "</html>" in run(app, "report", name, "--format", "html")
    serve = [app, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
            links = re.findall(r'href="(/games/\w+|/new/\w+)"', urlopen(url).read().decode())
            rules = [link.replace("/new/", "/rules/") for link in links]
            for path in {*PAGES.split(), *links, *rules}:
                urlopen(url + path).read()
        finally:
            server.terminate()
    if as_wheel:
        check_site(app)
    return shown


def check_site(app):
    run(app, "site", "site")
    assert "MIT License" in Path("site/licences.txt").read_text("utf-8").split("==== Pyodide")[0]
    with StaticHost(Path("site").resolve()) as host, sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.set_default_timeout(300_000)
        page.goto(f"{host.url}#/rules/pool")
        page.wait_for_selector(WHOLE)
        page.frame_locator("iframe").get_by_role("heading", name="Deck and Pool").first.wait_for()


if __name__ == "__main__":
    os.environ.pop("PYTHONPATH", None)
    os.environ["LONEGENERAL_HOME"] = "home"
    games = []
    for python in sys.argv[1:] or [sys.executable]:
        for as_wheel in (True, False):
            with tempfile.TemporaryDirectory() as folder:
                os.chdir(folder)
                games.append(check(python, as_wheel))
                os.chdir(Path(folder).parent)
            print(run(python, "-V").strip(), "wheel" if as_wheel else "git URL", "ok", flush=True)
    assert all(played == games[0] for played in games), "the same seed gave different games"
    print("Every install played the same games from the same seeds.")
