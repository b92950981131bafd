"""`new campaign`, `playtest campaign` and `roster`, and a campaign drawn in the terminal."""

import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from lonegeneral.armies.kinds import KINDS
from lonegeneral.armies.reading import Reading
from lonegeneral.cli import app as cli
from lonegeneral.cli import history_screen
from lonegeneral.cli.app import number_option
from lonegeneral.cli.battle_screen import battle_views, draw_battle
from lonegeneral.cli.games.battle import ARMY_HELP, Settings
from lonegeneral.cli.output import console, drawn, print_json, progress_bar, table, text, warn
from lonegeneral.cli.screen import View, start_game
from lonegeneral.cli.table_screen import briefing_view, draw_table, sheet_view
from lonegeneral.content.factions import find_faction
from lonegeneral.engine.errors import InputError, NotFoundError
from lonegeneral.engine.text import counted, fold, quote
from lonegeneral.play import campaign, histories, identity, pool, tanks
from lonegeneral.play import campaign_views as views
from lonegeneral.play.armies import find_catalogue, resolve_army
from lonegeneral.play.battle import list_warnings, setting_pairs
from lonegeneral.play.campaign_views import Campaign
from lonegeneral.play.session import Session, check_new_name, checked_seed
from lonegeneral.rules.campaign import market, muster, victory
from lonegeneral.rules.campaign.enemy import enemy_army
from lonegeneral.rules.campaign.operations.phase import stakes
from lonegeneral.rules.campaign.promotion import candidate, on_offer
from lonegeneral.rules.campaign.roster import fielded, gaps
from lonegeneral.rules.campaign.setup import USUAL_BATTLES
from lonegeneral.saves.store import Store
from lonegeneral.story.campaign import briefing, lines, operations, records, roster
from lonegeneral.story.campaign.phrasebook import Phrasebook
from lonegeneral.story.campaign.playtest import playtest_blocks
from lonegeneral.story.campaign.table_briefing import benefit_notes
from lonegeneral.story.html import html_document
from lonegeneral.story.markdown import markdown_document

Ours = Annotated[str | None, typer.Argument(metavar="ARMY", help=f"Your army. {ARMY_HELP}")]
Warband = Annotated[
    str | None, typer.Option(metavar="W", help="In place of an army: a Deck and Pool warband.")
]
Platoon = Annotated[
    str | None, typer.Option(metavar="P", help="In place of an army: a tank platoon. See: platoon.")
]
Stats = Annotated[bool, typer.Option("--stats", help="A warband's Move and Fight count.")]
Preset = Annotated[
    str | None,
    typer.Option(metavar="original|refined|command", help="An army's rules.  [default: refined]"),
]
Battles = Annotated[str, typer.Option(metavar="N|endless", help="How many battles or missions.")]
Difficulty = Annotated[str, typer.Option(metavar="easy|normal|hard", help="The enemy's strength.")]
Faction = Annotated[
    str | None, typer.Option(metavar="FACTION", help="The enemy's faction, such as moths.")
]
Enemies = Annotated[
    list[str] | None,
    typer.Option(
        "--enemy",
        metavar="ARMY|W",
        help="A list for the enemy to field; give several. For a warband, the enemy's warband.",
    ),
]
Books = Annotated[
    list[str] | None,
    typer.Option("--book", metavar="BOOK", help="An army book, list or faction to recruit from."),
]
Kind = Annotated[
    str | None,
    typer.Option(metavar="|".join(KINDS), help="What the army is. Left out, it is guessed."),
]
Names = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Your own names for soldiers, one on each line.")
]
Colours = Annotated[
    str | None, typer.Option(metavar="MAIN[,ACCENT]", help="Its colours, such as 3f7fc4,ffd43b.")
]
MOST_MARKS = 40


@cli.new.command("campaign")
def new_campaign(
    name: cli.NewName,
    army: Ours = None,
    warband: Warband = None,
    platoon: Platoon = None,
    rules: Preset = None,
    settings: Settings = None,
    battles: Battles = str(USUAL_BATTLES),
    difficulty: Difficulty = "normal",
    against: Faction = None,
    enemies: Enemies = None,
    stats: Stats = False,
    books: Books = None,
    kind: Kind = None,
    names: Names = None,
    colours: Colours = None,
    seed: cli.Seed = None,
    real_cards: cli.RealCards = False,
    real_dice: cli.RealDice = False,
    as_json: cli.Json = False,
) -> None:
    """A campaign for a Grimdark Warfare army, a Deck and Pool warband or a tank platoon."""
    store, fresh, seed = Store(), seed is None, checked_seed(seed)
    check_new_name(store, name)
    for_an_army = {"--rules": rules, "--set": settings, "--against": against, "--book": books}
    looks = {"--kind": kind, "--names": names, "--colours": colours}
    histories.check_whose(army, warband, platoon, {**for_an_army, **looks}, stats)
    if army is None:
        asked = _history_request(store, warband, platoon, battles, difficulty, enemies, stats)
        setup = histories.history_setup(store, replace(asked, fresh=fresh), seed)
        start_game("campaign", name, setup, seed, real_cards, real_dice, as_json)
        return
    own = identity.read_identity(
        kind,
        () if names is None else identity.names_in_file(names),
        () if colours is None else colours.split(","),
    )
    wanted = _campaign_request(
        store, army, rules, settings, battles, difficulty, against, enemies, books or ()
    )
    wanted = replace(wanted, identity=own, fresh=fresh)
    with progress_bar("Matching the enemy") as progress:
        setup = campaign.campaign_setup(store, wanted, seed, progress)
    if guess := identity.guess_note(setup.army, store.content):
        warn(f"{setup.army.name}: {guess} To choose, use --kind.")
    start_game("campaign", name, setup, seed, real_cards, real_dice, as_json)


@cli.playtest.command("campaign")
def playtest_campaign(
    army: Ours = None,
    warband: Warband = None,
    platoon: Platoon = None,
    rules: Preset = None,
    settings: Settings = None,
    battles: Annotated[str, typer.Option(metavar="N", help="How many battles or missions.")] = str(
        USUAL_BATTLES
    ),
    difficulty: Difficulty = "normal",
    against: Faction = None,
    enemies: Enemies = None,
    stats: Stats = False,
    games: Annotated[
        int | None,
        number_option(
            f"Campaigns.  [default: {campaign.PLAYTEST_GAMES} for an army, "
            f"else {campaign.HISTORY_GAMES}]"
        ),
    ] = None,
    policy: Annotated[
        str, typer.Option(metavar="best|random", help="How orders and operations are picked.")
    ] = "best",
    seed: cli.Seed = None,
    as_json: cli.Json = False,
) -> None:
    """Let the built-in player play many campaigns."""
    store, picking = Store(), campaign.read_policy(policy)
    for_an_army = {"--rules": rules, "--set": settings, "--against": against}
    histories.check_whose(army, warband, platoon, for_an_army, stats)
    wanted: campaign.AnyRequest
    if army is None:
        wanted = _history_request(store, warband, platoon, battles, difficulty, enemies, stats)
    else:
        wanted = _campaign_request(
            store, army, rules, settings, battles, difficulty, against, enemies, ()
        )
    if games is None:
        games = campaign.HISTORY_GAMES if army is None else campaign.PLAYTEST_GAMES
    with progress_bar("Playing") as progress:
        found = campaign.playtest_campaign(
            store, wanted, games, checked_seed(seed), progress, picking
        )
    if as_json:
        print_json(asdict(found))
    else:
        console.print(drawn(playtest_blocks(wanted.name, found, picking, wanted.system)))


class Format(StrEnum):
    MD = "md"
    HTML = "html"
    CSV = "csv"
    FORGE = "forge"


@cli.app.command("roster")
def write_roster(
    name: cli.Name,
    written_as: Annotated[
        Format, typer.Option("--format", help="CSV lists the dead too. Forge is Army Forge text.")
    ] = Format.MD,
) -> None:
    """Write a campaign's roster to standard output."""
    session: Campaign = Session.named(Store(), name)
    if session.kind.name != "campaign":
        raise InputError(f"{quote(session.name)} is not a campaign, so it has no roster.")
    setup, state = session.setup, session.state
    if written_as is Format.CSV:
        written = roster.roster_csv(setup, state, views.records(session))
    elif written_as is Format.FORGE:
        written = roster.roster_forge(setup, state)
    else:
        document = html_document if written_as is Format.HTML else markdown_document
        written = document(setup.army.name, roster.roster_blocks(setup, state))
    sys.stdout.buffer.write(written.encode())


def _history_request(
    store: Store,
    warband: str | None,
    platoon: str | None,
    battles: str,
    difficulty: str,
    enemies: list[str] | None,
    stats: bool,
) -> histories.HistoryRequest:
    asked = histories.named_request(store, warband, platoon, enemies or (), stats)
    return replace(asked, battles=campaign.read_battles(battles), difficulty=difficulty)


def _campaign_request(
    store: Store,
    army: str,
    rules: str | None,
    settings: list[str] | None,
    battles: str,
    difficulty: str,
    against: str | None,
    enemies: list[str] | None,
    books: Sequence[str],
) -> campaign.CampaignRequest:
    read = {given: _army(store, given) for given in dict.fromkeys([army, *(enemies or ())])}
    shelf = []
    for book in books:
        try:
            shelf.append(find_catalogue(store, book))
        except NotFoundError:
            shelf.append(resolve_army(store, book).army)
    for warning in list_warnings(*read.values()):
        warn(warning)
    return campaign.CampaignRequest(
        army=read[army].army,
        rules="refined" if rules is None else rules,
        settings=setting_pairs(settings or ()),
        battles=campaign.read_battles(battles),
        difficulty=difficulty,
        enemy_faction=None if against is None else find_faction(against, store.content),
        enemy_lists=[read[given].army for given in enemies or ()],
        books=shelf,
    )


def _army(store: Store, given: str) -> Reading:
    """A warband or a platoon that is given as an army is pointed to its flag."""
    try:
        return resolve_army(store, given)
    except NotFoundError:
        others = {"warband": [*pool.warbands(store)], "platoon": [*tanks.all_platoons(store)]}
        for whose, names in others.items():
            if fold(given) in map(fold, names):
                raise InputError(
                    f"{quote(given)} is a {whose}, not an army. For its campaign, use --{whose}."
                ) from None
        raise


def draw(session: Campaign) -> RenderableType:
    setup, state = session.setup, session.state
    if setup.has_missions:
        return history_screen.draw(session)
    if state.current_battle and state.current_battle.table:
        return draw_table(session, state.current_battle)
    if state.current_battle and (battle := views.in_play(session)):
        return draw_battle(*battle)
    if state.scene:
        return text(setup.story[state.scene.story].title, "bold underline")
    if state.phase == "promotion":
        squad, soldier = candidate(state)
        who = Phrasebook(setup, state).posted(lines.titled(soldier), squad.name)
        notes = benefit_notes(setup, on_offer(setup, state))
        service = lines.service(soldier, setup.vocabulary.battle)
        return Group(text(f"{who}: {service}."), *(text(n, "dim") for n in notes))
    if state.phase == "over":
        return Group(_squads(session), text("/honours · /memorial · /roster", "dim"))
    if state.phase == "operation":
        return Group(_squads(session), _war(session), text("/war · /roster · ? for more", "dim"))
    enemy = enemy_army(setup, state)
    notes = [
        stakes(setup, state).terms if state.operation else "",
        briefing.hand(setup, state),
        " · ".join(briefing.modifiers(setup, state)),
        briefing.threat(setup, state),
        operations.for_sale(setup, state),
    ]
    return Group(
        *(text(warning, "yellow") for warning in views.warnings(session)),
        _squads(session),
        text(
            f"In the field: {roster.strength(setup, state)} points. "
            f"In the purse: {state.purse:,} points, at {setup.rp_points:,} to the RP."
        ),
        text(f"{enemy.name}: {counted(enemy.models, 'soldier')}, {enemy.points:,} points."),
        *map(text, filter(None, notes)),
        text(victory.goal(setup, state), "bold"),
        text("/table · /odds · /roster · /recruits · /memorial · ? for more", "dim"),
    )


options, compose = history_screen.options, history_screen.compose


def _squads(session: Campaign) -> RenderableType:
    setup, state = session.setup, session.state
    field = fielded(setup, state)
    grid = Table.grid(padding=(0, 2))
    for squad in state.squads:
        marks = Text()
        for soldier in squad.soldiers[:MOST_MARKS]:
            mark = "✚" if soldier.injured else "★" if soldier.rank else "●"
            ink = "yellow" if soldier.injured else "bright_blue"
            marks.append(f"{mark} " if soldier.id in field else f"({mark}) ", ink)
        marks.append("· " * min(MOST_MARKS, len(gaps(setup, squad))), "dim")
        promoted = ", ".join(lines.titled(soldier) for soldier in squad.soldiers if soldier.rank)
        grid.add_row(text(squad.name), marks, text(promoted))
    key = f"● fit  ★ promoted  ✚ {setup.ours.harm.injured}  ( ) in reserve  · a gap"
    return Group(grid, text(key, "dim"))


def _roster(session: Campaign) -> RenderableType:
    """List everybody, with the numbers that commands take"""
    return drawn(roster.roster_blocks(session.setup, session.state, keys=True))


def _recruits(session: Campaign) -> RenderableType:
    """List the units that /buy can raise, and the wargear that /equip can issue"""
    setup, state = session.setup, session.state
    within_reach, in_camp = muster.affordable(setup, state), market.in_camp(setup, state)
    rows = []
    for index, recruit in enumerate(setup.recruits):
        if recruit.hireling and index not in in_camp:
            continue
        unit, affordable = recruit.unit, "yes" if index in within_reach else ""
        name = ". ".join(filter(None, [unit.name, operations.hireling_note(setup, index)]))
        rows.append((str(index + 1), name, str(unit.size), str(unit.cost), affordable))
    units, bearers = (
        table(("No.", "Unit", "Models", "Points", "Affordable"), rows),
        market.bearers(state),
    )
    wargear = [
        (
            str(n),
            name,
            setup.benefit[name].text,
            bearers[name].name if name in bearers else str(price),
        )
        for n, (name, price) in enumerate(setup.price.items(), 1)
        if name in bearers or name in state.war.wargear
    ]
    header = ("No.", "Wargear", "Gives", "Points or bearer")
    return Group(units, table(header, wargear)) if wargear else units


def _war(session: Campaign) -> RenderableType:
    """Show the latest choices, and the assets that the enemy has left"""
    setup, state = session.setup, session.state
    if not setup.theatre:
        raise NotFoundError("This campaign has no operations. They come with --rules command.")
    told = operations.war_so_far(setup, state)
    goal = [] if state.ending else [text(victory.goal(setup, state), "bold")]
    return Group(*map(text, told), *goal)


def _honours(session: Campaign) -> RenderableType:
    """Show the roll of honour"""
    return drawn(records.roll_of_honour(views.records(session)))


def _memorial(session: Campaign) -> RenderableType:
    """List the dead and the abandoned"""
    return drawn(records.memorial(views.records(session)))


def views_now(session: Campaign) -> dict[str, View]:
    has_missions = session.setup.has_missions
    own: dict[str, View] = {
        "roster": _roster,
        "recruits": history_screen.recruits if has_missions else _recruits,
        "war": _war,
        "honours": _honours,
        "memorial": _memorial,
    }
    if has_missions:
        return history_screen.mission_views(session) | own
    return own | {"briefing": briefing_view, "sheet": sheet_view, **battle_views(views.in_play)}
