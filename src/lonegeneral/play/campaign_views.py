"""What the browser and the terminal both show of a saved campaign."""

from lonegeneral.engine.errors import NotFoundError
from lonegeneral.engine.events import Event
from lonegeneral.engine.text import capital, find
from lonegeneral.play.battle import InPlay
from lonegeneral.play.session import Session
from lonegeneral.rules.battle.state import BattleState
from lonegeneral.rules.campaign.deployment import battle_setup, deploy
from lonegeneral.rules.campaign.events import Fought, Marched, Told
from lonegeneral.rules.campaign.missions.events import CameBack
from lonegeneral.rules.campaign.operations.judging import prospect
from lonegeneral.rules.campaign.roster import fielded
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import BattleSummary, CampaignState, Soldier
from lonegeneral.rules.campaign.table.phase import TablePhase
from lonegeneral.rules.campaign.table.sheet import Sheet
from lonegeneral.story.battle.report import tough_warnings
from lonegeneral.story.blocks import Block
from lonegeneral.story.campaign.records import RECORDED, Records
from lonegeneral.story.campaign.renames import under_new_names
from lonegeneral.story.campaign.table import on_the_table
from lonegeneral.story.campaign.table_briefing import briefing_blocks

Campaign = Session[CampaignSetup, CampaignState]
_USUAL_STEPS = {"recon": 1, "ready": 1, "combat": 2, "fought": 3}


def in_play(session: Campaign) -> InPlay | None:
    """The battle in hand or, at a muster, the one that would be fought. Not one on the table."""
    setup, state = session.setup, session.state
    if (fight := state.current_battle) and not fight.table:
        events = since_march(session)
        forces = next(event.forces for event in events if isinstance(event, Marched))
        return battle_setup(setup, fight.number, forces, fight.operation), fight.state, events
    if state.phase == "muster" and not setup.has_missions and fielded(setup, state):
        ahead = battle_setup(setup, state.battle, deploy(setup, state), state.operation)
        return ahead, BattleState(), ()
    return None


def since_march(session: Campaign) -> list[Event]:
    """The battle's events. It reads back only as far as the march, however old the campaign."""
    assert session.state.current_battle
    return _since(session, Marched, _USUAL_STEPS.get(session.state.current_battle.state.phase, 5))


def since_mission(session: Campaign) -> list[Event]:
    """The events of a mission's fates and debrief, from its `CameBack`."""
    return _since(session, CameBack, 1)


def _since(session: Campaign, first: type[Event], steps: int) -> list[Event]:
    while True:
        events = [event for _, event in session.history(session.last.number - steps)]
        starts = [at for at, event in enumerate(events) if isinstance(event, first)]
        if starts or steps > session.last.number:
            return under_new_names(events[max(starts, default=0) :])
        steps *= 3


def operation_odds(setup: CampaignSetup, state: CampaignState, index: int) -> float | None:
    """The chance of winning an operation that is on offer. It loads NumPy."""
    from lonegeneral.lab.campaign.matching import chance_of_winning

    if setup.has_missions:
        return None
    if state.phase != "operation" or not 0 <= index < len(state.war.forks[-1].offers):
        return None
    battle = prospect(setup, state, index)
    return chance_of_winning(battle) if battle else None


def sheet(session: Campaign) -> Sheet:
    """The casualty sheet of the battle that is on the table."""
    return TablePhase(session.setup).sheet(session.state)


def table_briefing(session: Campaign) -> tuple[str, list[Block]]:
    """The title and the text, for the battle that is on the table."""
    battle = session.state.current_battle
    if not (battle and battle.table):
        raise NotFoundError("No battle is on the table. At a muster, choose to fight one there.")
    events = since_march(session)
    march, laid = events[0], on_the_table(events)[0]
    assert isinstance(march, Marched) and laid
    away = [s.name for _, s in session.state.roll_call() if s.id not in march.forces[0].by_id]
    return f"Battle {march.battle}: {capital(march.place)}", briefing_blocks(march, laid, away)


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


def soldier_called(session: Campaign, called: str) -> Soldier:
    """By number or name. Only for one who has gone does it read the whole campaign."""
    soldiers = [soldier for _, soldier in session.state.roll_call()]
    if all(called != str(soldier.id) for soldier in soldiers):
        soldiers = [*(record.soldier for record in records(session).gone.values()), *soldiers]
    known = {key: soldier for soldier in soldiers for key in (soldier.name, str(soldier.id))}
    return known[find(called, known, f"{session.setup.vocabulary.soldier} called")]


def battles(session: Campaign) -> list[BattleSummary]:
    return [fought.summary for fought in session.events(Fought)]
