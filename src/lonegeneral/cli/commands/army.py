"""`lonegeneral army`: showing, storing and exporting armies."""

import sys
from dataclasses import replace
from typing import Annotated

import typer

from lonegeneral.cli.app import Json, group
from lonegeneral.cli.output import console, print_json, say, table, warn
from lonegeneral.engine.code_pages import CODE_PAGES
from lonegeneral.engine.text import find, quote
from lonegeneral.saves.store import Store

army = group("army", "Show, store and export armies.")
ArmyArgument = Annotated[
    str,
    typer.Argument(
        metavar="ARMY", help="A file, - for standard input, or a stored or built-in army."
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help=f"For a file that is not Unicode: {', '.join(CODE_PAGES)}."),
]


@army.command("show")
def show(source: ArmyArgument, encoding: Encoding = None, as_json: Json = False) -> None:
    """Show an army's units, weapons and rules."""
    from lonegeneral.play.armies import describe_army, resolve_army, unknown_rules
    from lonegeneral.story.armies import army_lines, totals

    store = Store()
    reading = resolve_army(store, source, _code_page(encoding))
    if as_json:
        print_json(describe_army(reading))
        return
    say(reading.army.name + (" (army book)" if reading.is_book else ""), "bold")
    say(totals(reading.army))
    for heading, details in army_lines(reading.army):
        say(f"\n{heading}", "bold")
        for line in details:
            say(f"  {line}")
    _warn(*reading.warnings, *unknown_rules(store, reading.army))


@army.command("list")
def list_(as_json: Json = False) -> None:
    """List the stored armies and books, and the built-in armies."""
    from lonegeneral.play.armies import damaged_armies, list_armies, list_catalogues

    store = Store()
    for damage in damaged_armies(store):
        warn(f"{damage} Use army remove, or run: lonegeneral mend")
    entries = list_armies(store) + [book for book in list_catalogues(store) if not book.builtin]
    if as_json:
        print_json(
            [
                {
                    "name": entry.army.name,
                    "key": entry.key,
                    "points": entry.army.points,
                    "builtin": entry.builtin,
                    "book": entry.is_book,
                }
                for entry in entries
            ]
        )
        return
    rows = (
        (
            entry.army.name,
            f"{entry.army.points:,}",
            f"{entry.army.models:,}",
            f"built in, as {entry.key}" if entry.builtin else "book" if entry.is_book else "yours",
        )
        for entry in entries
    )
    console.print(table(("Name", "Points", "Models", "Kind"), rows))


@army.command("add")
def add(
    source: ArmyArgument,
    name: Annotated[str | None, typer.Option(help="Store it under this name.")] = None,
    overwrite: Annotated[
        bool, typer.Option("--replace", help="Overwrite a stored army of that name.")
    ] = False,
    is_book: Annotated[
        bool | None, typer.Option("--book/--list", help="Store it as this, whatever it seems.")
    ] = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Store an army or an army book."""
    from lonegeneral.play.armies import add_army, describe_army, resolve_army, unknown_rules
    from lonegeneral.story.armies import totals

    store = Store()
    reading = resolve_army(store, source, _code_page(encoding))
    if is_book is not None:
        guesses = tuple(guess for guess in reading.guesses if guess.about != "book")
        reading = replace(reading, is_book=is_book, guesses=guesses)
    entry = add_army(store, reading, name, overwrite)
    if as_json:
        print_json(describe_army(replace(reading, army=entry.army)))
        return
    kind = "the book " if entry.is_book else ""
    say(f"Stored {kind}{quote(entry.key, 100)}: {totals(entry.army)}.")
    _warn(*reading.warnings, *unknown_rules(store, reading.army))


@army.command("export")
def export(source: ArmyArgument) -> None:
    """Print an army as Army Forge text."""
    from lonegeneral.armies.writing import write_army
    from lonegeneral.play.armies import resolve_army

    reading = resolve_army(Store(), source)
    sys.stdout.buffer.write(write_army(reading.army, reading.is_book).encode())
    _warn(*reading.warnings)


@army.command("remove")
def remove(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A stored army or book.")],
) -> None:
    """Remove a stored army or book. Saved games keep their own copies."""
    from lonegeneral.play.armies import remove_army

    say(f"Removed {quote(remove_army(Store(), name), 100)}.")


def _code_page(typed: str | None) -> str:
    return find(typed.lower().replace("windows-", "cp"), CODE_PAGES, "encoding") if typed else ""


def _warn(*warnings: str) -> None:
    for warning in warnings:
        warn(f"Warning: {warning}")
