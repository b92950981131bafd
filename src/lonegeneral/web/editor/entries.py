"""A list of entries, and the form of one."""

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.engine.checks import PlacedError
from lonegeneral.engine.errors import LoneGeneralError, NotFoundError, StaleError
from lonegeneral.engine.text import fold
from lonegeneral.play import tanks
from lonegeneral.play.editor import changes, pictures, tank_scenario
from lonegeneral.play.editor.faults import Fault
from lonegeneral.play.editor.outline import Entry, Part
from lonegeneral.play.editor.pool_scenario import ZONES
from lonegeneral.play.editor.works import Work
from lonegeneral.web.editor.shared import address, editor_page, fault_link, work_of
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.render import redirect

_NO_SUCH = "There is no such page."


async def at_place(request: Request) -> Response:
    form, work = await read_form(request), work_of(request)
    entry, steps = work.root, request.path_params["place"].split("/")
    while steps and steps != ["about"]:
        part = entry.part.part(steps.pop(0))
        if part is None:
            raise NotFoundError(_NO_SUCH)
        if not part.noun:
            entry = entry.children(part.key)[0]
        elif not steps and not part.exactly:
            return _list(request, work, form, entry, part)
        elif steps == ["new"] and not part.exactly:
            like = _found(entry, part, "", request.query_params.get("like"))
            return _entry(request, work, form, changes.fresh(entry, part, like), is_new=True)
        else:
            number = steps.pop(0) if steps else ""
            name = None if part.exactly else request.query_params.get("is")
            if (found := _found(entry, part, number, name)) is None:
                raise NotFoundError(f"That {part.noun} has been renamed or removed.")
            entry = found
    return _entry(request, work, form, entry, is_new=False)


def _found(parent: Entry, part: Part, number: str, name: str | None) -> Entry | None:
    """By name where there is one, and of two with that name, by number."""
    numbered = {str(n): entry for n, entry in enumerate(parent.children(part.key), 1)}
    if name is not None:
        numbered = {n: entry for n, entry in numbered.items() if fold(entry.name) == fold(name)}
        return numbered.get(number) or next(iter(numbered.values()), None)
    return numbered.get(number)


def _list(request: Request, work: Work, form: Form, parent: Entry, part: Part) -> Response:
    error, entries = None, parent.children(part.key)
    if form.posted:
        try:
            form.check_stamp([entry.table for entry in entries], "list")
            if "platoon" in form and part is tank_scenario.TANKS:
                platoon = tanks.platoon_shelf(work.store).get(form.text("platoon"))
                tank_scenario.bring_platoon(parent, platoon)
            else:
                changes.move_up(entries[form.number("up", "the entry", 1, len(entries)) - 1])
            work.save()
            return redirect(address(work, (*parent.place, part.key)))
        except LoneGeneralError as refused:
            error, work = refused, work_of(request)
    platoons = tanks.platoon_shelf(work.store).all() if part is tank_scenario.TANKS else {}
    return editor_page(
        request,
        work,
        "list",
        error,
        form=form,
        parent=parent,
        part=part,
        entries=entries,
        sketch=pictures.sketch(work.root) if part is ZONES else "",
        platoons=[(name, f"{name}, {each.price} points") for name, each in platoons.items()],
    )


def _faults_of(work: Work, entry: Entry) -> list[Fault]:
    """Those that its own form can put right."""
    keys = {field.key for field in entry.part.fields} | {""}
    return [
        fault for fault in work.faults if fault.entry.place == entry.place and fault.key in keys
    ]


def _next_address(work: Work, entry: Entry) -> str:
    """After saving, an entry that is wrong leads to where it can be put right."""
    return next((fault_link(work, fault)[0] for fault in _faults_of(work, entry)), "")


def _entry(request: Request, work: Work, form: Form, entry: Entry, is_new: bool) -> Response:
    error, is_listed = None, bool(entry.part.noun and not entry.part.exactly)
    back = address(work, entry.place[:-1] if is_listed else ())
    stamped = [changes.value_of(entry, field) for field in entry.part.fields]
    if form.posted:
        try:
            if not is_new:
                form.check_stamp(stamped, entry.part.noun or "page")
            if "remove" in form and is_listed and not is_new:
                changes.remove(entry)
                work.save()
                return redirect(back)
            (changes.add if is_new else work.fill)(entry, form.values)
            work.save()
            return redirect(_next_address(work, entry) or back)
        except LoneGeneralError as refused:
            error, work = refused, work_of(request)
    wrong = {} if is_new else {fault.key: fault.text for fault in _faults_of(work, entry)}
    if isinstance(error, PlacedError) and error.place:
        wrong = {str(error.place[0]): error.plain}
    return editor_page(
        request,
        work,
        "entry",
        error,
        form=Form() if isinstance(error, StaleError) else form,
        entry=entry,
        is_new=is_new,
        is_listed=is_listed,
        back=back,
        stamped=stamped,
        wrong=wrong,
    )
