"""A setting's page: what it holds, and the player's house rules for it."""

from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.codec import load
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name, find
from lonegeneral.play import pool
from lonegeneral.rules.pool.checks import LONGEST_NAME
from lonegeneral.rules.pool.setting import HouseRule
from lonegeneral.rules.pool.specials import FITS, RuleEffect, SpecialRule
from lonegeneral.story.pool import words
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.render import page, redirect, store_of

_EFFECTS: dict[RuleEffect, str] = {
    "worsen": "the wound is worse",
    "soften": "the wound is lighter",
    "fight": "the attack’s Fight changes",
    "move": "its Move changes",
    "progress": "the task gains more",
    "mend": "it heals more",
    "hurt_foe": "the foe takes a wound",
    "splash": "another foe takes a wound",
    "hurt_self": "it takes a wound",
    "recover": "it heals itself",
    "guard": "its guard goes up",
    "dice": "the pool changes in its side’s favour",
    "clock": "the clock moves in its side’s favour",
}


async def show(request: Request) -> Response:
    form, error, store = await read_form(request), None, store_of(request)
    settings = pool.settings(store)
    name = find(request.path_params["name"], settings, "setting")
    try:
        if form.posted:
            if "remove" in form:
                pool.remove_house_rule(store, name, form.text("remove"))
            else:
                pool.add_house_rule(store, HouseRule(name, _rule(form), tuple(form.all("figure"))))
            return redirect(f"/pool/settings/{quote(name)}")
    except InputError as refused:
        error = refused
    return page(
        request,
        "pool/setting.html",
        error,
        form=form,
        mood="pool",
        name=name,
        setting=settings[name],
        houses=pool.house_rules(store, name),
        effects=[(effect, label, " ".join(FITS[effect])) for effect, label in _EFFECTS.items()],
        words=words,
    )


def _rule(form: Form) -> SpecialRule:
    parts = {
        "name": clean_name(form.text("rule"), "the rule's name", LONGEST_NAME),
        "when": form.text("when"),
        "effect": form.text("effect"),
        "amount": form.number("amount", "the amount", -12, 12, 1),
        "only": form.text("only", "always"),
        "action": form.text("only_action"),
        "once": form.flag("once"),
    }
    return load(parts, SpecialRule, "The house rule")


ROUTES = [Route("/pool/settings/{name}", show, methods=["GET", "POST"])]
