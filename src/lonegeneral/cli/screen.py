"""Showing any game in the terminal: what just happened, how it stands, and what it asks."""

import re
import shlex
import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType

from rich.console import RenderableType
from rich.table import Table

from lonegeneral.cli.output import console, print_json, say, text
from lonegeneral.engine.prompts import Choice, Draw, Prompt, Roll
from lonegeneral.play.reports import journal
from lonegeneral.play.session import AnySession, Session
from lonegeneral.play.view import game_json
from lonegeneral.saves.store import Store

LINES_OF_STORY = 24
OPTIONS_LISTED = 16
View = Callable[[AnySession], RenderableType]
"""Something to look at in `play`. Its docstring is its line of help."""


def start_game(
    kind: str,
    name: str,
    setup: object,
    seed: int | None,
    real_cards: bool,
    real_dice: bool,
    as_json: bool,
) -> None:
    """Save a new game and show it: the end of every `new` command."""
    session: AnySession = Session.create(Store(), kind, name, setup, seed, real_cards, real_dice)
    show(session, as_json)
    if not as_json:
        say(f"\nSaved. Play on with: {play_command(session.name)}", "dim")


def play_command(name: str) -> str:
    """What to type to go on with a game, quoted for this system's shells."""
    start = "lonegeneral play -- " if name.startswith("-") else "lonegeneral play "
    if sys.platform != "win32":
        return start + shlex.quote(name)
    if re.fullmatch(r"[^\W\d][\w-]*", name):
        return start + name
    # cmd.exe knows only double quotes, and expands %NAME% even inside them.
    parts = [re.sub(r'(\\*)("|$)', r"\1\1\2\2", part) for part in name.split("%")]
    for_cmd = start + "^%".join(f'"{part}"' if part else "" for part in parts)
    if not re.search(r'[$`%"“”„]|\\$', name):
        return for_cmd
    doubled = re.sub("['‘’‚‛]", r"\g<0>\g<0>", name)
    return f"{for_cmd} (in PowerShell: {start}'{doubled}')"


def drawing_of(session: AnySession) -> ModuleType:
    return import_module(f"lonegeneral.cli.games.{session.kind.name}")


def views_of(session: AnySession) -> dict[str, View]:
    """A game's `VIEWS` or, where they change as it goes, its `views_now`."""
    drawing = drawing_of(session)
    if hasattr(drawing, "views_now"):
        return dict(drawing.views_now(session))
    return getattr(drawing, "VIEWS", {})


def show(session: AnySession, as_json: bool = False, since: int | None = None) -> None:
    """Print the game, with the story from step `since` (or of its last step)."""
    if as_json:
        print_json(game_json(session))
        return
    console.rule(text(f"{session.name} · {session.header.progress}", "bold"), align="left")
    told = journal(session, session.last.number if since is None else since)
    told = [entry for entry in told if not (session.over and entry.text == session.over.reason)]
    if len(told) > LINES_OF_STORY:
        say(f"({len(told) - LINES_OF_STORY} earlier lines are in the report.)", "dim")
    for entry in told[-LINES_OF_STORY:]:
        say(entry.text, "" if entry.kind == "event" else "italic")
    console.print()
    console.print(drawing_of(session).draw(session))
    console.print()
    if session.over:
        say(session.over.reason, "bold")
    elif session.prompt:
        say(session.prompt.question, "bold")
        own = getattr(drawing_of(session), "options", lambda _: None)(session)
        console.print(_options(session.prompt) if own is None else own)


def is_numbered(choice: Choice) -> bool:
    """Whether a choice may be answered by its place in the list: no value could be mistaken."""
    return not any(option.value.isdigit() for option in choice.options)


def _options(prompt: Prompt) -> RenderableType:
    if isinstance(prompt, Roll):
        return text(prompt.expected, "dim")
    if isinstance(prompt, Draw):
        return text("Type the card, such as 7H, 10S or AC.", "dim")
    if not isinstance(prompt, Choice):
        return text(prompt.hint, "dim")
    grid = Table.grid(padding=(0, 2))
    listed = prompt.options if is_numbered(prompt) else prompt.options[:OPTIONS_LISTED]
    for number, option in enumerate(listed, 1):
        style = "bold" if option.value == prompt.default else ""
        place = [text(f"{number:>2}", "dim")] if is_numbered(prompt) else []
        label = "" if option.label == option.value else option.label
        words = text(label, style) + text(f"{'  ' * bool(label)}{option.detail}", "dim")
        grid.add_row(*place, text(option.value, f"cyan {style}"), words)
    if len(listed) < len(prompt.options):
        grid.add_row(text("…"), text(f"and so on, up to {prompt.options[-1].value}", "dim"))
    return grid
