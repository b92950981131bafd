"""Looking after saved games: the list, deleting, mending and backups."""

from typing import Annotated

import typer

from lonegeneral.cli.app import Json, Name, app, group
from lonegeneral.cli.output import console, print_json, say, table, warn
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import find, quote
from lonegeneral.play import mending
from lonegeneral.play.backups import back_up, describe, lost_file_offer
from lonegeneral.play.damage import find_damage, marked
from lonegeneral.play.reports import day_and_time
from lonegeneral.play.view import backup_json, header_json
from lonegeneral.saves import backups, games
from lonegeneral.saves.store import Store

backup = group("backup", "List, make and restore backups of the save file.")


@app.command("games")
def list_games(
    deleted: Annotated[bool, typer.Option("--deleted", help="List the deleted ones.")] = False,
    as_json: Json = False,
) -> None:
    """List the saved games."""
    store = Store()
    with store.database.reading() as db:
        found = [marked(db, game) for game in games.list_games(db, deleted)]
    if as_json:
        print_json([header_json(game) for game in found])
    elif found:
        rows = [
            (g.name, g.kind, g.sides, "Damaged" if g.fault else g.progress, day_and_time(g.updated))
            for g in found
        ]
        console.print(table(("Name", "Game", "Sides", "Progress", "Last played"), rows))
    else:
        say("No deleted games." if deleted else "No games yet. See: lonegeneral new --help")
    for game in found:
        if game.fault:
            warn(f"{quote(game.name)} is damaged ({game.fault}). Run: lonegeneral mend")
    if offer := lost_file_offer(store):
        warn(f"{offer} See: lonegeneral backup list")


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
def erase(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Erase a deleted game for good."""
    database = Store().database
    with database.writing() as db:
        games.erase(db, games.by_name(db, name, deleted=True))
    database.shrink()
    say(f"Erased {quote(name)}.")


@app.command()
def mend(name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None) -> None:
    """Check every game and stored thing, and mend the damaged ones, or the one named."""
    store = Store()
    damaged = find_damage(store, upgrading=True)
    if not damaged:
        say("Nothing is damaged.")
    elif name is not None:
        wanted = find(name, (damage.name for damage in damaged), "damaged game or thing called")
        for damage in damaged:
            if damage.name == wanted:
                say(mending.mend(store, damage))
    else:
        failed = False
        for damage in damaged:
            try:
                say(mending.mend(store, damage))
            except InputError as error:
                warn(str(error))
                failed = True
        raise typer.Exit(int(failed))


@backup.command("list")
def list_backups(as_json: Json = False) -> None:
    """List the backups, newest first."""
    database = Store().database
    found = backups.list_backups(database)
    if as_json:
        print_json(list(map(backup_json, found)))
    elif found:
        for each in found:
            say(each.name, "bold")
            made = f"{day_and_time(each.made.isoformat())}, {each.size / 1e6:.1f} MB"
            say(f"  {made}: {describe(each.contents)}")
        say(f"\nThey are in {database.backups}. To use one: lonegeneral backup restore NAME", "dim")
    else:
        say("No backups yet. One is made every hour of play, or by: lonegeneral backup make")


@backup.command("make")
def make_backup() -> None:
    """Make a backup now."""
    name, warning = back_up(Store())
    say(f"Made the backup {name}.")
    if warning:
        warn(warning)


@backup.command("restore")
def restore_backup(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Put a backup in place of the save file, which is kept too."""
    kept = backups.restore(Store().database, name)
    say(f"Restored {name}." + (f" The file that it replaced is kept as {kept}." if kept else ""))
