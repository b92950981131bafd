"""Starting the browser app."""

import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer

from lonegeneral.cli.app import app
from lonegeneral.cli.output import say, warn
from lonegeneral.saves.store import Store


@app.command()
def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8426, or the next free one.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open it.")] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Let paired phones in.")] = False,
) -> None:
    """Start the app and open the browser."""
    from lonegeneral.web.app import create_app
    from lonegeneral.web.server import listen, server_for

    with listen(port, lan) as listener:
        web = create_app(Store(), lan)
        port = listener.getsockname()[1]
        url = f"http://127.0.0.1:{port}/"
        say(f"Lone General is at {url}", "bold")
        say("Every action is saved as it happens. Ctrl-C stops the app.", "dim")
        if not no_browser:
            threading.Thread(target=_open_browser, args=(url,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server_for(web).run([listener])


def _open_browser(url: str) -> None:
    with suppress(webbrowser.Error, OSError):
        if webbrowser.open(url):
            return
    warn(f"No browser could be opened. Open {url} yourself.")
