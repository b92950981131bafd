"""The workshop: building platoons and designing tanks.

A form sent with `preview` is priced and shown again, and nothing is stored.
"""

from dataclasses import asdict, replace

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.art.tanks.vehicles import portrait
from lonegeneral.codec import load
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import fold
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
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.render import page, redirect, store_of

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
    shelf, editing = tanks.platoon_shelf(store), form.text("edit") or None
    if form.posted and editing and "delete" in form:
        shelf.remove(editing)
        return redirect(HOME)
    before = shelf.get(editing) if editing else _FIRST_PLATOON
    designs = _designs_for(before, tanks.designs(store))
    platoon: Platoon | None = (
        None if form.posted else replace(before, design=tuple(designs.values()))
    )
    if form.posted:
        try:
            platoon = _read_platoon(form, designs)
            if "preview" not in form:
                shelf.put(platoon.name, platoon, editing)
                return redirect(HOME)
        except InputError as refused:
            error = refused
    choices = {
        "kinds": [(name, f"{name}: {words.design_words(d)}") for name, d in designs.items()],
        "crews": [(quality, words.crew_words(quality)) for quality in CREWS],
        "scale": _scale(1, 10),
    }
    context = {"form": form, "before": before, "platoon": platoon, "spare_names": NAMES[0]}
    return page(request, "tanks/platoon.html", error, **context, **choices, **_SHARED)


def _designs_for(platoon: Platoon, stock: list[Design]) -> dict[str, Design]:
    """The stock, and then any design of the platoon's that has since been deleted."""
    known = {fold(design.name) for design in stock}
    kept = [design for design in platoon.design if fold(design.name) not in known]
    return {design.name: design for design in (*stock, *kept)}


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
    shelf, editing = tanks.design_shelf(store), form.text("edit") or None
    if form.posted and editing and "delete" in form:
        shelf.remove(editing)
        return redirect(HOME)
    before = shelf.get(editing) if editing else _FIRST_DESIGN
    design = None if form.posted else before
    if form.posted:
        try:
            stats = {stat: form.number(stat, stat, *limits) for stat, limits in LIMITS.items()}
            design = Design(form.text("name"), **stats, turret=form.flag("turret"))
            if "preview" not in form:
                tanks.save_design(store, design, editing)
                return redirect(HOME)
        except InputError as refused:
            error = refused
    scales = {stat: _scale(*limits) for stat, limits in LIMITS.items()}
    duels = [(rival, _hits(design, rival), _hits(rival, design)) for rival in STANDARD if design]
    context = {"form": form, "before": before, "design": design, "scales": scales, "duels": duels}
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
