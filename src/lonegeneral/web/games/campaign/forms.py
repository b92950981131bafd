"""The forms that start an army's campaign and a playtest of one."""

from dataclasses import asdict, replace

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.content.factions import find_faction, load_factions
from lonegeneral.engine.errors import LoneGeneralError
from lonegeneral.play import campaign
from lonegeneral.play.armies import find_army, find_catalogue, list_armies, list_catalogues
from lonegeneral.play.battle import list_warnings
from lonegeneral.play.campaign_views import Campaign
from lonegeneral.play.content import check_topics
from lonegeneral.play.session import check_new_name
from lonegeneral.rules.battle.options import HOUSE_RULES, PRESETS
from lonegeneral.rules.campaign.setup import MAX_BATTLES, USUAL_BATTLES, Extras
from lonegeneral.rules.campaign.vocabulary import VOCABULARIES
from lonegeneral.saves.store import Store
from lonegeneral.web.army_picker import army_fields, picked_army
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.games.campaign import identity
from lonegeneral.web.games.campaign.playtests import start_playtest
from lonegeneral.web.house_rules import house_rule_fields
from lonegeneral.web.playing import start_game
from lonegeneral.web.render import page, store_of
from lonegeneral.web.slow import ask


async def new(request: Request) -> Response:
    store, form, error = store_of(request), await read_form(request), None
    if form.posted:
        try:
            if name := form.text("name").strip():
                check_new_name(store, name)
            wanted = replace(
                _campaign_request(store, form),
                identity=identity.chosen(form),
                fresh=not form.text("seed").strip(),
            )
            setup = await ask(request, campaign.setup_at, store.home, wanted, form.seed())
            return start_game(request, "campaign", setup, form)
        except LoneGeneralError as refused:
            error = refused
    context = _choices(store) | identity.shown(store, form)
    return page(request, "campaign/new.html", error, form=form, **context)


async def lab(request: Request) -> Response:
    store, form, error = store_of(request), await read_form(request), None
    if form.posted:
        try:
            return start_playtest(request, _campaign_request(store, form), form)
        except LoneGeneralError as refused:
            error = refused
    limits = {"usual": campaign.PLAYTEST_GAMES, "most": campaign.MAX_PLAYTEST_GAMES}
    return page(request, "campaign/lab.html", error, form=form, **limits, **_choices(store))


def again(session: Campaign) -> dict[str, str | list[str]]:
    """The New page's fields, as this campaign was set up."""
    setup, armies = session.setup, list_armies(session.store)
    usual = asdict(Extras.of(setup.options.preset))
    extras = {key: on for key, on in asdict(setup.extras).items() if on != usual[key]}
    enemies = {enemy.name for enemy in setup.enemies}
    sources = {recruit.source for recruit in setup.recruits if not recruit.hireling} - {
        setup.army.name
    }
    if setup.army.faction == setup.ours.key:
        sources.discard(setup.ours.name)
    return {
        **army_fields("army", setup.army, armies),
        **identity.fields(session),
        **house_rule_fields(setup.options),
        **{f"set-{key}": "on" if on else "off" for key, on in extras.items()},
        "battles": str(setup.battles or campaign.ENDLESS),
        "difficulty": setup.difficulty,
        "against": setup.theirs.key,
        "enemy": [entry.key for entry in armies if entry.army.name in enemies],
        "book": [book.key for book in list_catalogues(session.store) if book.army.name in sources],
    }


def _choices(store: Store) -> dict[str, object]:
    check_topics(store, "traits", "events", "campaign", "operations")
    return {
        "system": "army",
        "mood": "warfare",
        "words": VOCABULARIES["army"],
        "armies": list_armies(store),
        "books": list_catalogues(store),
        "factions": load_factions(store.content),
        "extras": campaign.EXTRAS,
        "extras_on": {
            key: [p for p in PRESETS if vars(Extras.of(p))[key]] for key in campaign.EXTRAS
        },
        "usual_army": identity.USUAL_ARMY,
        "usual_battles": USUAL_BATTLES,
        "most_battles": MAX_BATTLES,
    }


def _campaign_request(store: Store, form: Form) -> campaign.CampaignRequest:
    reading = picked_army(store, form, "army")
    settings = {key: form.text(f"set-{key}") for key in (*HOUSE_RULES, *campaign.EXTRAS)}
    against = form.text("against")
    # The page has one control for this. `other-battles` is for scripts that still send it.
    battles = form.text("other-battles").strip() or form.text("battles", str(USUAL_BATTLES))
    return campaign.CampaignRequest(
        army=reading.army,
        rules=form.text("rules", "refined"),
        settings={key: value for key, value in settings.items() if value},
        battles=campaign.read_battles(battles),
        difficulty=form.text("difficulty", "normal"),
        enemy_faction=find_faction(against, store.content) if against else None,
        enemy_lists=[find_army(store, name) for name in form.all("enemy")],
        books=[find_catalogue(store, name) for name in form.all("book")],
        warnings=list_warnings(reading),
    )
