"""What the browser and the terminal both show of a saved campaign."""

from lonegeneral.engine.events import Event
from lonegeneral.play.battle import InPlay
from lonegeneral.play.session import Session
from lonegeneral.rules.battle.state import BattleState
from lonegeneral.rules.campaign.deployment import battle_setup, deploy
from lonegeneral.rules.campaign.events import Fought, Marched, Told
from lonegeneral.rules.campaign.roster import fielded
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import BattleSummary, CampaignState
from lonegeneral.story.battle.report import tough_warnings
from lonegeneral.story.campaign.records import RECORDED, Records
from lonegeneral.story.campaign.renames import under_new_names

Campaign = Session[CampaignSetup, CampaignState]
_USUAL_STEPS = {"recon": 1, "ready": 1, "combat": 2, "fought": 3}


def in_play(session: Campaign) -> InPlay | None:
    """The battle in hand or, at a muster, the one that would be fought."""
    setup, state = session.setup, session.state
    if fight := state.current_battle:
        events = under_new_names(_since_march(session))
        forces = next(event.forces for event in events if isinstance(event, Marched))
        return battle_setup(setup, fight.number, forces), fight.state, events
    if state.phase == "muster" and fielded(setup, state):
        return battle_setup(setup, state.battle, deploy(setup, state)), BattleState(), ()
    return None


def _since_march(session: Campaign) -> list[Event]:
    """The battle's events. It reads back only as far as the march, however old the campaign."""
    assert session.state.current_battle
    steps = _USUAL_STEPS.get(session.state.current_battle.state.phase, 5)
    while True:
        events = [event for _, event in session.history(session.last.number - steps)]
        marches = [at for at, event in enumerate(events) if isinstance(event, Marched)]
        if marches or steps > session.last.number:
            return events[max(marches, default=0) :]
        steps *= 3


def just_told(session: Campaign) -> Told | None:
    """The story that the last step played out."""
    return next((event for event in session.last.events if isinstance(event, Told)), None)


def warnings(session: Campaign) -> list[str]:
    """What a player should know about their lists, at the first muster."""
    found = None if session.state.fought or session.state.current_battle else in_play(session)
    return [*session.setup.warnings, *tough_warnings(found[0])] if found else []


def records(session: Campaign) -> Records:
    """It reads the whole campaign, so the web asks the worker for it."""
    return Records(session.setup, session.state, session.events(*RECORDED))


def battles(session: Campaign) -> list[BattleSummary]:
    return [fought.summary for fought in session.events(Fought)]
