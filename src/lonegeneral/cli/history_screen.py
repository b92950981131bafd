"""A warband's or a platoon's campaign in the terminal. A mission is drawn by its own game."""

from collections.abc import Callable, Sequence
from functools import wraps

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from lonegeneral.cli.output import table, text
from lonegeneral.cli.screen import View, drawing_of, views_of
from lonegeneral.engine.commands import Action
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import capital
from lonegeneral.play.campaign_views import Campaign
from lonegeneral.play.mission_game import shown
from lonegeneral.play.session import AnySession
from lonegeneral.rules.campaign import market, muster, victory
from lonegeneral.rules.campaign.missions import fates
from lonegeneral.rules.campaign.missions.state import Mission
from lonegeneral.rules.campaign.missions.system import system_of
from lonegeneral.rules.campaign.operations.phase import Stakes, on_offer, stakes
from lonegeneral.rules.campaign.promotion import candidate
from lonegeneral.story.campaign import briefing, lines, members, operations, roster
from lonegeneral.story.campaign.missions import verdict_text

_HINTS = {
    "operation": ("war", "roster", "memorial"),
    "muster": ("table", "both", "recruits", "buy", "equip", "heal", "repair", "roster"),
    "over": ("honours", "memorial", "roster"),
}


def mission_of(session: Campaign) -> AnySession | None:
    game = shown(session)
    return None if game is session else game


def draw(session: Campaign) -> RenderableType:
    setup, state = session.setup, session.state
    if game := mission_of(session):
        drawing: RenderableType = drawing_of(game).draw(game)
        return drawing
    if state.mission:
        return _fates(session, state.mission)
    if state.scene:
        return text(setup.story[state.scene.story].title, "bold underline")
    if state.phase == "promotion":
        soldier = candidate(state)[1]
        service = lines.service(soldier, setup.vocabulary.battle)
        return Group(_members(session, soldier.id), text(f"{service}.", "dim"))
    notes = [
        members.command_text(setup, state),
        f"In the purse: {lines.purse(setup, state.purse)}.",
    ]
    parts = [_members(session), *map(text, filter(None, notes))]
    if state.phase == "operation":
        parts += [Text(), *map(text, operations.war_so_far(setup, state))]
    elif state.phase == "muster":
        parts += _muster(session)
    if state.phase in ("operation", "muster"):
        parts.append(text(victory.goal(setup, state), "bold"))
    known = {*session.commands, *views_of(session)}
    if hints := [f"/{name}" for name in _HINTS.get(state.phase, ()) if name in known]:
        parts.append(text(" · ".join([*hints, "? for more"]), "dim"))
    return Group(*parts)


def _members(session: Campaign, only: int | None = None) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    for style in ("cyan", "", "", "yellow", "dim"):
        grid.add_column(style=style, overflow="fold")
    for member in members.members(session.setup, session.state):
        soldier = member.soldier
        if only in (None, soldier.id):
            name = lines.titled(soldier)
            cells = str(soldier.id), name, member.kind, ", ".join(member.troubles)
            grid.add_row(*map(text, cells), text(", ".join(soldier.boons)))
    return grid if grid.rows else text("Nobody is left.")


def _fates(session: Campaign, mission: Mission) -> RenderableType:
    faces = fates.by_face(system_of(session.setup), session.state, mission)
    rows = [(str(face.die), verdict_text(session.setup.ours.harm, face.verdict)) for face in faces]
    return table(("Die", faces[0].name), rows)


def _muster(session: Campaign) -> list[RenderableType]:
    setup, state = session.setup, session.state
    job, worth = stakes(setup, state), "points" if setup.platoon else "loot’s worth"
    notes = [
        f"In the field: {roster.strength(setup, state)} {worth}.",
        " · ".join(briefing.modifiers(setup, state)),
        briefing.threat(setup, state),
    ]
    sale = filter(None, [operations.for_sale(setup, state)])
    return [*map(text, sale), Text(), _job(job), *map(text, filter(None, notes))]


def _job(job: Stakes, offered: bool = False) -> RenderableType:
    said = [
        ("Against", job.against),
        (job.ground.name, job.ground.text),
        (job.objective, job.aim),
        ("Paid now", job.advance if offered else ""),
        ("To gain", job.reward),
        ("If passed over", job.consequence if offered else ""),
    ]
    told = (
        text(f"{label}: ", "dim") + text(f"{words}.", "not dim") for label, words in said if words
    )
    return Group(text(job.name, "bold"), *told)


def options(session: Campaign) -> RenderableType | None:
    if (game := mission_of(session)) and not game.over:
        own: RenderableType | None = drawing_of(game).options(game)
        return own
    if not (session.setup.has_missions and session.state.phase == "operation"):
        return None
    grid = Table.grid(padding=(1, 2, 0, 0))
    for number, job in enumerate(on_offer(session.setup, session.state), 1):
        grid.add_row(text(str(number), "cyan"), _job(job, offered=True))
    return grid


def compose(session: Campaign, line: str) -> list[Action] | None:
    game = mission_of(session)
    own: Callable[[AnySession, str], list[Action] | None] | None = (
        getattr(drawing_of(game), "compose", None) if game and not game.over else None
    )
    return own(game, line) if own and game else None


def mission_views(session: Campaign) -> dict[str, View]:
    """Those of the mission's own game, while it is on."""
    game = mission_of(session)

    def through(view: View) -> View:
        return wraps(view)(lambda campaign: view(shown(campaign)))

    return {name: through(view) for name, view in views_of(game).items()} if game else {}


def recruits(session: Campaign) -> RenderableType:
    """List what /buy can bring in, and the gear that /equip can issue"""
    setup, state, words = session.setup, session.state, session.setup.vocabulary
    if state.phase != "muster":
        raise InputError(f"Buying is done as the {words.army} gets ready for a {words.battle}.")
    within_reach, bearers = muster.affordable(setup, state), market.bearers(state)
    units = [
        (
            str(index + 1),
            recruit.unit.name,
            members.recruit_text(setup, index),
            f"{recruit.unit.cost:,}",
            "yes" if index in within_reach else "",
        )
        for index, recruit in enumerate(setup.recruits)
        if recruit.for_sale
    ]
    gear = [
        (
            str(number),
            name,
            setup.benefit[name].text,
            bearers[name].name if name in bearers else f"{price:,}",
        )
        for number, (name, price) in enumerate(setup.price.items(), 1)
        if name in bearers or name in state.war.wargear
    ]
    money = capital(words.money)
    tables: list[tuple[Sequence[str], Sequence[Sequence[str]]]] = [
        (("No.", capital(words.unit), "Is", money, "Can buy"), units),
        (("No.", capital(words.wargear), "Gives", f"{money} or bearer"), gear),
    ]
    return Group(
        *(part for header, rows in tables if rows for part in (table(header, rows), Text())),
        text(f"In the purse: {lines.purse(setup, state.purse)}."),
    )
