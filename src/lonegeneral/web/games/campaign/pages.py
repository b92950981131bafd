"""The pages beside a campaign's play screen: the roster, recruiting, and the past."""

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.engine.errors import NotFoundError
from lonegeneral.play import campaign_views as views
from lonegeneral.play.armies import list_armies
from lonegeneral.play.campaign_views import Campaign
from lonegeneral.play.mission_game import mission_report
from lonegeneral.play.photographs import Album
from lonegeneral.rules.campaign import market, muster
from lonegeneral.rules.campaign.deployment import battle_setup
from lonegeneral.rules.campaign.enemy import enemy_army
from lonegeneral.rules.campaign.events import Marched
from lonegeneral.rules.campaign.promotion import MERIT, can_rise, total_merit
from lonegeneral.rules.campaign.roster import fielded, unit_of
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState
from lonegeneral.story import armies
from lonegeneral.story.battle import battle_blocks
from lonegeneral.story.blocks import Photograph
from lonegeneral.story.campaign import chronicle, lines, members, records
from lonegeneral.story.campaign import roster as paper
from lonegeneral.story.campaign.briefing import scouts
from lonegeneral.story.campaign.operations import hireling_note
from lonegeneral.story.campaign.table import table_blocks
from lonegeneral.story.campaign.table_briefing import benefit_meaning
from lonegeneral.web.documents import Document, ask_about, document
from lonegeneral.web.games.campaign import missions
from lonegeneral.web.games.campaign.portraits import portrait_of, recruit_portrait
from lonegeneral.web.playing import game_page, session_of, url_of
from lonegeneral.web.render import download, redirect


def _campaign(request: Request) -> Campaign:
    return session_of(request, "campaign")


def _offered(session: Campaign) -> dict[str, set[str]]:
    """For each command that takes a squad, a soldier or a unit, those that it takes now."""
    commands = session.commands
    return {
        name: {o.value for o in commands[name].params[0].options} if name in commands else set()
        for name in (
            "buy",
            "equip",
            "refill",
            "reserve",
            "field",
            "disband",
            "rename",
            "heal",
            "repair",
        )
    }


async def roster(request: Request) -> Response:
    session = _campaign(request)
    setup, state = session.setup, session.state
    squads = missions.roster(setup, state) if setup.has_missions else _squads(setup, state)
    return game_page(
        request,
        session,
        "campaign/roster.html",
        None,
        portraits=Album(session).portraits,
        offered=_offered(session),
        purse=lines.purse(setup, state.purse),
        **squads,
    )


def _squads(setup: CampaignSetup, state: CampaignState) -> dict[str, object]:
    field = fielded(setup, state)
    squads, gaps = [], muster.squad_refills(setup, state)
    for squad in state.squads:
        refills = gaps.get(squad.id, [])
        refill = sum(len(slots) for _, slots in refills), muster.price(setup, refills)
        battle = setup.vocabulary.battle
        soldiers = [
            (s, lines.service(s, battle), paper.status(setup, s, field)) for s in squad.soldiers
        ]
        drawing = portrait_of(setup, squad, squad.name)
        squads.append((squad, unit_of(setup, squad), drawing, refill, soldiers))
    return {"squads": squads, "strength": paper.strength(setup, state)}


async def printable_roster(request: Request) -> Response:
    return await document(request, _campaign(request), _roster)


def _roster(session: Campaign) -> Document:
    faces = (Photograph("", s.name, portrait_of=str(s.id)) for _, s in session.state.roll_call())
    blocks = [*paper.roster_blocks(session.setup, session.state), *faces]
    return session.setup.army.name, Album(session).in_blocks(blocks)


async def roster_csv(request: Request) -> Response:
    session = _campaign(request)
    written = paper.roster_csv(
        session.setup, session.state, await ask_about(request, session, views.records)
    )
    return download(written, f"{session.name} roster.csv", "text/csv")


async def roster_forge(request: Request) -> Response:
    session = _campaign(request)
    written = paper.roster_forge(session.setup, session.state)
    return download(written, f"{session.name} army.txt", "text/plain")


async def briefing(request: Request) -> Response:
    return await document(request, _campaign(request), views.table_briefing)


async def set_table(request: Request) -> Response:
    session = _campaign(request)
    if "table" not in session.commands or session.setup.has_missions:
        return redirect(url_of(session))
    setup, last = session.setup, session.state.last
    armies = [(entry.key, entry.army) for entry in list_armies(session.store)]
    enemy = enemy_army(setup, session.state)
    met = last.enemy if last and not any(listed.name for listed in setup.enemies) else ""
    return game_page(
        request,
        session,
        "campaign/set_table.html",
        owned=[
            (key, f"{army.name} · {army.points:,} points") for key, army in armies if army.points
        ],
        as_before=next((key for key, army in armies if army.name == met), ""),
        scouts=scouts(enemy),
        points=enemy.points,
    )


async def recruit(request: Request) -> Response:
    session = _campaign(request)
    setup, state = session.setup, session.state
    in_camp = market.in_camp(setup, state)
    units = [
        {
            "key": str(number),
            "source": entry.source,
            "unit": entry.unit,
            "portrait": recruit_portrait(setup, number - 1),
            "about": _about(setup, number - 1),
            "note": hireling_note(setup, number - 1),
        }
        for number, entry in sorted(enumerate(setup.recruits, 1), key=lambda n: not n[1].hireling)
        if entry.for_sale and (not entry.hireling or number - 1 in in_camp)
    ]
    return game_page(
        request,
        session,
        "campaign/recruit.html",
        None,
        units=units,
        offered=_offered(session),
        wargear=_wargear(session),
        **(missions.party(setup, state) if setup.platoon else {}),
    )


def _about(setup: CampaignSetup, recruit: int) -> str:
    if setup.has_missions:
        return members.recruit_text(setup, recruit)
    unit = setup.recruits[recruit].unit
    stats = ", ".join([armies.stats(unit), *armies.rule_labels(unit)])
    return f"{stats}. {', '.join(weapon.name for weapon in unit.weapons)}"


def _wargear(session: Campaign) -> dict[str, object]:
    """What is for sale with its likeliest bearer, what is carried, and who could take a piece."""
    setup, state = session.setup, session.state
    if state.phase != "muster" or not setup.wargear:
        return {"for_sale": [], "carried": []}
    keys, bearers = {name: str(n) for n, name in enumerate(setup.price, 1)}, market.bearers(state)
    return {
        "for_sale": [(keys[n], n, market.best_bearer(setup, state, n)) for n in state.war.wargear],
        "carried": [(keys[name], name, soldier) for name, soldier in bearers.items()],
        "takers": [
            (squad, free)
            for squad in state.squads
            if squad.tank != "lost"
            and (free := [s for s in squad.soldiers if len(s.wargear) < market.MOST_CARRIED])
        ],
    }


async def soldier(request: Request) -> Response:
    session, number = _campaign(request), request.path_params["soldier"]
    setup, everyone = session.setup, await ask_about(request, session, views.records)
    record = everyone.living.get(number) or everyone.gone.get(number)
    if record is None:
        raise NotFoundError(f"No {setup.vocabulary.soldier} of this campaign has that number.")
    fate = "injured" if record.soldier.injured else "unhurt"
    if record.end:
        fate = {"dead": "dead", "left": "left", "discharged": "unhurt"}[record.end.how]
        fate = "unhurt" if number in everyone.freed else fate
    found, merit = session.state.find(number), None
    if found and setup.extras.promotions and can_rise(record.soldier):
        merit = total_merit(*found), MERIT[record.soldier.rank]
    serving = members.members(setup, session.state) if setup.has_missions else []
    return game_page(
        request,
        session,
        "campaign/soldier.html",
        record=record,
        name=lines.titled(record.soldier),
        service=lines.service(record.soldier, record.battle),
        fate=everyone.fate(record),
        merit=merit,
        meaning=benefit_meaning,
        photo=Album(session).portraits.get(str(number)),
        portrait=portrait_of(setup, found and found[0], record.soldier.name, fate, 112),
        member=next((member for member in serving if member.soldier.id == number), None),
        rule_text=members.rule_line,
    )


async def memorial(request: Request) -> Response:
    session = _campaign(request)
    everyone, album = await ask_about(request, session, views.records), Album(session)
    return game_page(
        request,
        session,
        "campaign/memorial.html",
        results=chronicle.RESULTS,
        honours=album.in_blocks(records.roll_of_honour(everyone)),
        portraits=album.portraits,
        toll=records.toll(everyone),
        mourned=[(r, lines.titled(r.soldier), everyone.fate(r)) for r, _ in everyone.mourned],
        battles=await ask_about(request, session, views.battles),
    )


async def battle(request: Request) -> Response:
    """One past battle, with every die."""
    return await document(request, _campaign(request), _battle, request.path_params["battle"])


def _battle(session: Campaign, number: int) -> Document:
    if session.setup.has_missions:
        return mission_report(session, number)
    for chapter in chronicle.chapters([event for _, event in session.history()]):
        events = chronicle.battle_events(chapter)
        for march in (e for e in events if isinstance(e, Marched) and e.battle == number):
            blocks = table_blocks(march, events) or battle_blocks(
                battle_setup(session.setup, number, march.forces, march.operation), events
            )
            return f"The battle of {march.place}", blocks
    raise NotFoundError("This campaign has had no battle with that number.")
