"""A game's photographs."""

from pathlib import Path
from typing import Annotated

import typer

from lonegeneral.cli.app import Json, Name, group
from lonegeneral.cli.output import console, print_json, say, table
from lonegeneral.engine.text import find
from lonegeneral.play.photographs import Album
from lonegeneral.play.session import Session
from lonegeneral.saves.store import Store

photo = group("photo", "Add, list, caption and remove a game's photographs.")
Key = Annotated[str, typer.Argument(metavar="ID", help="As photo list shows it.")]


def _album(name: str) -> Album:
    return Album(Session.named(Store(), name))


def _known(album: Album, key: str) -> str:
    known = (each.id for each in (*album.in_play(), *album.taken_back()))
    return find(key, known, "photograph with the ID")


@photo.command("add")
def add_photograph(
    name: Name,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="JPEG, PNG, WebP, GIF or BMP.")],
    caption: Annotated[str, typer.Argument(metavar="[CAPTION]")] = "",
    soldier: Annotated[
        str, typer.Option(help="Make it the portrait of this soldier, by number or name.")
    ] = "",
) -> None:
    """Add a picture at this step. It is shrunk and turned upright, and loses its location data."""
    say(f"Added the photograph {_album(name).add_file(file, caption, soldier)}.")


@photo.command("list")
def list_photographs(name: Name, as_json: Json = False) -> None:
    """List a game's photographs, in the journal's order."""
    album = _album(name)
    found = [(each, False) for each in album.in_play()]
    found += [(each, True) for each in album.taken_back()]
    if as_json:
        print_json([{"id": p.id, "caption": p.caption, "undone": undone} for p, undone in found])
    elif found:
        rows = [(p.id, p.caption, "undone" if undone else "") for p, undone in found]
        console.print(table(("ID", "Caption", ""), rows))
    else:
        say("No photographs yet. See: lonegeneral photo add --help")


@photo.command("caption")
def caption_photograph(
    name: Name, key: Key, caption: Annotated[str, typer.Argument(metavar="CAPTION")]
) -> None:
    """Change a caption."""
    album = _album(name)
    album.set_caption(_known(album, key), caption)
    say("The caption is changed.")


@photo.command("remove")
def remove_photograph(name: Name, key: Key) -> None:
    """Remove a photograph for good."""
    album = _album(name)
    album.remove(_known(album, key))
    say("The photograph is removed.")
