"""The warband list and editor."""

import re
from dataclasses import dataclass, field

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.engine.errors import InputError, StaleError
from lonegeneral.engine.text import clean_name, find, fold, numbered, whole_number
from lonegeneral.play import pool
from lonegeneral.rules.pool.checks import LONGEST_NAME
from lonegeneral.rules.pool.setting import MOST_FIGURES, RANGES, Profile, Setting, Warband
from lonegeneral.saves.store import Store
from lonegeneral.story.pool import words
from lonegeneral.web.forms import Form, read_form, stamp
from lonegeneral.web.render import page, redirect, store_of

_ROW = re.compile("name-([0-9]{1,6})")


@dataclass
class Row:
    """One figure as it is typed, which may not yet be a legal one.

    Its `key` ends the names of its fields, and stays the same when another row is removed.
    """

    key: str
    name: str
    numbers: dict[str, str]
    rules: list[str] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, key: int, figure: Profile, setting: Setting) -> "Row":
        numbers = {key: str(getattr(figure, key)) for key in RANGES}
        numbers["wounds"] = str(figure.wounds or setting.out_at)
        return cls(str(key), figure.name, numbers, list(figure.rules), list(figure.skills))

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
    files, faults = pool.file_warbands(store), pool.faults(bands.values(), store)
    shown = {"bands": bands, "files": files, "settings": settings, "faults": faults}
    return page(request, "pool/warbands.html", None, mood="pool", **shown)


async def edit(request: Request) -> Response:
    """`?setting=` starts a warband; `?warband=` edits a stored one, or a copy of any other."""
    form, error, store = await read_form(request), None, store_of(request)
    if not form.posted and "warband" in form:
        form, rows = _opened(store, form.text("warband"))
    elif "setting" in form:
        rows = _rows(form)
    else:
        return redirect("/pool/warbands")
    key = find(form.text("setting"), pool.settings(store), "setting")
    setting = pool.find_setting(key, store)
    try:
        if form.posted and not _rearranged(form, rows, setting):
            _store(store, form, key, rows)
            return redirect("/pool/warbands")
    except (InputError, StaleError) as refused:
        error = refused
    shown = {"rows": rows, "key": key, "setting": setting, "stale": isinstance(error, StaleError)}
    return page(request, "pool/warband.html", error, mood="pool", words=words, form=form, **shown)


def _opened(store: Store, name: str) -> tuple[Form, list[Row]]:
    key = pool.warband_key(name, store)
    band = pool.warbands(store)[key]
    fields = {"setting": band.setting, "title": pool.copy_title(store, band)}
    if key not in pool.file_warbands(store):
        fields |= {"title": band.title, "replacing": band.title, "stamp": stamp(band)}
    setting = pool.find_setting(band.setting, store)
    rows = [Row.of(n, figure, setting) for n, figure in enumerate(band.figure)]
    return Form({name: [text] for name, text in fields.items()}), rows


def _store(store: Store, form: Form, setting: str, rows: list[Row]) -> None:
    """Saved under another name, a warband is a new one. Only Rename and Delete remove the old."""
    shelf, old = pool.stored_warbands(store), form.text("replacing")
    same_name = fold(form.text("title")) == fold(old)
    replaces = bool(old) and (same_name or "rename" in form or "delete" in form)
    if replaces:
        form.check_stamp(shelf.all().get(old), "warband")
    if "delete" in form:
        return shelf.remove(old)
    figures = tuple(row.figure(place) for place, row in enumerate(rows, 1))
    name = clean_name(form.text("title"), "the warband's name", LONGEST_NAME)
    return pool.save_warband(store, Warband(name, setting, figures), old if replaces else None)


def _rows(form: Form) -> list[Row]:
    return [
        Row(
            n,
            form.text(f"name-{n}"),
            {key: form.text(f"{key}-{n}") for key in RANGES},
            form.all(f"rules-{n}"),
            form.all(f"skills-{n}"),
        )
        for n in (found[1] for found in map(_ROW.fullmatch, form.values) if found)
    ]


def _rearranged(form: Form, rows: list[Row], setting: Setting) -> bool:
    """Add or remove a row, if that is what was tapped."""
    if "remove" in form:
        rows[:] = [row for row in rows if row.key != form.text("remove")]
    elif "add" in form:
        if len(rows) >= MOST_FIGURES:
            raise InputError(f"A warband has at most {MOST_FIGURES} figures. Remove one first.")
        ready = {figure.name: figure for figure in setting.figure}
        key = max((int(row.key) for row in rows), default=-1) + 1
        row = Row.of(key, ready.get(form.text("ready"), Profile("Figure")), setting)
        taken = {fold(other.name) for other in rows}
        row.name = numbered(row.name, lambda name: fold(name) in taken)
        rows.append(row)
    return "remove" in form or "add" in form


ROUTES = [
    Route("/pool/warbands", index),
    Route("/pool/warbands/edit", edit, methods=["GET", "POST"]),
]
