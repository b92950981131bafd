"""The command's groups, and the options that many commands share."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

_PLAIN: dict[str, Any] = {"rich_markup_mode": None, "pretty_exceptions_enable": False}
_FIRST = ("serve", "new", "play", "games", "show", "answer", "do", "auto", "undo", "report")


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        """Help lists what a newcomer needs first, then the rest by name."""
        return [*_FIRST, *sorted(self.commands.keys() - _FIRST)]


app = typer.Typer(
    name="lonegeneral",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    **_PLAIN,
)


def group(name: str, summary: str) -> typer.Typer:
    commands = typer.Typer(no_args_is_help=True, help=summary, **_PLAIN)
    app.add_typer(commands, name=name)
    return commands


new = group("new", "Start a game.")
scenarios = group("scenarios", "List a game's scenarios.")
odds = group("odds", "Work out the odds of a roll or a battle.")
playtest = group("playtest", "Simulate many games.")

NewName = Annotated[str, typer.Argument(metavar="NAME", help="A name for the new game.")]
Name = Annotated[str, typer.Argument(metavar="NAME", help="A saved game.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]
Seed = Annotated[int | None, typer.Option(help="The same seed and answers give the same result.")]
RealCards = Annotated[bool, typer.Option("--real-cards", help="Draw from a real deck.")]
RealDice = Annotated[bool, typer.Option("--real-dice", help="Roll real dice.")]
