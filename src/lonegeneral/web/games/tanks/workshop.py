"""The workshop: building platoons and designing tanks.

A form sent with `preview` is priced and shown again, and nothing is stored.
"""

from dataclasses import asdict, replace
from itertools import chain, count
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.art.tanks.vehicles import portrait
from lonegeneral.codec import load
from lonegeneral.engine.errors import InputError, StaleError
from lonegeneral.engine.text import fold, shortened
from lonegeneral.play import tanks
from lonegeneral.rules.tanks import shots
from lonegeneral.rules.tanks.platoons import (
    CREWS,
    LIMITS,
    LONGEST_NAME,
    MOST_TANKS,
    STANDARD,
    Design,
    Member,
    Platoon,
)
from lonegeneral.rules.tanks.skirmish import NAMES
from lonegeneral.story.tanks import words
from lonegeneral.web.editing import Editing
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.render import page, redirect, store_of

T = TypeVar("T")
HOME = "/tanks/workshop"
_SHARED = {
    "mood": "tracks",
    "words": words,
    "portrait": portrait,
    "LONGEST_NAME": LONGEST_NAME,
}
_FIRST_PLATOON = Platoon("1st Platoon", tuple(Member(name) for name in NAMES[0][:4]))
_FIRST_DESIGN = replace(STANDARD[1], name="Prototype")


async def workshop(request: Request) -> Response:
    store = store_of(request)
    platoons = tanks.platoon_shelf(store).all().values()
    stock = {"platoons": platoons, "designs": tanks.designs(store), "standard": STANDARD}
    return page(request, "tanks/workshop.html", None, **stock, **_SHARED)


async def platoon_page(request: Request) -> Response:
    form, store, error = await read_form(request), store_of(request), None
    editing = Editing(tanks.platoon_shelf(store), form, "edit")
    before, designs = _with_choice(_opened(editing) or _FIRST_PLATOON, tanks.designs(store))
    platoon = None if form.posted else before
    if form.posted:
        try:
            if _is_deleted(editing):
                return redirect(HOME)
            platoon = _read_platoon(form, designs)
            if "preview" not in form:
                editing.shelf.put(platoon.name, platoon, editing.replaced_by(platoon.name))
                return redirect(HOME)
        except (InputError, StaleError) as refused:
            error = refused
    choices = {
        "kinds": [(name, f"{name}: {words.design_words(d)}") for name, d in designs.items()],
        "crews": [(quality, words.crew_words(quality)) for quality in CREWS],
        "scale": _scale(1, 10),
        "spare_names": NAMES[0],
    }
    context = {"form": form, "before": before, "platoon": platoon, "editing": editing}
    return page(request, "tanks/platoon.html", error, **context, **choices, **_SHARED)


def _opened(editing: Editing[T]) -> T | None:
    """A link to something that is not stored is refused. A form keeps what was typed in it."""
    if editing.asked and not editing.form.posted:
        return editing.shelf.get(editing.asked)
    return editing.value


def _is_deleted(editing: Editing[T]) -> bool:
    """Check a form that would change something, and delete its thing if it asks for that."""
    if "preview" in editing.form:
        return False
    editing.check()
    if "delete" in editing.form:
        editing.shelf.remove(editing.asked)
    return "delete" in editing.form


def _with_choice(platoon: Platoon, stock: list[Design]) -> tuple[Platoon, dict[str, Design]]:
    """The platoon, and the designs that it may use: the stock, then its own that are not in it.

    One of its own gets a number if another design has taken its name.
    """
    choice = {fold(design.name): design for design in stock}
    for own in [design for design in platoon.design if design not in stock]:
        taken = {*choice, *(fold(other.name) for other in platoon.design if other != own)}
        stem = shortened(own.name, LONGEST_NAME - 3)
        names = chain([own.name], (f"{stem} {number}" for number in count(2)))
        kept = replace(own, name=next(name for name in names if fold(name) not in taken))
        platoon, choice[fold(kept.name)] = platoon.refitted(own, kept), kept
    return platoon, {design.name: design for design in choice.values()}


def _read_platoon(form: Form, designs: dict[str, Design]) -> Platoon:
    members = [
        {
            "name": form.text(f"name-{row}").strip() or NAMES[0][row],
            "design": form.one_of(f"design-{row}", "design called", designs),
            "quality": form.number(f"quality-{row}", "a crew's quality", min(CREWS), max(CREWS)),
        }
        for row in range(MOST_TANKS)
        if form.text(f"design-{row}")
    ]
    fields = {
        **{key: form.text(key) for key in ("name", "gear", "leader")},
        "aggressiveness": form.number("aggressiveness", "the aggressiveness", 1, 10),
        "tank": members,
        "design": [asdict(design) for design in designs.values()],
    }
    return load(fields, Platoon, "This platoon cannot be stored").with_designs()


async def design_page(request: Request) -> Response:
    form, store, error = await read_form(request), store_of(request), None
    editing = Editing(tanks.design_shelf(store), form, "edit")
    before = _opened(editing) or _FIRST_DESIGN
    design = None if form.posted else before
    if form.posted:
        try:
            if _is_deleted(editing):
                return redirect(HOME)
            stats = {stat: form.number(stat, stat, *limits) for stat, limits in LIMITS.items()}
            design = Design(form.text("name"), **stats, turret=form.flag("turret"))
            if "preview" not in form:
                tanks.save_design(store, design, editing.replaced_by(design.name))
                return redirect(HOME)
        except (InputError, StaleError) as refused:
            error = refused
    scales = {stat: _scale(*limits) for stat, limits in LIMITS.items()}
    duels = [(rival, _hits(design, rival), _hits(rival, design)) for rival in STANDARD if design]
    context = {"form": form, "before": before, "design": design, "scales": scales, "duels": duels}
    context |= {"editing": editing, "users": tanks.users_of(store, before) if editing.name else {}}
    return page(request, "tanks/design.html", error, **context, **_SHARED)


def _scale(low: int, high: int) -> list[tuple[int, int]]:
    return [(number, number) for number in range(low, high + 1)]


def _hits(shooter: Design, target: Design) -> float:
    """The chance of a hit on the front, at short range and in the open."""
    return float(1 - shots.result_odds(shooter.gun, target.front, False)["none"])


ROUTES = [
    Route(HOME, workshop),
    Route("/tanks/platoon", platoon_page, methods=["GET", "POST"]),
    Route("/tanks/design", design_page, methods=["GET", "POST"]),
]
