"""The `lonegeneral` command, put together."""

import pkgutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Annotated

import typer

from lonegeneral.cli import commands, games
from lonegeneral.cli.app import app
from lonegeneral.cli.commands import playing  # noqa: F401  (registers its commands)
from lonegeneral.cli.commands.serving import serve
from lonegeneral.cli.output import say, warn, with_usage
from lonegeneral.content.problems import collected, collecting
from lonegeneral.engine.errors import LoneGeneralError
from lonegeneral.play.backups import keep_up
from lonegeneral.saves.store import Store

_LOADED_ALREADY = {c.callback.__name__ for c in app.registered_commands if c.callback}


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """A companion for solo tabletop wargamers. With no command, it starts the browser app."""
    if version:
        from importlib import metadata

        say(f"lonegeneral {metadata.version('lonegeneral')}")
        raise typer.Exit()
    if context.invoked_subcommand is None:
        serve()


def _load_commands(args: Sequence[str]) -> None:
    """Serving, and playing one saved game, need not wait for every game's commands to load."""
    if args and args[0] in _LOADED_ALREADY:
        return
    for package in (commands, games):
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            import_module(module.name)


@contextmanager
def _warning_of_skipped_content() -> Iterator[None]:
    refusal = None
    with collecting():
        try:
            yield
        except LoneGeneralError as error:
            refusal = error
            raise
        finally:
            for problem in collected(beside=refusal):
                warn(f"Warning: {problem}")


def run(args: Sequence[str] | None) -> None:
    _load_commands(sys.argv[1:] if args is None else args)
    try:
        with _warning_of_skipped_content():
            # On Windows, Typer would expand $, %, ~ and * in every argument, a note's words too.
            app(args, prog_name="lonegeneral", windows_expand_args=False)
    except LoneGeneralError as error:
        warn(f"Error: {with_usage(error)}", "red")
        sys.exit(2)
    except SystemExit as done:
        if not done.code and (fault := keep_up(Store())):
            warn(fault)
        raise
