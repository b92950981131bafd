"""The command's groups, and the options that many commands share."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote, ungrouped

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


def number_option(help: str, metavar: str = "N") -> Any:
    """An option for a whole number, which may be typed as "10,000"."""
    return typer.Option(parser=_typed_number, metavar=metavar, help=help)


def _typed_number(typed: str | int) -> int:
    try:
        return int(ungrouped(str(typed)))
    except InputError as error:
        raise typer.BadParameter(str(error)) from None
    except ValueError:
        raise typer.BadParameter(f"{quote(str(typed))} is not a whole number.") from None


new = group("new", "Start a game.")
scenarios = group("scenarios", "List a game's scenarios.")
odds = group("odds", "Work out the odds of a roll or a battle.")
playtest = group("playtest", "Simulate many games.")

NewName = Annotated[str, typer.Argument(metavar="NAME", help="A name for the new game.")]
Name = Annotated[str, typer.Argument(metavar="NAME", help="A saved game.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]
Seed = Annotated[int | None, number_option("The same seed and answers give the same result.")]
RealCards = Annotated[bool, typer.Option("--real-cards", help="Draw from a real deck.")]
RealDice = Annotated[bool, typer.Option("--real-dice", help="Roll real dice.")]
