"""A setting's page: what it holds, and the player's house rules for it."""

from collections.abc import Sequence
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.codec import load
from lonegeneral.content.files import file_named
from lonegeneral.engine.errors import InputError, StaleError
from lonegeneral.engine.text import capital, clean_name, find
from lonegeneral.play import pool
from lonegeneral.rules.pool.checks import LONGEST_NAME
from lonegeneral.rules.pool.setting import HouseRule, Setting
from lonegeneral.rules.pool.specials import FITS, SpecialRule, never_holds
from lonegeneral.story.pool import words
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.render import page, redirect, store_of

Parts = dict[str, list[tuple[str, str, Sequence[str]]]]
"""For each field of a house rule, its options: a value, a label, and the triggers that it fits."""


async def show(request: Request) -> Response:
    form, error, store = await read_form(request), None, store_of(request)
    settings = pool.settings(store)
    name = find(request.path_params["name"], settings, "setting")
    houses, parts = pool.house_rules(store, name), _parts(settings[name])
    try:
        if form.posted:
            if "remove" in form:
                form.check_stamp(houses, "list of house rules")
                pool.remove_house_rule(store, name, form.text("remove"))
            else:
                pool.add_house_rule(
                    store, HouseRule(name, _rule(form, parts), tuple(form.all("figure")))
                )
            return redirect(f"/pool/settings/{quote(name)}")
    except (InputError, StaleError) as refused:
        error = refused
    return page(
        request,
        "pool/setting.html",
        error,
        form=form,
        mood="pool",
        name=name,
        setting=settings[name],
        houses=houses,
        parts=parts,
        words=words,
        is_theirs=bool(file_named(store.content / "settings", name)),
    )


def _parts(setting: Setting) -> Parts:
    triggers = [when for when in words.TRIGGERS if setting.setting_off(when)]
    actions = [
        (name, name, [when for when in triggers if name in setting.setting_off(when)])
        for name in setting.acts
    ]
    return {
        "when": [(when, words.TRIGGERS[when], triggers) for when in triggers],
        "effect": [(effect, label, FITS[effect]) for effect, label in words.EFFECT_LABELS.items()],
        "only": [
            (only, label or "always", [when for when in triggers if not never_holds(only, when)])
            for only, label in words.CONDITIONS.items()
        ],
        "only_action": [("", "any", triggers), *(action for action in actions if action[2])],
    }


def _rule(form: Form, parts: Parts) -> SpecialRule:
    """A part that does not fit the trigger is refused in the page's words, not a file's."""
    when = form.text("when")
    trigger = next((label for value, label, _ in parts["when"] if value == when), None)
    for name, options in parts.items():
        for value, label, fits in options:
            if trigger and value == form.text(name) and when not in fits:
                raise InputError(
                    f"“{capital(label)}” cannot follow “{trigger}”. Change one of them."
                )
    fields = {
        "name": clean_name(form.text("rule"), "the rule's name", LONGEST_NAME),
        "when": form.text("when"),
        "effect": form.text("effect"),
        "amount": form.number("amount", "the amount", -12, 12, 1),
        "only": form.text("only", "always"),
        "action": form.text("only_action"),
        "once": form.flag("once_a_game"),
    }
    return load(fields, SpecialRule, "The house rule")


ROUTES = [Route("/pool/settings/{name}", show, methods=["GET", "POST"])]
