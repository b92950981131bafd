"""A battle drawn in the terminal, on its own or inside a campaign."""

from collections.abc import Callable, Iterable

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from lonegeneral.cli.output import drawn, text
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.events import Event
from lonegeneral.engine.text import counted, percent, shortened
from lonegeneral.play import battle
from lonegeneral.play.session import AnySession
from lonegeneral.rules.battle.forces import SIDES, BattleSetup
from lonegeneral.rules.battle.questions import LABELS
from lonegeneral.rules.battle.state import BattleState
from lonegeneral.story.battle import Account, lines, odds, orders
from lonegeneral.story.battle.dice import dice_blocks, roll_call
from lonegeneral.story.battle.report import (
    MARKS,
    army_blocks,
    preamble,
    reasons,
    trait_blocks,
)
from lonegeneral.story.battle.situation import Situation
from lonegeneral.story.battle.tables import PHASES, latest_phase, table_blocks
from lonegeneral.story.blocks import Block, Bullets, Heading, Paragraph

View = Callable[[AnySession], RenderableType]
_INKS = {"dead": "red", "down": "red", "injured": "yellow", "left": "magenta", "wounded": "yellow"}
_SIDE_INKS = ("bright_blue", "dark_orange")
MOST_SQUADS, MOST_MARKS = 20, 60


def draw_battle(setup: BattleSetup, state: BattleState, events: Iterable[Event]) -> RenderableType:
    """Both armies, and whatever this stage of the battle has to show."""
    account = Account(setup, events)
    blocks: list[Block] = []
    if state.phase == "muster":
        blocks += map(Paragraph, preamble(setup))
    elif state.engagement:
        blocks += _awaiting_orders(Situation(account, state))
    elif state.phase == "fought" or (setup.options.orders and state.fight):
        told = [lines.exchange_line(account, e.exchange) for e in lines.contested(account)]
        told += orders.afterthoughts(account)
        blocks += [*map(Paragraph, told), Bullets(reasons(account))]
    elif (phase := latest_phase(account)) and state.phase in (phase, "ready", "over"):
        blocks += table_blocks(account, phase)
    hint = (
        "/odds · /armies · /tables"
        if state.fight is None
        else "/why · /rolls · /soldiers · /tables"
    )
    return Group(armies(account), Text(), drawn(blocks), text(hint, "dim"))


def _awaiting_orders(now: Situation) -> list[Block]:
    """What the last exchange came to, and what both armies mean to do in the next."""
    account = now.account
    told = [lines.exchange_line(account, exchange) for exchange in now.now.fought[-1:]]
    standing = [*([] if told else [now.recon()]), now.score(), *orders.ground_lines(account)]
    blocks: list[Block] = [*map(Paragraph, [*told, " ".join(filter(None, standing))])]
    intentions = now.intentions
    for side in (1 - now.side, now.side):
        meant = [
            f"{one.sentence} ({percent(one.share)} of the army)"
            for one in intentions
            if one.side == side
        ]
        blocks += (
            [Paragraph(f"{account.names[side]}:"), Bullets(meant[:MOST_SQUADS])] if meant else []
        )
    if theirs := now.their_order():
        said = f"Their order: {theirs[0]}.", theirs[1], now.opening()
        blocks.append(Paragraph(" ".join(filter(None, said))))
    if otherwise := now.if_foiled():
        blocks += [Paragraph("If you foil it:"), Bullets(otherwise[:MOST_SQUADS])]
    if held := now.their_hand():
        blocks.append(Paragraph(f"They still hold: {', '.join(held)}."))
    return blocks


def battle_views(
    find: Callable[[AnySession], battle.InPlay | None],
) -> dict[str, View]:
    """The things that `play` can show of a battle, given a way to find it in a game."""

    def view(about: str, blocks: Callable[[Account, BattleState], list[Block]]) -> View:
        def show(session: AnySession) -> RenderableType:
            found = find(session)
            if found is None:
                raise InputError("No battle is being fought.")
            setup, state, events = found
            return drawn(blocks(Account(setup, events), state) or [Paragraph("Nothing yet.")])

        show.__doc__ = about
        return show

    return {
        "odds": view("Forecast the battle, and the choice now due", _odds),
        "tables": view("Show the tables as rolled", lambda account, _: _tables(account)),
        "armies": view("Show both armies’ stats", lambda account, _: army_blocks(account, 2)),
        "why": view("Explain the result", lambda a, _: [*story(a), *trait_blocks(a, 2)]),
        "rolls": view("Show every die", lambda account, _: dice_blocks(account)),
        "soldiers": view("List every soldier", lambda account, _: soldiers(account)),
    }


def _odds(account: Account, state: BattleState) -> list[Block]:
    if state.fight or state.phase == "over":
        return [Paragraph("The fight is over.")]
    stakes = odds.stakes(account.setup, state)
    choices = [f"{LABELS[state.phase, value]}: {words}" for value, words in stakes.items()]
    return [Bullets(choices) if choices else Paragraph(odds.outlook(account.setup, state))]


def _tables(account: Account) -> list[Block]:
    shown = ((phase, table_blocks(account, phase)) for phase in PHASES)
    return [b for phase, blocks in shown if blocks for b in (Heading(phase.title()), *blocks)]


def story(account: Account) -> list[Block]:
    told: list[Block] = [*map(Paragraph, lines.highlights(account))]
    return (
        [*told, Bullets(reasons(account)), *orders.swing_blocks(account, 2)]
        if account.fight
        else told
    )


def soldiers(account: Account) -> list[Block]:
    return [b for n in SIDES for b in (Heading(account.names[n]), roll_call(account, n))]


def armies(account: Account) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(max_width=32, overflow="fold")
    grid.add_column(overflow="fold")
    shown: set[str] = set()
    begun = account.fight or any(account.struck)
    for side, force in enumerate(account.setup.forces):
        about = lines.fates_line(account, side) if begun else f"{force.points:,} points"
        grid.add_row(text(force.name, f"bold {_SIDE_INKS[side]}"), text(about))
        for squad, title in zip(force.squads[:MOST_SQUADS], account.titles[side], strict=False):
            marks = Text()
            for soldier in squad.soldiers[:MOST_MARKS]:
                shown.add(look := account.condition(side, soldier))
                marks.append(MARKS[look] + " ", _INKS.get(look, _SIDE_INKS[side]))
            marks.append("… " if len(squad.soldiers) > MOST_MARKS else "")
            if not account.fight:
                marks.append(f" Q{squad.unit.quality}+ D{squad.unit.defense}+", "dim")
            grid.add_row(text(f"  {shortened(title, 30)}"), marks)
        if (more := len(force.squads) - MOST_SQUADS) > 0:
            grid.add_row(text(f"  and {counted(more, 'more squad')}", "dim"))
    key = "  ".join(f"{MARKS[look]} {account.word(look)}" for look in MARKS if look in shown)
    return Group(grid, text(key, "dim")) if len(shown) > 1 else grid
