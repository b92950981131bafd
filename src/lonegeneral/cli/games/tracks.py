"""Tracks and Turrets with miniatures, in the terminal."""

from typing import Annotated

import typer
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from lonegeneral.cli.app import Json, NewName, RealCards, RealDice, Seed, new, odds
from lonegeneral.cli.games.activation import attempt_panel
from lonegeneral.cli.output import console, drawn, print_json, text
from lonegeneral.cli.screen import start_game
from lonegeneral.engine.text import counted
from lonegeneral.lab.activation import activation_odds
from lonegeneral.play import tracks
from lonegeneral.play.session import Session
from lonegeneral.rules.tracks.field import Model
from lonegeneral.rules.tracks.forces import Forces
from lonegeneral.rules.tracks.state import TracksState
from lonegeneral.saves.store import Store
from lonegeneral.story.tracks.activation import track_boxes
from lonegeneral.story.tracks.odds import odds_blocks
from lonegeneral.story.tracks.teller import objective_words


@new.command("tracks")
def new_tracks(
    name: NewName,
    forces: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="A forces file, a stored line-up, armour (the default) or warbands.",
        ),
    ] = None,
    seed: Seed = None,
    real_cards: RealCards = False,
    real_dice: RealDice = False,
    as_json: Json = False,
) -> None:
    """Tracks and Turrets, as an assistant for a game with miniatures."""
    start_game("tracks", name, tracks.setup(Store(), forces), seed, real_cards, real_dice, as_json)


@odds.command("activation")
def odds_of_activation(
    aggressiveness: Annotated[int, typer.Option(metavar="X", help="The card's number, 1 to 10.")],
    quality: Annotated[int, typer.Option(metavar="Q", help="The model's Quality, 2 to 6.")],
    as_json: Json = False,
) -> None:
    """The exact odds of an activation whose card is off the command track."""
    result = activation_odds(aggressiveness, quality)
    if as_json:
        print_json(result.summary())
    else:
        console.print(drawn(odds_blocks(result)))


def draw(session: Session[Forces, TracksState]) -> RenderableType:
    game, field = session.state, session.state.field
    roster = Table.grid(padding=(0, 2))
    for number, side in enumerate(field.sides):
        acting = number == field.side and not game.ended
        title = text(f"{'▶' if acting else ' '} {side.name}", "bold cyan" if acting else "bold")
        roster.add_row(title, text(f"aggr. {side.aggressiveness}", "dim"))
        for index, unit in enumerate(field.units):
            if unit.side == number:
                models = Text("  ").join(_model(game, model) for model in field.models_in(index))
                roster.add_row(text(f"  {unit.name}"), text(track_boxes(unit.suits)), models)
    deck = text(f"{counted(len(field.deck), 'card')} left.", "dim")
    if field.joker_seen:
        deck += text(" One Joker is out: the next ends the turn.", "not dim magenta")
    if game.objective:
        deck += text(f"\n{objective_words(game.objective, session.setup.names)}", "not dim")
    attempt = field.attempt or field.last
    return Group(roster, deck, *([Text(), attempt_panel(attempt)] if attempt else []))


def _model(game: TracksState, model: Model) -> Text:
    tick = "✓" if model.marked else ""
    star = "★" if model.name in game.led else ""
    words = f"{tick}{model.name} Q{model.quality}{star}"
    return text(words.replace(" ", "\N{NO-BREAK SPACE}"), "dim" if model.marked else "")
