"""The three ways to run a table. Two of them hand their questions to another game's rules.

Manual: campaign.md, "On the table".
"""

from collections.abc import Sequence
from dataclasses import replace

from lonegeneral.engine.commands import Command
from lonegeneral.engine.dice import Dice, Place
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Answer, Choice, Draw, Over, Prompt, Roll
from lonegeneral.engine.text import capital
from lonegeneral.rules.battle.forces import Force
from lonegeneral.rules.campaign.table import activating
from lonegeneral.rules.campaign.table.sheet import Sheet
from lonegeneral.rules.campaign.table.state import TableBattle, Way
from lonegeneral.rules.pool.events import Ended
from lonegeneral.rules.pool.rules import PoolRules
from lonegeneral.rules.pool.state import PoolSetup, PoolState
from lonegeneral.rules.tracks import commands as tracks_commands
from lonegeneral.rules.tracks import rules as tracks

WAYS: dict[Way, tuple[str, str]] = {
    "own": ("My own rules", "The app keeps the casualty sheet"),
    "tracks": ("Tracks and Turrets", "Cards and dice activate both armies’ squads"),
    "pool": ("Deck and Pool", "A card and your dice decide whose action happens"),
}
POOL = PoolRules(PoolSetup())
Change = tuple[TableBattle, Sequence[Event]]


def start(forces: tuple[Force, Force], sheet: Sheet, dice: Dice, at: Place) -> Change:
    table = sheet.table
    ours, theirs = (sum(m.amount for m in f.modifiers if m.roll == "recon") for f in forces)
    if table.way == "tracks":
        game, events = activating.start(forces, sheet, ours - theirs, dice, at)
        return replace(table, tracks=game), events
    if table.way == "pool":
        return replace(table, pool=PoolState(pool=max(0, PoolState.pool + ours - theirs))), ()
    return table, ()


def prompt(sheet: Sheet, at: Place) -> Prompt | None:
    """None where only the outcome is left to ask. `at` keeps each battle's cards its own."""
    table = sheet.table
    game = table.tracks or table.pool
    if game is None or sheet.wiped_out:
        return None
    asked = POOL.prompt(game) if isinstance(game, PoolState) else tracks.prompt(game)
    if isinstance(asked, Roll | Draw):
        return replace(asked, place=(*at, *asked.place))
    if table.tracks and isinstance(asked, Choice) and asked.id == "model":
        army = capital(activating.ARMIES[table.tracks.field.side])
        return replace(asked, question=f"{army}: which squad activates?")
    return None if isinstance(asked, Over) else asked


def answer(table: TableBattle, given: Answer, dice: Dice) -> Change:
    if table.tracks:
        game, events = tracks.answer(table.tracks, given)
        return replace(table, tracks=game), events
    assert table.pool
    pool, events = POOL.answer(table.pool, given, dice)
    return replace(table, pool=pool), [event for event in events if not isinstance(event, Ended)]


def commands(table: TableBattle) -> list[Command]:
    offered = tracks_commands.offered(table.tracks) if table.tracks else []
    return [command for command in offered if command.name in activating.CORRECTIONS]


def do(table: TableBattle, name: str, args: tuple[str, ...]) -> Change:
    assert table.tracks
    game, events = tracks_commands.correct(table.tracks, name, args)
    return replace(table, tracks=game), events


def following(forces: tuple[Force, Force], sheet: Sheet) -> Change:
    """The battle once its way has caught up with the casualty sheet."""
    if not sheet.table.tracks:
        return sheet.table, ()
    game, events = activating.following(sheet.table.tracks, forces, sheet)
    return replace(sheet.table, tracks=game), events
