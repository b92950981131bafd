"""Starting the browser app."""

import gc
import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer

from lonegeneral.cli.app import app
from lonegeneral.cli.output import console, say, text, warn
from lonegeneral.saves.devices import CODE_MINUTES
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
        # Left to the collector, the app's own code would cost some tap 50 ms now and then.
        web = create_app(Store(), lan, when_loaded=gc.freeze)
        port = listener.getsockname()[1]
        url = f"http://127.0.0.1:{port}/"
        say(f"Lone General is at {url}", "bold")
        if lan:
            _show_pairing(web.state.host.devices.new_code(), port)
        say("Every action is saved as it happens. Ctrl-C stops the app.", "dim")
        if not no_browser:
            threading.Thread(target=_open_browser, args=(url,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server_for(web).run([listener])


def _show_pairing(code: str, port: int) -> None:
    from lonegeneral.web.pairing import pairing_urls, qr_text

    urls = pairing_urls(code, port)
    if not urls:
        warn("This computer is on no network, so a phone cannot reach it yet.")
        return
    say("To pair a phone on the same network, scan this code:")
    console.print(text(qr_text(urls[0]), "bright_white on black"), soft_wrap=True)
    console.print(text(f"or open {' or '.join(urls)}"), soft_wrap=True)
    say(f"It works once, for {CODE_MINUTES} minutes. The app's Phone page makes more.", "dim")


def _open_browser(url: str) -> None:
    with suppress(webbrowser.Error, OSError):
        if webbrowser.open(url):
            return
    warn(f"No browser could be opened. Open {url} yourself.")
