"""The forms that start a warband's or a platoon's campaign, and a playtest of one."""

from contextlib import suppress
from dataclasses import replace

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.engine.errors import InputError, LoneGeneralError
from lonegeneral.play import campaign, pool, tanks
from lonegeneral.play.campaign_views import Campaign
from lonegeneral.play.content import check_topics
from lonegeneral.play.histories import HistoryRequest, history_setup
from lonegeneral.rules.campaign.setup import MAX_BATTLES, USUAL_BATTLES
from lonegeneral.rules.campaign.vocabulary import VOCABULARIES, SystemName
from lonegeneral.saves.store import Store
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.games.campaign.playtests import start_playtest
from lonegeneral.web.playing import start_game
from lonegeneral.web.render import page, store_of

SYSTEMS: dict[SystemName, str] = {"warband": "pool", "platoon": "tracks"}
"""Each with the look of its pages."""


async def new(request: Request, system: SystemName) -> Response:
    store, form, error = store_of(request), await read_form(request), None
    if form.posted:
        try:
            wanted = replace(_request(store, form, system), fresh=not form.text("seed").strip())
            return start_game(request, "campaign", history_setup(store, wanted, form.seed()), form)
        except LoneGeneralError as refused:
            error = refused
    shown = _choices(store, system)
    return page(request, "campaign/new_history.html", error, form=form, **shown)


async def lab(request: Request, system: SystemName) -> Response:
    store, form, error = store_of(request), await read_form(request), None
    if form.posted:
        try:
            return start_playtest(request, _request(store, form, system), form)
        except LoneGeneralError as refused:
            error = refused
    limits = {"usual": campaign.HISTORY_GAMES, "most": campaign.MAX_PLAYTEST_GAMES}
    return page(request, "campaign/lab.html", error, form=form, **limits, **_choices(store, system))


def again(session: Campaign) -> dict[str, str]:
    """A warband that is no longer stored is left for the player to choose."""
    setup = session.setup
    fields = {"battles": str(setup.battles or campaign.ENDLESS), "difficulty": setup.difficulty}
    if setup.platoon:
        return fields | {"platoon": setup.platoon.platoon.name}
    assert setup.warband
    for side, band in (("warband", setup.warband.warband), ("enemy", setup.warband.enemy)):
        with suppress(InputError):
            fields[side] = pool.warband_key(band.title, session.store)
    return fields | ({"stats": "1"} if setup.warband.stats else {})


def _choices(store: Store, system: SystemName) -> dict[str, object]:
    check_topics(store, "jobs", "events", *["missions"] * (system == "warband"))
    shared = {
        "system": system,
        "mood": SYSTEMS[system],
        "words": VOCABULARIES[system],
        "usual_battles": USUAL_BATTLES,
        "most_battles": MAX_BATTLES,
    }
    if system == "warband":
        from lonegeneral.web.games.pool.new import band_options  # no campaign in play needs these

        return shared | {"bands": band_options(store)}
    return shared | {"platoons": tanks.all_platoons(store)}


def _request(store: Store, form: Form, system: SystemName) -> HistoryRequest:
    """A page names only what is stored, never a file."""
    name, enemy = form.text(system), form.text("enemy")
    return HistoryRequest(
        warband=pool.find_warband(name, store) if system == "warband" else None,
        platoon=tanks.named_platoon(store, name) if system == "platoon" else None,
        battles=campaign.read_battles(form.text("battles", str(USUAL_BATTLES))),
        difficulty=form.text("difficulty", "normal"),
        enemy=pool.find_warband(enemy, store) if enemy else None,
        stats=form.flag("stats"),
    )
