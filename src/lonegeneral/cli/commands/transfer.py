"""Export and import."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from lonegeneral.cli.app import Json, Name, app
from lonegeneral.cli.output import print_json, say, warn
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote
from lonegeneral.play import copies, exporting, importing
from lonegeneral.play.view import header_json
from lonegeneral.saves import games
from lonegeneral.saves.files import explained, whole_file
from lonegeneral.saves.records import Header
from lonegeneral.saves.store import Store

STREAM = Path("-")
File = Annotated[Path, typer.Argument(metavar="FILE", help="Or -, for a pipe.")]


@app.command()
def export(name: Name, file: File) -> None:
    """Write one game to a JSON file."""
    store = Store()
    with store.database.reading() as db:
        header = games.by_name(db, name)
    with _target(store, file) as target:
        left_out = exporting.export_game(store, header, target)
    _warn_of(left_out)


@app.command("export-all")
def export_all(file: File) -> None:
    """Write every game, army and content file to one JSON file.

    Anything damaged is left out and named, and the exit code is then 1.
    """
    store = Store()
    with _target(store, file) as target:
        left_out = exporting.export_everything(store, target)
    _warn_of(left_out)
    if left_out.damaged:
        warn("To mend what is damaged, run: lonegeneral mend")
        raise typer.Exit(1)


def _warn_of(left_out: exporting.LeftOut) -> None:
    for warning in filter(None, [*left_out.warnings, left_out.too_large]):
        warn(warning)


@app.command("import")
def import_file(
    file: File,
    name: Annotated[str | None, typer.Option(help="A new name for the one game in it.")] = None,
    update: Annotated[
        bool, typer.Option("--update", help="Bring games up to date where the file is further on.")
    ] = False,
    skip_damaged: Annotated[
        bool, typer.Option("--skip-damaged", help="Take the sound games, and name the others.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Add what an exported file holds. No step of any game is ever lost."""
    if update and name is not None:
        raise InputError("--name makes a copy and --update does not. Give one of them.")
    store = Store()
    choices = importing.Choices(name, update=update, skip_damaged=skip_damaged)
    try:
        with _source(file) as source:
            called = "The input" if file == STREAM else str(file)
            done = importing.import_file(store, source, called, choices)
    except importing.DamagedPartsError as error:
        raise InputError(f"{error} To take that, add --skip-damaged.") from None
    for note in done.notes:
        warn(note)
    if as_json:
        print_json([header_json(game) for game in (*done.games, *done.updated)])
    else:
        say(done.summary)
    for copy, game in done.offers:
        _offer(store, copy, game, asking=not as_json and sys.stdin.isatty() and sys.stdout.isatty())


def _offer(store: Store, copy: Header, game: Header, asking: bool) -> None:
    warn(f"{quote(copy.name)} ({copy.progress}) is a later state of {quote(game.name)}.")
    if asking:
        accepted = typer.confirm(f"Bring {quote(game.name)} up to date, and keep only that?", True)
        say(copies.answer_offer(store, copy.id, accepted))
    else:
        warn("Both are kept. The Saves page can make them one, as --update would have.")


@contextmanager
def _source(file: Path) -> Iterator[IO[bytes]]:
    if file == STREAM:
        yield sys.stdin.buffer
        return
    try:
        with file.open("rb") as opened:
            yield opened
    except OSError as error:
        raise InputError(f"Cannot read {file}: {str(error.strerror).lower()}.") from None


@contextmanager
def _target(store: Store, file: Path) -> Iterator[IO[bytes]]:
    if file == STREAM:
        yield sys.stdout.buffer
        return
    with explained(file):
        target = Path(os.path.realpath(file))
        if target == store.database.path.resolve():
            raise InputError(f"{file} is the save file itself. Export to another file.")
        if target.parent == store.database.backups.resolve() and target.exists():
            raise InputError(f"{file} is a backup. Export to another file.")
        if file.exists() and not file.is_file():
            raise InputError(f"{file} is not a plain file. Give a name, such as game.json, or -.")
    with whole_file(target) as opened:
        yield opened
    say(f"Exported to {file}.")
