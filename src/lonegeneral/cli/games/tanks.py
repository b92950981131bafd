"""The tank battle in the terminal."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Annotated

import typer
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from lonegeneral.cli import app as cli
from lonegeneral.cli.app import number_option
from lonegeneral.cli.games.activation import attempt_panel
from lonegeneral.cli.output import console, drawn, print_json, progress_bar, table, text
from lonegeneral.cli.screen import start_game
from lonegeneral.engine.commands import Action
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import fold, listing, percent
from lonegeneral.play import tanks
from lonegeneral.play.session import checked_seed
from lonegeneral.play.tanks import Game
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.events import Taught
from lonegeneral.rules.tanks.hexes import Hex, centre
from lonegeneral.rules.tanks.orders import OrderChoice, shot_order, shots_on_offer, stakes
from lonegeneral.rules.tanks.ratings import HexRatings
from lonegeneral.rules.tanks.rules import phase
from lonegeneral.rules.tanks.shots import RANGE_BANDS
from lonegeneral.rules.tanks.state import Tank, TanksState
from lonegeneral.rules.tanks.table.questions import ARMOURS, Call, shots_at_target
from lonegeneral.saves.store import Store
from lonegeneral.story.blocks import Heading, Paragraph
from lonegeneral.story.tanks import tabletop, words
from lonegeneral.story.tanks.afterwards import afterwards
from lonegeneral.story.tanks.plain import KEY, map_rows, token
from lonegeneral.story.tanks.playtest import playtest_blocks
from lonegeneral.story.tanks.recap import Go
from lonegeneral.story.tracks.activation import track_boxes

ScenarioName = Annotated[
    str | None, typer.Option("--scenario", help="A scenario's name, a TOML file, or skirmish.")
]
Platoons = Annotated[
    list[str] | None,
    typer.Option("--platoon", help="For a skirmish: a platoon's name or TOML file. Up to twice."),
]
SIDE_BY_SIDE = 100
"""The terminal width from which the platoons are listed beside the map."""
_STYLES = {
    "edge": "bright_black",
    "woods": "green",
    "hill": "yellow",
    "water": "blue",
    "wreck": "bold red",
    "goal": "bold red",
    "reach": "bold cyan",
    "side0": "bold black on dark_orange",
    "side1": "bold bright_white on blue",
}


@cli.new.command("tanks")
def new(
    name: cli.NewName,
    scenario: ScenarioName = None,
    platoon: Platoons = None,
    bot: Annotated[
        list[str] | None, typer.Option(help="A side for the bot to play: its name, 1 or 2.")
    ] = None,
    miniatures: Annotated[
        bool, typer.Option("--miniatures", help="Fight it on your table: you move and measure.")
    ] = False,
    scale: Annotated[
        str | None, typer.Option(help="With miniatures, one hex's length: 3in, or such as 5cm.")
    ] = None,
    seed: cli.Seed = None,
    real_cards: cli.RealCards = False,
    real_dice: cli.RealDice = False,
    as_json: cli.Json = False,
) -> None:
    """A tank battle on a hex map, or with miniatures. With no scenario, the tutorial."""
    store, seed = Store(), checked_seed(seed)
    platoons = [tanks.find_platoon(store, given) for given in platoon or ()]
    on_table = tanks.table_scale(miniatures, scale)
    setup = tanks.tanks_setup(store, scenario, platoons, bot or (), seed, on_table)
    start_game("tanks", name, setup, seed, real_cards, real_dice, as_json)


@cli.scenarios.command("tanks")
def scenarios(as_json: cli.Json = False) -> None:
    """The scenarios of the tank battle."""
    made = {name: maker(0) for name, maker in tanks.scenario_makers(Store()).items()}
    if as_json:
        print_json([{"name": k, "title": s.title, "briefing": s.briefing} for k, s in made.items()])
    else:
        rows = [(name, scenario.title, scenario.briefing) for name, scenario in made.items()]
        console.print(table(("Name", "Title", "Briefing"), rows))


@cli.playtest.command("tanks")
def playtest(
    scenario: ScenarioName = None,
    platoon: Platoons = None,
    games: Annotated[int, number_option("How many games to simulate.")] = 400,
    seed: cli.Seed = None,
    as_json: cli.Json = False,
) -> None:
    """Simulate a tank scenario, bot against bot."""
    store, seed = Store(), checked_seed(seed)
    maker = tanks.find_maker(store, scenario, [tanks.find_platoon(store, p) for p in platoon or ()])
    with progress_bar("Simulating") as progress:
        run = tanks.run_playtest(maker, games, seed, progress)
    if as_json:
        keys = ("sides", "wins", "draws", "activations", "turns", "games", "seconds")
        print_json({key: getattr(run, key) for key in keys})
    else:
        console.print(drawn(playtest_blocks(maker(seed).title, run)))


@cli.app.command("platoon")
def price_platoon(
    platoon: Annotated[str | None, typer.Argument(help="A platoon's name or TOML file.")] = None,
    as_json: cli.Json = False,
) -> None:
    """Price a tank platoon, or list the stored and built-in ones."""
    store = Store()
    ours = tanks.built_in_platoons(store).values()
    found = [tanks.find_platoon(store, platoon)] if platoon else tanks.all_platoons(store).values()
    if as_json:
        listed = [
            {"name": p.name, "builtin": p in ours, "points": p.price, "tanks": len(p.tank)}
            for p in found
        ]
        print_json(listed[0] if platoon else listed)
    elif platoon:
        (one,) = found
        command = Paragraph(words.command_words(one))
        console.print(drawn([Heading(one.name), words.platoon_table(one), command]))
    else:
        rows = [
            (p.name, str(len(p.tank)), str(p.price), "built in" if p in ours else "yours")
            for p in found
        ]
        console.print(table(("Platoon", "Tanks", "Points", "From"), rows))


def draw(session: Game) -> RenderableType:
    battlefield, state = Battlefield(session.setup), session.state
    if state.table:
        return _draw_table(session, battlefield)
    reach = battlefield.moves(state, state.acting) if phase(state) == "order" else ()
    board = _board(battlefield, state.tanks, state.smoke, reach)
    platoons = [_platoon(battlefield, state, side) for side in (0, 1)]
    layout = Table.grid(padding=(0, 2))
    if console.width >= SIDE_BY_SIDE:
        layout.add_column(min_width=max(map(len, board.plain.splitlines())))
        layout.add_row(board, Group(*platoons))
        parts: list[RenderableType] = [layout]
    else:
        layout.add_row(*platoons)
        parts = [board, layout]
    parts.append(text(KEY, "dim"))
    if session.is_new:
        parts += [Text(), _briefing(session)]
    if news := tanks.recap(session).news:
        parts.append(text("\nJust now: ", "bold") + text(news, "not bold"))
    if state.field.attempt and not state.result:
        parts += [Text(), attempt_panel(state.field.attempt)]
    taught = [event.moment for event in session.last.events if isinstance(event, Taught)]
    for lesson in battlefield.scenario.lesson:
        if lesson.when in taught:
            parts.append(text(f"\n{lesson.title}. ", "bold green") + text(lesson.text, "not bold"))
    if state.result:
        parts += [Text(), drawn(afterwards(battlefield, session.events()))]
    return Group(*parts)


def _draw_table(session: Game, battlefield: Battlefield) -> RenderableType:
    state = session.state
    parts: list[RenderableType] = [_platoon(battlefield, state, side) for side in (0, 1)]
    if session.is_new:
        more = "/map says this again, /reference gives the rules, and ? lists the corrections."
        parts = [_briefing(session), Text(), _map(session), text(more, "dim"), Text(), *parts]
    if state.result:
        parts += [Text(), drawn(afterwards(battlefield, session.events()))]
    elif state.field.attempt:
        parts += [Text(), attempt_panel(state.field.attempt)]
    return Group(*parts)


def _board(
    battlefield: Battlefield,
    placed: Sequence[Tank],
    smoke: Collection[Hex],
    reach: Collection[Hex] = (),
) -> Text:
    rows = map_rows(battlefield, placed, smoke, reach)
    lines = (Text.assemble(*((run, _STYLES.get(kind, "")) for run, kind in row)) for row in rows)
    return Text("\n", no_wrap=True).join(lines)


def _platoon(battlefield: Battlefield, state: TanksState, side: int) -> Group:
    field = state.field
    notes = [words.score_words(battlefield, state, side)]
    if side in state.bots:
        notes.append("bot")
    if field.joker_seen and side == field.side:
        notes.append("one Joker is out")
    track = track_boxes(field.units[side].suits)
    heading = text(f"{field.sides[side].name} {track} ", "bold") + text(", ".join(notes))
    roster = Table.grid(padding=(0, 1))
    roster.add_column(min_width=4, no_wrap=True)
    marked = {model.name for model in field.models if model.marked}
    for tank in (tank for tank in state.tanks if tank.side == side):
        active = tank.status == "active"
        sign = text(token(battlefield, tank), _STYLES[f"side{side}"]) if active else text("    ")
        star = "★" if tank.name == battlefield.leaders[side] else ""
        tick = " ✓" if tank.name in marked else ""
        name, facts = tank.name + star + tick, words.conditions(tank)
        if state.table:
            sign = text(
                battlefield.tags[tank.name].center(4), _STYLES[f"side{side}"] if active else ""
            )
            facts = words.table_facts(battlefield, state, tank)
        elif active:
            facts.insert(0, f"{battlefield.designs[tank.name].name} in {tank.at}")
        roster.add_row(sign, Text.assemble(text(f"{name} "), text(", ".join(facts), "dim")))
    return Group(heading, roster)


def options(session: Game) -> RenderableType | None:
    """The shots with their odds, and one line for all the moves."""
    battlefield, state = Battlefield(session.setup), session.state
    if phase(state) == "model" and any(map(str.isdigit, battlefield.tags.values())):
        # A number that is typed is a tank's tag, so the list must have no numbers of its own.
        ready = (state.tank(model.name) for model in state.field.unmarked(state.field.side))
        return text("\n".join(f"{token(battlefield, tank)} {tank.name}" for tank in ready))
    if phase(state) == "sighting":
        return _odds_table(battlefield, state)
    if not isinstance(session.prompt, OrderChoice):
        return None
    tank = state.acting
    rows = [
        (str(shot_order(shot)), f"{stakes(shot)} ({shot.arc}{', 2 actions' if shot.aimed else ''})")
        for shot in shots_on_offer(battlefield, state)
    ]
    rows += [
        (f"repair {f.name}", "so that it can move") for f in battlefield.repairable(state, tank)
    ]
    if moves := sorted(battlefield.moves(state, tank), key=centre):
        ratings = HexRatings(battlefield, state, tank)
        facings = " ".join(f"{spot}:{ratings.facing(spot)}" for spot in moves)
        example = f'"{moves[0].lower()}", or "{moves[0].lower()} se" to pick the facing'
        rows.append(("HEX [FACING]", f"move to a * hex: {example}. Suggested: {facings}"))
    if clouds := battlefield.smoke_hexes(state, tank):
        rows.append(("smoke HEX", f"once a game, in {listing(clouds, 'or')}"))
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    for order, note in [*rows, ("done", "end this tank's go")]:
        grid.add_row(text(order, "cyan"), text(note))
    return grid


def _odds_table(battlefield: Battlefield, state: TanksState) -> RenderableType:
    shots = shots_at_target(battlefield, state)
    rows = []
    for band, hexes in RANGE_BANDS.items():
        for cover in (False, True):
            row = (shots[Call(band, armour, cover)] for armour in ARMOURS)
            name = f"{band} cover" if cover else f"{band} (to {battlefield.scale.of(hexes)})"
            rows.append((name, *(f"{percent(s.hit_chance)}/{percent(s.kill_chance)}" for s in row)))
    aimed = ', and "aimed" to spend two actions' if any(call.aimed for call in shots) else ""
    how = f'Type the range and the armour, such as "long side". Add "cover"{aimed}. Or "back".'
    return Group(table(("Hit/kill", *ARMOURS), rows), text(how, "dim"))


def compose(session: Game, line: str) -> list[Action] | None:
    """A tank may be called by its tag on the map."""
    tags = Battlefield(session.setup).tags
    names = {fold(tag): name for name, tag in tags.items()} | {fold(name): name for name in tags}
    verb, _, rest = fold(line).partition(" ")
    if phase(session.state) == "model" and fold(line) in names:
        return [names[fold(line)]]
    if phase(session.state) in ("order", "blast") and rest in names:
        return [f"{verb} {names[rest]}"]
    if isinstance(session.prompt, OrderChoice) or phase(session.state) == "sighting":
        return [line]
    return None


def _briefing(session: Game) -> RenderableType:
    """The briefing, and each side's goal."""
    scenario = session.setup.scenario
    goals = (f"{who}: {goal}" for who, goal in words.goals(scenario, session.setup.scale))
    return text("\n".join([f"{scenario.title}. {scenario.briefing}", *goals]))


def _stats(session: Game) -> RenderableType:
    """Every tank's Move, Gun, armour and crew."""
    forces, tags = session.setup.scenario.side, Battlefield(session.setup).tags
    tables = ((f, words.platoon_table(f, (), tags, session.setup.scale)) for f in forces)
    return drawn(block for force, rows in tables for block in (Heading(force.name), rows))


def _recap(session: Game) -> RenderableType:
    """The enemy's last goes, and yours since."""
    goes = tanks.recap(session).goes
    return text("\n\n".join(map(_captions, goes)) or "No card has been drawn yet.")


def _replay(session: Game) -> RenderableType:
    """The whole battle, go by go."""
    battlefield, (goes, positions) = Battlefield(session.setup), tanks.replay(session)
    if session.state.table:
        return text("\n\n".join(map(_captions, goes)) or "No card has been drawn yet.")
    parts = [text("Deployment", "bold"), _board(battlefield, positions[0].tanks, ())]
    for number, (go, (before, after)) in enumerate(zip(goes, pairwise(positions), strict=True), 1):
        parts += [text(f"\nGo {number}, turn {before.turn}", "bold"), text(_captions(go))]
        board = _board(battlefield, after.tanks, after.smoke)
        if board != _board(battlefield, before.tanks, before.smoke):
            parts.append(board)
    return Group(*parts)


def _captions(go: Go) -> str:
    return "\n".join(beat.text for beat in go.beats)


def _on_table(session: Game) -> Battlefield:
    if not session.state.table:
        raise InputError("That is for a battle with miniatures, and this one is on hexes.")
    return Battlefield(session.setup)


def _map(session: Game) -> RenderableType:
    """With miniatures: where everything starts."""
    battlefield = _on_table(session)
    size = Paragraph(f"Lay a table of {tabletop.table_size(battlefield)}.")
    return drawn([size, *tabletop.placings(battlefield)])


def _reference(session: Game) -> RenderableType:
    """With miniatures: the rules in short, at your scale."""
    return drawn(tabletop.reference(_on_table(session)))


VIEWS = {
    "map": _map,
    "reference": _reference,
    "goals": _briefing,
    "tanks": _stats,
    "recap": _recap,
    "replay": _replay,
}
