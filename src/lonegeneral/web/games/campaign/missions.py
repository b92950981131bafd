"""What the play screen draws for a warband or a platoon, between one mission and the next."""

from markupsafe import Markup

from lonegeneral.art.tracks import track_svg
from lonegeneral.play import campaign_views as views
from lonegeneral.play.campaign_views import Campaign
from lonegeneral.rules.campaign import market
from lonegeneral.rules.campaign.missions import fates, mending, tank_battle
from lonegeneral.rules.campaign.missions.events import CameBack, FateRolled
from lonegeneral.rules.campaign.missions.platoon import PlatoonSystem
from lonegeneral.rules.campaign.missions.system import system_of
from lonegeneral.rules.campaign.operations.offers import supposing
from lonegeneral.rules.campaign.operations.phase import stakes
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState
from lonegeneral.rules.tanks.scale import Scale
from lonegeneral.story.campaign import briefing, chronicle, lines, members
from lonegeneral.story.campaign.missions import sentence, verdict_text
from lonegeneral.story.campaign.phrasebook import Phrasebook
from lonegeneral.web.games.campaign.portraits import portrait_of

_VERDICTS = {"us": "Victory", "enemy": "Defeat", "nobody": "A draw"}


def party(setup: CampaignSetup, state: CampaignState) -> dict[str, object]:
    """For the macros of `campaign/party.html`."""
    return {
        "party": [
            (member, portrait_of(setup, member.squad, member.soldier.name, size=36))
            for member in members.members(setup, state)
        ],
        "command": members.command_text(setup, state),
        "command_track": _command_track(setup, state),
    }


def roster(setup: CampaignSetup, state: CampaignState) -> dict[str, object]:
    prices = {(need.service, need.soldier.id): need.price for need in mending.needs(setup, state)}
    return party(setup, state) | {"prices": prices, "service": lines.service}


def _command_track(setup: CampaignSetup, state: CampaignState) -> Markup | None:
    """As the platoon's own radios and leader make it."""
    system = PlatoonSystem(setup)
    if not (setup.platoon and system.in_the_field(state)):
        return None
    return track_svg(tank_battle.our_platoon(setup, state, system.crews(state), 0).suits)


def hardness(setup: CampaignSetup, state: CampaignState) -> list[str]:
    """For each offer, how its enemy compares with those of the others."""
    system, count = system_of(setup), len(state.war.forks[-1].offers)
    chances = [system.chance(supposing(state, index)) for index in range(count)]
    words = {min(chances): "Harder", max(chances): "Easier"}
    return [words.get(chance, "") if len(words) > 1 else "" for chance in chances]


def muster(session: Campaign) -> dict[str, object]:
    setup, state = session.setup, session.state
    return {
        "stakes": stakes(setup, state),
        "threat": briefing.threat(setup, state),
        "room_to_buy": "buy" in session.commands or bool(market.within_reach(setup, state)),
        "scale": _last_scale(session) or Scale(),
    }


def _last_scale(session: Campaign) -> Scale | None:
    last = session.latest(CameBack) if session.setup.platoon and session.state.fought else None
    return last.mission.tanks.setup.scale if last and last.mission.tanks else None


def afterwards(session: Campaign) -> dict[str, object]:
    """The fates as they are rolled, and then the debrief."""
    setup, state, events = session.setup, session.state, views.since_mission(session)
    end, words = events[0], Phrasebook(setup, state)
    assert isinstance(end, CameBack)
    system = system_of(setup)
    winner = system.winner(end.mission)
    faces = fates.by_face(system, state, state.mission) if state.mission else []
    return {
        "verdict": _VERDICTS[winner],
        "lost": winner == "enemy",
        "fates": [(e, sentence(words, e)) for e in events if isinstance(e, FateRolled)],
        "rolling": [
            (face.name, portrait_of(setup, pair[0], face.name, size=64))
            for face in faces[:1]
            if (pair := state.find(face.soldier))
        ],
        "faces": [(face.die, verdict_text(words.harm, face.verdict)) for face in faces],
        "spoils": [] if state.mission else chronicle.debrief(setup, state, events),
    }
