"""Writing the app as static files."""

from pathlib import Path
from typing import Annotated

import typer

from lonegeneral.cli.app import app
from lonegeneral.cli.output import say, warn


@app.command()
def site(folder: Annotated[Path, typer.Argument(metavar="FOLDER")]) -> None:
    """Write the app as static files, to put on any HTTPS host.

    A phone that has opened it once plays with no computer and no network. It needs Node.js.
    """
    from lonegeneral.site.building import build_site

    build_site(folder, lambda step: warn(step, "dim"))
    say(f"The site is in {folder}. Put it on any HTTPS host, under any path.")
