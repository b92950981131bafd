"""Deck and Pool on the command line."""

from dataclasses import asdict
from typing import Annotated

import typer
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from lonegeneral.cli import app as commands
from lonegeneral.cli.app import Json, Name, NewName, RealCards, RealDice, Seed, number_option
from lonegeneral.cli.output import (
    card_text,
    console,
    drawn,
    print_json,
    progress_bar,
    say,
    table,
    text,
)
from lonegeneral.cli.screen import start_game
from lonegeneral.engine.checks import check_range
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Choice
from lonegeneral.engine.text import counted, quote
from lonegeneral.play import pool, pool_lab, pool_missions
from lonegeneral.play.mission_game import shown
from lonegeneral.play.session import Session, check_new_name, checked_seed
from lonegeneral.rules.pool import actions, contacts, declaring, loop, objective
from lonegeneral.rules.pool.field import Field
from lonegeneral.rules.pool.rules import mission_summary, routed, unlocked
from lonegeneral.rules.pool.state import PoolSetup, PoolState
from lonegeneral.saves.store import Store
from lonegeneral.story.pool import briefing, lab, words
from lonegeneral.story.pool.suggestions import suggestions
from lonegeneral.story.pool.teller import between_exchanges

Game = Session[PoolSetup, PoolState]
Goal = Annotated[int | None, number_option("Win with this many successes.")]
Scenario = Annotated[
    str | None, typer.Option(metavar="S", help="See: scenarios pool. Or random, with --warband.")
]
Warband = Annotated[str | None, typer.Option(help="Your figures, such as free-company.")]
Enemy = Annotated[str | None, typer.Option(help="Theirs, such as hill-raiders.")]
Difficulty = Annotated[str | None, typer.Option(help="Of a random mission: easy, normal or hard.")]
Objective = Annotated[str | None, typer.Option(help="Of a random mission, such as rescue.")]
Outnumbering = Annotated[
    bool | None, typer.Option("--outnumbering/--no-outnumbering", help=words.OUTNUMBERING)
]
Softening = Annotated[bool | None, typer.Option("--softening/--no-softening", help=words.SOFTENING)]
Stats = Annotated[bool | None, typer.Option("--stats/--no-stats", help="Move and Fight count.")]
Specials = Annotated[
    bool | None, typer.Option("--special-rules/--no-special-rules", help="Special rules count.")
]
_DICE_LISTED = 8


@commands.new.command("pool")
def new(
    name: NewName,
    goal: Goal = None,
    scenario: Scenario = None,
    warband: Warband = None,
    enemy: Enemy = None,
    difficulty: Difficulty = None,
    objective: Objective = None,
    stats: Stats = None,
    special_rules: Specials = None,
    outnumbering: Outnumbering = None,
    softening: Softening = None,
    miniatures: Annotated[
        bool, typer.Option("--miniatures", help="You measure a scenario on a real table.")
    ] = False,
    seed: Seed = None,
    real_cards: RealCards = False,
    real_dice: RealDice = False,
    as_json: Json = False,
) -> None:
    """Deck and Pool. With no goal or scenario, you say when the objective is done."""
    store, seed = Store(), checked_seed(seed)
    check_new_name(store, name)
    with progress_bar("Balancing") as progress:
        setup = pool_missions.any_setup(
            seed,
            goal,
            scenario,
            warband=warband,
            enemy=enemy,
            difficulty=difficulty,
            objective=objective,
            stats=stats,
            special_rules=special_rules,
            outnumbering=outnumbering,
            softening=softening,
            miniatures=miniatures,
            store=store,
            progress=progress,
        )
    start_game("pool", name, setup, seed, real_cards, real_dice, as_json)


@commands.scenarios.command("pool")
def scenarios(as_json: Json = False) -> None:
    """Deck and Pool's scenarios, and the layers that each is balanced for."""
    found = pool.scenarios(Store())
    if as_json:
        keys = ("title", "setting", "kind", "difficulty", "stats", "special_rules")
        print_json([{"name": n, **{k: getattr(s, k) for k in keys}} for n, s in found.items()])
        return
    rows = [
        (name, s.setting, s.kind, s.difficulty, words.layers_text(s.stats, s.special_rules))
        for name, s in found.items()
    ]
    console.print(table(("Name", "Setting", "Kind", "Difficulty", "Balanced for"), rows))


@commands.odds.command("pool")
def odds(dice: Annotated[int, number_option("How many dice.")], as_json: Json = False) -> None:
    """The chance of at least one six."""
    check_range("The number of dice", dice, 0, 1000)
    chance = float(loop.success_chance(dice))
    if as_json:
        print_json({"success": chance})
    else:
        say(f"The chance of a six with {counted(dice, 'die', 'dice')} is {chance:.1%}.")


@commands.playtest.command("pool")
def playtest(
    goal: Goal = None,
    scenario: Scenario = None,
    policy: Annotated[
        str | None,
        typer.Option(
            help="advisor (usual for a goal), share (the built-in player, usual for a scenario), "
            "1, 2, 3, all (every unlocked die), or banker."
        ),
    ] = None,
    warband: Warband = None,
    enemy: Enemy = None,
    difficulty: Difficulty = None,
    objective: Objective = None,
    stats: Stats = None,
    special_rules: Specials = None,
    outnumbering: Outnumbering = None,
    softening: Softening = None,
    games: Annotated[int | None, number_option("How many games.")] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """How often a goal (16, if none is given) or a scenario is won."""
    if goal is None and scenario is None:
        goal = pool_lab.USUAL_GOAL
    if scenario is None and (warband or enemy):
        raise InputError("A warband is playtested in a generated mission: add --scenario random.")
    seed = checked_seed(seed)
    with progress_bar("Balancing") as progress:
        setup = pool_missions.any_setup(
            seed,
            goal,
            scenario,
            warband=warband,
            enemy=enemy,
            difficulty=difficulty,
            objective=objective,
            stats=stats,
            special_rules=special_rules,
            outnumbering=outnumbering,
            softening=softening,
            store=Store(),
            progress=progress,
        )
    with progress_bar("Simulating") as progress:
        run = pool_lab.playtest(setup, policy, games, seed, progress)
    if as_json:
        keys = ("win_rate", "games", "seconds", "policy", "endings")
        mission = {"mission": mission_summary(setup)} if setup.balance else {}
        print_json({key: getattr(run, key) for key in keys} | mission)
    else:
        console.print(drawn(lab.playtest_blocks(setup, [run])))


@commands.app.command()
def advise(
    name: Name,
    needed: Annotated[
        int | None, number_option("Successes that your own objective still needs.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Ask the Deck and Pool advisor. After a game, see the chance of winning over time."""
    game: Game = shown(Session.named(Store(), name))
    if game.kind.name == "campaign" and game.kind.system.name == "pool":
        raise InputError(f"{quote(game.name)} is between missions. Ask the advisor during one.")
    if game.kind.name != "pool":
        raise InputError(
            f"The advisor knows Deck and Pool, and {quote(game.name)} is another game."
        )
    if needed is not None and not game.setup.own_objective:
        raise InputError("This game counts what it needs. --needed is for your own objective.")
    check_range("--needed", needed, 1, len(loop.DECK))
    if not as_json:
        console.print(_advice(game, needed))
    elif game.over:
        states = between_exchanges(game.steps())
        print_json({"chances": pool_lab.chances_over_time(game.setup, states)})
    else:
        print_json(asdict(pool_lab.advise(game.setup, game.state, needed)))


def draw(game: Game) -> RenderableType:
    state, setup = game.state, game.setup
    locked = state.pool - unlocked(state) if state.phase in ("dice", "roll") else 0
    tray = text("■" * (state.pool - locked), "green") + text("×" * locked, "dim")
    count = f" {counted(state.pool, 'die', 'dice')}" + (f", {locked} locked" if locked else "")
    grid = Table.grid(padding=(0, 2))
    left = text(f"{counted(len(state.cards), 'card')} left")
    grid.add_row("Deck", card_text(state.card) + text(" ") + left if state.card else left)
    grid.add_row("Pool", (tray + text(count)) if state.pool else text("empty"))
    score = _meter(state.successes, setup.goal) if setup.goal else text(str(state.successes))
    grid.add_row("You", score + text(f"   the enemy {state.failures}", "dim"))
    if state.phase == "declare" and not game.over and (why := words.turning_text(setup, state)):
        command = "objective" if routed(setup, state) else "concede"
        grid.add_row("", text(f"{why} To end the game, give the command {command}.", "bold"))
    if not setup.setting:
        return grid
    field = Field(setup, state)
    if scenario := setup.scenario:
        for stage in objective.open_stages(field):
            done = field.progress[field.stages.index(stage)]
            grid.add_row(
                text(stage.name), _meter(done, stage.total) + text(f"  {stage.zone}", "dim")
            )
        grid.add_row(text(scenario.clock.name), _meter(state.clock, scenario.clock.limit, "red"))
        if waiting := contacts.unmet(field):
            grid.add_row("Contacts", text(", ".join(waiting)))
    opening = [_briefing(game), Text()] if game.is_new else []
    return Group(*opening, grid, Text(), _figures(field))


def options(game: Game) -> RenderableType | None:
    prompt, state = game.prompt, game.state
    if isinstance(prompt, Choice) and prompt.id == "dice":
        listed = {*range(1, _DICE_LISTED + 1), len(prompt.options), int(prompt.default or 1)}
        grid = Table.grid(padding=(0, 2))
        for option in (option for option in prompt.options if int(option.value) in listed):
            style = "bold" if option.value == prompt.default else "dim"
            grid.add_row(text(f"{option.value:>2}", "cyan"), text(option.detail, style))
        return Group(grid, text(f"Any number from 1 to {len(prompt.options)}, or /advice.", "dim"))
    if state.phase != "declare":
        return None
    if not game.setup.setting:
        again = ", or again" if state.mine or state.theirs else ""
        return text(
            f"Say them aloud and press Enter, or type: mine | theirs{again}. /suggest has ideas.",
            "dim",
        )
    mine, theirs = declaring.offered(Field(game.setup, state), state)
    return Group(
        text("Enter takes: ") + text(f"{mine} | {theirs or declaring.SETBACK}", "cyan"),
        text("Or type: figure action target [| theirs], or again. /actions lists them.", "dim"),
    )


def _meter(done: int, total: int, style: str = "green") -> Text:
    return text("●" * done, style) + text("○" * (total - done), "dim") + text(f" {done} of {total}")


def _figures(field: Field) -> Table:
    grid = Table.grid(padding=(0, 2))
    for figure in (figure for figure in field.figures if figure.status != "waiting"):
        style = "dim" if figure.status != "active" else "blue" if figure.mine else "red"
        grid.add_row(
            text("you" if figure.mine else "enemy", "dim"),
            text(figure.name, style),
            text("♥" * figure.health, style) + text("·" * figure.wounds, "dim"),
            text(briefing.standing_text(figure), "dim"),
        )
    return grid


def _advice(game: Game, needed: int | None = None) -> RenderableType:
    """Ask the advisor; after the game, see the chance of winning over time"""
    if not game.over:
        advice = pool_lab.advise(game.setup, game.state, needed)
        return drawn(lab.advice_blocks(advice, len(game.state.cards), game.state.free))
    states = between_exchanges(game.steps())
    chances = pool_lab.chances_over_time(game.setup, states)
    return drawn(lab.history_blocks(game.setup, [state.drawn for state in states], chances))


def _briefing(game: Game) -> RenderableType:
    """Read the briefing and the figures' profiles"""
    if not game.setup.setting:
        return text("This game has no figures, and so no briefing.")
    opening = briefing.briefing(game.setup, game.state) if game.setup.scenario else []
    return drawn([*opening, *briefing.forces(game.setup, game.state)])


def _actions(game: Game) -> RenderableType:
    """List what each figure may declare"""
    if not game.setup.setting:
        return text("This game has no figures: declare whatever you like.")
    field, rows = Field(game.setup, game.state), []
    for figure in field.side(True) + field.side(False):
        for action, legal in actions.by_action(field, figure).items():
            rows.append((figure.name, action, ", ".join(declared.target for declared in legal)))
    return table(("Figure", "Action", "Targets"), rows)


def _suggest(game: Game) -> RenderableType:
    """Suggest the enemy's action"""
    if game.setup.setting:
        return text("With figures, the enemy’s action is offered with each of yours.")
    ideas = suggestions(game.header.seed, game.state.drawn)
    return table(("If you", "Then on no six"), list(ideas.items()))


VIEWS = {"advice": _advice, "briefing": _briefing, "actions": _actions, "suggest": _suggest}
