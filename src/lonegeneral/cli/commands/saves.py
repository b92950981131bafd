"""Looking after saved games: the list, deleting, export, import and backups."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from lonegeneral.cli.app import Json, Name, app, group
from lonegeneral.cli.output import console, print_json, say, table, warn
from lonegeneral.content.files import check_size, read_file
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote
from lonegeneral.play import transfer
from lonegeneral.play.reports import day_and_time
from lonegeneral.play.view import header_json
from lonegeneral.saves import backups, games
from lonegeneral.saves.database import explained, write_whole
from lonegeneral.saves.store import Store

backup = group("backup", "List, make and restore backups of the save file.")
STREAM = Path("-")
File = Annotated[Path, typer.Argument(metavar="FILE", help="Or -, for a pipe.")]


@app.command("games")
def list_games(
    deleted: Annotated[bool, typer.Option("--deleted", help="List the deleted ones.")] = False,
    as_json: Json = False,
) -> None:
    """List the saved games."""
    with Store().database.reading() as db:
        found = games.list_games(db, deleted)
    if as_json:
        print_json([header_json(game) for game in found])
    elif found:
        rows = [(g.name, g.kind, g.sides, g.progress, day_and_time(g.updated)) for g in found]
        console.print(table(("Name", "Game", "Sides", "Progress", "Last played"), rows))
    else:
        say("No deleted games." if deleted else "No games yet. See: lonegeneral new --help")


@app.command()
def rename(name: Name, new_name: Annotated[str, typer.Argument(metavar="NEW_NAME")]) -> None:
    """Rename a game."""
    with Store().database.writing() as db:
        renamed = games.rename(db, games.by_name(db, name), new_name)
    say(f"It is now called {quote(renamed)}.")


@app.command()
def delete(name: Name) -> None:
    """Delete a game. It can be brought back with undelete."""
    with Store().database.writing() as db:
        games.delete(db, games.by_name(db, name))
    say(f"Deleted {quote(name)}. The undelete command brings it back.")


@app.command()
def undelete(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Bring back a deleted game."""
    with Store().database.writing() as db:
        restored = games.undelete(db, games.by_name(db, name, deleted=True))
    say(f"{quote(restored)} is back.")


@app.command()
def export(name: Name, file: File) -> None:
    """Write one game to a JSON file."""
    store = Store()
    with store.database.reading() as db:
        header = games.by_name(db, name)
    _write(store, file, transfer.export_game(store, header))


@app.command("export-all")
def export_all(file: File) -> None:
    """Write every game, army and content file to one JSON file."""
    store = Store()
    _write(store, file, transfer.export_everything(store))


def _write(store: Store, file: Path, exported: str) -> None:
    if file == STREAM:
        sys.stdout.buffer.write(exported.encode())
        return
    with explained(file):
        target = Path(os.path.realpath(file))
        if target == store.database.path.resolve():
            raise InputError(f"{file} is the save file itself. Export to another file.")
        if target.parent == store.database.backups.resolve() and target.exists():
            raise InputError(f"{file} is a backup. Export to another file.")
        if file.exists() and not file.is_file():
            raise InputError(f"{file} is not a plain file. Give a name, such as game.json, or -.")
    write_whole(target, exported)
    say(f"Exported to {file}.")


@app.command("import")
def import_file(
    file: File,
    name: Annotated[str | None, typer.Option(help="A new name for the one game in it.")] = None,
    as_json: Json = False,
) -> None:
    """Add what an exported file holds. Nothing is ever overwritten."""
    source, limit = str(file), transfer.MAX_IMPORT_BYTES
    if file == STREAM:
        source, data = "The input", sys.stdin.buffer.read(limit + 1)
        check_size(data, limit, source)
    else:
        data = read_file(file, limit)
    done = transfer.import_file(Store(), data, source, name)
    for note in done.notes:
        warn(note)
    if as_json:
        print_json([header_json(game) for game in done.games])
    else:
        say(done.summary)


@backup.command("list")
def list_backups(as_json: Json = False) -> None:
    """List the backups, newest first."""
    database = Store().database
    found = backups.list_backups(database)
    if as_json:
        print_json([{"name": b.name, "made": b.made.isoformat()} for b in found])
    elif found:
        rows = [(b.name, day_and_time(b.made.isoformat()), f"{b.size / 1e6:.1f} MB") for b in found]
        console.print(table(("Name", "Made", "Size"), rows))
        say(f"\nThey are in {database.backups}. To use one: lonegeneral backup restore NAME", "dim")
    else:
        say("No backups yet. One is made every hour of play, or by: lonegeneral backup make")


@backup.command("make")
def make_backup() -> None:
    """Make a backup now."""
    say(f"Made the backup {backups.back_up(Store().database)}.")


@backup.command("restore")
def restore_backup(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Put a backup in place of the save file, which is kept too."""
    kept = backups.restore(Store().database, name)
    say(f"Restored {name}." + (f" The file that it replaced is kept as {kept}." if kept else ""))
