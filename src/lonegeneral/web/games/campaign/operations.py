"""The screen on which an operation is chosen, and the forecast on each of its cards."""

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from lonegeneral.art.war_map import Mark, Site, sign_svg, war_map
from lonegeneral.engine.text import percent
from lonegeneral.play import campaign_views as views
from lonegeneral.rules.campaign.enemy import is_showdown
from lonegeneral.rules.campaign.naming import place
from lonegeneral.rules.campaign.operations.field import terms_of
from lonegeneral.rules.campaign.operations.offers import exposed
from lonegeneral.rules.campaign.operations.phase import Stakes, on_offer
from lonegeneral.rules.campaign.operations.sequels import APPROACH
from lonegeneral.rules.campaign.operations.state import Fork
from lonegeneral.rules.campaign.roster import worth
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState
from lonegeneral.story.campaign import briefing, operations
from lonegeneral.web.games.campaign.missions import hardness
from lonegeneral.web.playing import session_of
from lonegeneral.web.slow import ask


def choice_screen(setup: CampaignSetup, state: CampaignState) -> dict[str, object]:
    return {
        "cards": [
            (each, sign_svg(each.ground.sign), _against(each)) for each in on_offer(setup, state)
        ],
        "scouted": not (setup.has_missions or is_showdown(setup, state.battle)),
        "hardness": hardness(setup, state) if setup.has_missions else [],
        "roster_points": worth(setup, state),
    }


def _against(stakes: Stakes) -> str:
    enemy = stakes.enemy
    return f"{enemy.points:,} points, {briefing.character(enemy)}" if enemy else stakes.against


def war(setup: CampaignSetup, state: CampaignState) -> dict[str, object]:
    return {
        "map": _map(setup, state),
        "assets": operations.assets(setup, state),
        "earlier": operations.earlier(setup, state),
        "time_left": operations.time_left(setup, state),
    }


def _map(setup: CampaignSetup, state: CampaignState) -> Markup:
    """The turns up to the commander's battle or, in a long war, those around this one."""
    battle = state.war.forks[-1].battle
    goal = setup.showdown(battle)
    last = goal if goal - battle <= APPROACH else battle + 2
    first = max(1, goal - setup.showdown_every + 1, last - APPROACH)
    turns = []
    for number in range(first, last + 1):
        if fork := state.war.fork(number):
            turns.append(_sites(setup, fork))
        else:
            turns.append([Site("asset" if exposed(setup, state, number) else "unknown")])
    words = setup.vocabulary
    label = f"The map of the {words.war}, at {words.battle} {battle}: {place(setup, state, battle)}"
    return war_map(turns, is_showdown(setup, last), state.shuffle_seed, first, label)


def _sites(setup: CampaignSetup, fork: Fork) -> list[Site]:
    fought: Mark = "taken" if fork.won is None else "won" if fork.won else "lost"
    return [
        Site(
            "open" if fork.taken is None else fought if n == fork.taken else "passed",
            terms_of(setup, offer.operation)[0].sign,
            n + 1 if fork.taken is None else 0,
            bool(offer.asset) and fork.taken in (None, n),
        )
        for n, offer in enumerate(fork.offers)
    ]


async def odds(request: Request) -> Response:
    """Nothing, once the choice has been made."""
    session = session_of(request, "campaign")
    index = request.path_params["offer"] - 1
    chance = await ask(request, views.operation_odds, session.setup, session.state, index)
    return HTMLResponse("" if chance is None else f"{percent(round(chance, 2))} to win")
