"""`new battle` and `battle`."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import typer
from rich.console import RenderableType
from rich.text import Text

from lonegeneral.armies.model import Army
from lonegeneral.cli import app as cli
from lonegeneral.cli.battle_screen import armies, battle_views, draw_battle, soldiers, story
from lonegeneral.cli.output import console, drawn, print_json, say, warn
from lonegeneral.cli.screen import start_game
from lonegeneral.engine.dice import Dice
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.events import Event
from lonegeneral.play import battle
from lonegeneral.play.armies import resolve_army
from lonegeneral.play.session import AnySession, checked_seed
from lonegeneral.rules.battle.events import Chose, TableRolled
from lonegeneral.rules.battle.forces import SIDES, BattleSetup
from lonegeneral.rules.battle.rules import play_battle
from lonegeneral.saves.store import Store
from lonegeneral.story.battle import Account, BattleTeller, lines
from lonegeneral.story.battle.dice import dice_blocks
from lonegeneral.story.battle.report import (
    preamble,
    tough_warnings,
    trait_blocks,
)
from lonegeneral.story.blocks import Bullets, Heading, Paragraph

ARMY_HELP = "A file, - for standard input, or the name of a stored or built-in army."
Ours = Annotated[str, typer.Argument(metavar="ARMY", help=f"Your army. {ARMY_HELP}")]
Theirs = Annotated[str, typer.Argument(metavar="ARMY", help="The enemy.")]
Rival = Annotated[str | None, typer.Argument(metavar="ARMY", help="The enemy, unless --fair.")]
Fair = Annotated[
    bool, typer.Option("--fair", help="Name no enemy, and fight one that you beat half the time.")
]
Preset = Annotated[
    str, typer.Option("--rules", metavar="original|refined|command", help="The rules.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="A house rule, such as success=meets."),
]
Doctrine = Annotated[
    str,
    typer.Option(
        metavar="steady|aggressive|defensive|player",
        help="How the enemy chooses on a 7 to 9; with player, you choose for both.",
    ),
]
OwnDoctrine = Annotated[
    str, typer.Option(metavar="steady|aggressive|defensive", help="Your own default choices.")
]


@cli.new.command("battle")
def new_battle(
    name: cli.NewName,
    army: Ours,
    enemy: Rival = None,
    fair: Fair = False,
    rules: Preset = "refined",
    settings: Settings = None,
    doctrine: Doctrine = "steady",
    own_doctrine: OwnDoctrine = "steady",
    seed: cli.Seed = None,
    real_cards: cli.RealCards = False,
    real_dice: cli.RealDice = False,
    as_json: cli.Json = False,
) -> None:
    """Start a Grimdark Warfare battle."""
    seed = checked_seed(seed)
    setup = _setup(army, _named(enemy, fair), rules, settings or [], doctrine, own_doctrine, seed)
    for warning in tough_warnings(setup) if as_json else ():
        warn(warning)
    start_game("battle", name, setup, seed, real_cards, real_dice, as_json)


@cli.app.command("battle")
def one_battle(
    army: Ours,
    enemy: Rival = None,
    fair: Fair = False,
    rules: Preset = "refined",
    settings: Settings = None,
    doctrine: Doctrine = "steady",
    own_doctrine: OwnDoctrine = "steady",
    seed: cli.Seed = None,
    dice: Annotated[bool, typer.Option("--dice", help="Show every die and soldier.")] = False,
    as_json: cli.Json = False,
) -> None:
    """Fight one whole battle, without saving it."""
    seed = checked_seed(seed)
    setup = _setup(army, _named(enemy, fair), rules, settings or [], doctrine, own_doctrine, seed)
    state, events = play_battle(setup, Dice(seed))
    account = Account(setup, events)
    if as_json:
        for warning in tough_warnings(setup):
            warn(warning)
        print_json(battle.battle_json(account, state))
        return
    rolls = [line for event in events for line in _rolls(setup, event)]
    aftermath = [lines.aftermath_line(account, side) for side in SIDES]
    console.print(drawn([*map(Paragraph, preamble(setup)), Bullets(rolls)]), Text())
    console.print(armies(account), Text())
    told = [*story(account), *trait_blocks(account, 2), Heading("Aftermath"), Bullets(aftermath)]
    console.print(drawn([*told, *([*dice_blocks(account), *soldiers(account)] if dice else [])]))
    say(f"\nThe same battle again: --seed {seed}", "dim")


def read_armies(store: Store, given: Sequence[str]) -> list[Army]:
    """Each ARMY, with its warnings printed. Standard input is read once, even if given twice."""
    readings = {name: resolve_army(store, name) for name in dict.fromkeys(given)}
    for warning in battle.list_warnings(*readings.values()):
        warn(warning)
    return [readings[name].army for name in given]


def _rolls(setup: BattleSetup, event: Event) -> Iterable[str]:
    return BattleTeller(setup).tell(event) if isinstance(event, TableRolled | Chose) else ()


def _named(enemy: str | None, fair: bool) -> str | None:
    if fair == (enemy is not None):
        raise InputError("Give a second ARMY for the enemy, or else --fair to have one found.")
    return enemy


def _setup(
    army: str,
    enemy: str | None,
    rules: str,
    settings: list[str],
    doctrine: str,
    own: str,
    seed: int,
) -> BattleSetup:
    store, options = Store(), battle.house_rules(rules, settings)
    ours, *named = read_armies(store, [army] if enemy is None else [army, enemy])
    theirs = named[0] if named else battle.fair_enemy(store.home, ours, options, seed)
    return battle.setup(
        store, ours, theirs, options, seed=seed, doctrine=doctrine, own_doctrine=own
    )


def draw(session: AnySession) -> RenderableType:
    return draw_battle(*battle.in_play(session))


VIEWS = battle_views(battle.in_play)
