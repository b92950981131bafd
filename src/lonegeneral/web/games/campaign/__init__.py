"""The campaign's pages."""

from collections.abc import Mapping
from functools import partial

from starlette.routing import Route

from lonegeneral.play.campaign_views import Campaign
from lonegeneral.play.campaign_views import in_play as battle_of
from lonegeneral.play.mission_game import shown
from lonegeneral.web.games.campaign import forms, histories, identity, operations, pages
from lonegeneral.web.games.campaign.view import compose, screen

__all__ = ["ROUTES", "again", "battle_of", "compose", "new_page", "screen", "shown"]

ROUTES = [
    Route("/new/campaign", forms.new, methods=["GET", "POST"]),
    Route("/new/campaign/look", identity.look, methods=["POST"]),
    Route("/lab/campaign", forms.lab, methods=["GET", "POST"]),
    *(
        Route(f"/{room}/campaign/{system}", partial(form, system=system), methods=["GET", "POST"])
        for room, form in (("new", histories.new), ("lab", histories.lab))
        for system in histories.SYSTEMS
    ),
    Route("/games/{game}/roster", pages.roster),
    Route("/games/{game}/roster.html", pages.printable_roster),
    Route("/games/{game}/roster.csv", pages.roster_csv),
    Route("/games/{game}/roster.txt", pages.roster_forge),
    Route("/games/{game}/briefing", pages.briefing),
    Route("/games/{game}/table", pages.set_table),
    Route("/games/{game}/operations/{offer:int}/odds", operations.odds),
    Route("/games/{game}/recruit", pages.recruit),
    Route("/games/{game}/soldiers/{soldier:int}", pages.soldier),
    Route("/games/{game}/memorial", pages.memorial),
    Route("/games/{game}/battles/{battle:int}", pages.battle),
]


def again(session: Campaign) -> Mapping[str, object]:
    return histories.again(session) if session.setup.has_missions else forms.again(session)


def new_page(session: Campaign) -> str:
    return f"campaign/{session.setup.system}" if session.setup.has_missions else "campaign"
