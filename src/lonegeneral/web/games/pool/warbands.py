"""The warband list and editor."""

from dataclasses import dataclass, field

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name, find, fold, numbered, whole_number
from lonegeneral.play import pool
from lonegeneral.rules.pool.checks import LONGEST_NAME
from lonegeneral.rules.pool.setting import MOST_FIGURES, RANGES, Profile, Setting, Warband
from lonegeneral.story.pool import words
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.render import page, redirect, store_of


@dataclass
class Row:
    """One figure as it is typed, which may not yet be a legal one."""

    name: str
    numbers: dict[str, str]
    rules: list[str] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, figure: Profile, setting: Setting) -> "Row":
        numbers = {key: str(getattr(figure, key)) for key in RANGES}
        numbers["wounds"] = str(figure.wounds or setting.out_at)
        return cls(figure.name, numbers, list(figure.rules), list(figure.skills))

    def figure(self, place: int) -> Profile:
        name = clean_name(self.name, f"the name of figure {place}", LONGEST_NAME)
        numbers = {
            key: whole_number(self.numbers[key], f"{name}'s {key.title()}", *RANGES[key])
            for key in RANGES
        }
        return Profile(name, **numbers, rules=tuple(self.rules), skills=tuple(self.skills))


async def index(request: Request) -> Response:
    store = store_of(request)
    bands, settings = pool.warbands(store), pool.settings(store)
    stored, faults = pool.stored_warbands(store).names(), pool.faults(bands.values(), store)
    shown = {"bands": bands, "stored": stored, "settings": settings, "faults": faults}
    return page(request, "pool/warbands.html", None, mood="pool", **shown)


async def edit(request: Request) -> Response:
    """`?setting=` starts a warband; `?warband=` edits a stored one, or a copy of any other."""
    form, error, store = await read_form(request), None, store_of(request)
    shelf = pool.stored_warbands(store)
    band = pool.find_warband(form.text("warband"), store) if "warband" in form else None
    key = find(band.setting if band else form.text("setting"), pool.settings(store), "setting")
    setting = pool.find_setting(key, store)
    title, replacing, rows = form.text("title"), form.text("replacing"), _rows(form)
    if band:
        replacing = band.title if band.title in shelf else ""
        title = replacing or f"{band.title[: LONGEST_NAME - 7]} (copy)"
        rows = [Row.of(figure, setting) for figure in band.figure]
    try:
        if form.posted and "delete" in form:
            shelf.remove(replacing)
            return redirect("/pool/warbands")
        if form.posted and not _rearranged(form, rows, setting):
            figures = tuple(row.figure(place) for place, row in enumerate(rows, 1))
            name = clean_name(title, "the warband's name", LONGEST_NAME)
            pool.save_warband(store, Warband(name, key, figures), replacing or None)
            return redirect("/pool/warbands")
    except InputError as refused:
        error = refused
    shown = {"title": title, "replacing": replacing, "rows": rows, "key": key, "setting": setting}
    return page(request, "pool/warband.html", error, mood="pool", words=words, form=form, **shown)


def _rows(form: Form) -> list[Row]:
    return [
        Row(
            form.text(f"name-{n}"),
            {key: form.text(f"{key}-{n}") for key in RANGES},
            form.all(f"rules-{n}"),
            form.all(f"skills-{n}"),
        )
        for n in range(MOST_FIGURES)
        if f"name-{n}" in form
    ]


def _rearranged(form: Form, rows: list[Row], setting: Setting) -> bool:
    """Add or remove a row, if that is what was tapped."""
    if "remove" in form:
        del rows[form.number("remove", "the figure to remove", 0, len(rows) - 1)]
    elif "add" in form:
        if len(rows) == MOST_FIGURES:
            raise InputError(f"A warband has at most {MOST_FIGURES} figures. Remove one first.")
        ready = {figure.name: figure for figure in setting.figure}
        row = Row.of(ready.get(form.text("ready"), Profile("Figure")), setting)
        taken = {fold(other.name) for other in rows}
        row.name = numbered(row.name, lambda name: fold(name) in taken)
        rows.append(row)
    return "remove" in form or "add" in form


ROUTES = [
    Route("/pool/warbands", index),
    Route("/pool/warbands/edit", edit, methods=["GET", "POST"]),
]
