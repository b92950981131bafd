"""Playing any saved game."""

import re
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from lonegeneral.cli import interactive, screen
from lonegeneral.cli.app import Json, Name, app
from lonegeneral.cli.output import say, warn
from lonegeneral.engine.commands import Do
from lonegeneral.play import reports
from lonegeneral.play.session import AnySession, Session
from lonegeneral.saves.store import Store
from lonegeneral.story.blog import PLACE
from lonegeneral.story.markdown import without_pictures


class Format(StrEnum):
    MD = "md"
    HTML = "html"
    BLOG = "blog"


class _TakesNumbers(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """A negative number is an argument, and not an unknown option."""
        return super().parse_args(ctx, [f" {a}" if re.match(r"-\d", a) else a for a in args])


def _open(name: str) -> AnySession:
    return Session.named(Store(), name)


@app.command()
def play(name: Name) -> None:
    """Play on in the terminal."""
    interactive.play(_open(name))


@app.command(cls=_TakesNumbers)
def answer(
    name: Name,
    answers: Annotated[list[str], typer.Argument(metavar="ANSWER")],
    as_json: Json = False,
) -> None:
    """Answer prompts in order: all of them, or none."""
    session = _open(name)
    screen.show(session, as_json, session.act(*answers)[0].number)


@app.command(cls=_TakesNumbers)
def do(
    name: Name,
    command: Annotated[str, typer.Argument(metavar="COMMAND")],
    args: Annotated[list[str] | None, typer.Argument(metavar="ARG")] = None,
    as_json: Json = False,
) -> None:
    """Give a command, such as note TEXT or concede.

    In every game, "cards real", "cards app", "dice real" and "dice app" switch between the app's
    cards or dice and your own. Put -- before an argument that begins with a dash and a letter.
    """
    session = _open(name)
    session.act(Do(command, tuple(arg.strip() for arg in args or ())))
    screen.show(session, as_json)


@app.command()
def auto(name: Name, as_json: Json = False) -> None:
    """Let the built-in player finish a game."""
    session = _open(name)
    before = session.last.number
    session.auto()
    screen.show(session, as_json, before + 1)


@app.command()
def undo(name: Name, as_json: Json = False) -> None:
    """Take back one answer or command."""
    session = _open(name)
    undone = session.undo()
    if not as_json:
        say(f"Undone: {undone.label}", "yellow")
    screen.show(session, as_json)


@app.command()
def redo(name: Name, as_json: Json = False) -> None:
    """Put back what undo took last."""
    session = _open(name)
    redone = session.redo()
    if not as_json:
        say(f"Redone: {redone.label}", "yellow")
    screen.show(session, as_json)


@app.command()
def show(name: Name, as_json: Json = False) -> None:
    """Show how a game stands, and what it asks."""
    screen.show(_open(name), as_json)


@app.command()
def report(
    name: Name,
    form: Annotated[
        Format,
        typer.Option("--format", help="Markdown, one page, or HTML to paste into a blog."),
    ] = Format.MD,
    short: Annotated[bool, typer.Option("--short", help="Only the turning points.")] = False,
    pictures: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="With --format blog: write the pictures here."),
    ] = None,
) -> None:
    """Write a game's report to standard output."""
    written = reports.report(_open(name), form.value, short, pictures)
    if form is Format.MD and sys.stdout.isatty():
        written = without_pictures(written)
    sys.stdout.buffer.write(written.encode())
    if form is Format.BLOG and not pictures and PLACE in written and sys.stderr.isatty():
        warn("To get the pictures that it names, add: --pictures FOLDER")
