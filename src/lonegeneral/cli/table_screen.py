"""A campaign's battle on the table, drawn in the terminal."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from lonegeneral.cli.games.activation import attempt_panel
from lonegeneral.cli.output import card_text, drawn, text
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import counted
from lonegeneral.play import campaign_views as views
from lonegeneral.play.campaign_views import Campaign
from lonegeneral.rules.campaign.state import CurrentBattle
from lonegeneral.rules.campaign.table.events import TableSet
from lonegeneral.rules.campaign.table.sheet import Sheet, Who
from lonegeneral.story.campaign.table import fate_blocks

_KEYS = (
    "/down WHO · /wound WHO · /up WHO · /credit WHO BY · /end won|lost|draw · /sheet · /briefing"
)


def draw_table(session: Campaign, battle: CurrentBattle) -> RenderableType:
    table, fight = battle.table, battle.state.fight
    assert table
    if fight:
        return drawn(list(fate_blocks(battle.forces[:1], fight)))
    parts: list[RenderableType] = []
    if any(isinstance(event, TableSet) for event in session.last.events):
        parts += [briefing_view(session), Text(), sheet_view(session)]
    elif session.prompt and session.prompt.id == "outcome":
        parts.append(sheet_view(session))
    elif table.tracks and (attempt := table.tracks.field.attempt or table.tracks.field.last):
        parts += [text(f"Turn {table.tracks.field.turn}", "dim"), attempt_panel(attempt)]
    elif pool := table.pool:
        left = f"{counted(len(pool.cards), 'card')} and {counted(pool.pool, 'die', 'dice')} left"
        parts.append(card_text(pool.card) + text(f" {left}") if pool.card else text(left))
    return Group(*parts, text(_KEYS, "dim"))


def briefing_view(session: Campaign) -> RenderableType:
    """Show the briefing for the battle on the table"""
    return drawn(views.table_briefing(session)[1])


def sheet_view(session: Campaign) -> RenderableType:
    """Show the casualty sheet, with the numbers that commands take"""
    if session.state.phase != "table":
        raise InputError("No battle is being fought on the table. At a muster, /table begins one.")
    sheet, grid = views.sheet(session), Table.grid(padding=(0, 2))
    for line in sheet.lines:
        ink = "red" if line.squad.side else "bright_blue"
        soldiers = Text("  ").join(_soldier(sheet, who) for who in line.soldiers)
        grid.add_row(text(line.squad.key, "cyan"), text(line.squad.name, f"bold {ink}"), soldiers)
    return grid


def _soldier(sheet: Sheet, who: Who) -> Text:
    tough, standing = who.models[0].tough, sheet.standing(who)
    words = [who.key, "" if who.side else who.name]
    words += [f"{sheet.wounds(who)}/{tough}" if tough > 1 else ""] if standing else ["✗"]
    said = " ".join(filter(None, words)).replace(" ", "\N{NO-BREAK SPACE}")
    return text(said, "" if standing else "dim")
