"""`traits`: every special rule that is known, and the player's mappings of the others."""

from typing import Annotated

import typer

from lonegeneral.cli import app as cli
from lonegeneral.cli.output import console, print_json, say, table
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote
from lonegeneral.play.traits import map_trait, trait_book, unmap_trait
from lonegeneral.saves.store import Store
from lonegeneral.story.traits import known_traits


@cli.app.command()
def traits(
    mapping: Annotated[
        str | None,
        typer.Option(
            "--map", metavar="NAME=KNOWN", help="Play NAME as a known trait; NAME= forgets that."
        ),
    ] = None,
    as_json: cli.Json = False,
) -> None:
    """List the special rules that are known, and what each does in a battle."""
    store = Store()
    if mapping is not None:
        done = _map(store, mapping)
        if not as_json:
            say(done)
            return
    known = known_traits(trait_book(store), composed=as_json)
    if as_json:
        print_json([{"name": trait.name, "effect": trait.sentence} for trait in known])
        return
    rows = ((trait.name, trait.sentence or f"No effect. {trait.note}") for trait in known)
    console.print(table(("Trait", "In a battle"), rows))
    say(
        "\nNames compose: X Aura, X Buff and X Mark give X to the whole squad, "
        "and X in Melee and X when Shooting limit it.",
        "dim",
    )


def _map(store: Store, mapping: str) -> str:
    name, equals, known = (part.strip() for part in mapping.partition("="))
    if not equals:
        raise InputError(f'{quote(mapping)} is no mapping. Write NAME=KNOWN, such as "Tear=Crack".')
    if known:
        map_trait(store, name, known)
        return f"{name} now plays as {known}."
    unmap_trait(store, name)
    return f"{name} is no longer mapped."
