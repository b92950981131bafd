"""One setting or scenario as a whole: its parts, its faults, and what can be done with it."""

from urllib.parse import quote, urlencode

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.engine.errors import LoneGeneralError
from lonegeneral.engine.text import fold
from lonegeneral.play import pool
from lonegeneral.play.editor import balance, files, pictures, sharing
from lonegeneral.play.editor.pool_scenario import POOL_SCENARIO
from lonegeneral.play.editor.setting import SETTING
from lonegeneral.play.editor.works import Work
from lonegeneral.web.editor import painting
from lonegeneral.web.editor.shared import address, editor_page, work_of
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.render import download, redirect
from lonegeneral.web.slow import worker_of


async def overview(request: Request) -> Response:
    form, work, error = await read_form(request), work_of(request), None
    if form.posted:
        try:
            return redirect(_do(request, work, form))
        except LoneGeneralError as refused:
            error, work = refused, work_of(request)
    has_comments = bool(work.finished_file and files.has_comments(work.finished_file))
    return editor_page(request, work, "overview", error, has_comments=has_comments, **_own(work))


def _do(request: Request, work: Work, form: Form) -> str:
    """Returns where to go next."""
    deed = form.one_of("do", "button called", ("check", "finish", "discard", "delete"))
    if deed == "check":
        job = worker_of(request).start(
            f"Balance: {work.title}", address(work), balance.check_of(work)
        )
        return f"/lab/jobs/{job.id}"
    form.check_stamp(work.root.table, work.outline.noun)
    {"finish": work.save, "discard": work.discard_changes, "delete": work.delete}[deed]()
    return "/editor" if deed == "delete" else address(work)


def _own(work: Work) -> dict[str, object]:
    """What differs by kind: the picture, the way to play, and the way to what goes with it."""
    root, store = work.root, work.store
    if work.outline is SETTING:
        related = [
            (scenario.title, _scenario_address(work, name))
            for name, scenario in pool.scenarios(store).items()
            if fold(scenario.setting) == fold(work.name)
        ]
        has_figures = root.children("figure")
        play = ("Make a scenario", f"/editor/pool-scenarios?{urlencode({'setting': work.name})}")
        return {"play": play if has_figures else None, "related": ("Its scenarios", related)}
    if work.outline is POOL_SCENARIO:
        related = [
            (setting.title, f"/editor/settings/{quote(name, safe='')}")
            for name, setting in pool.settings(store).items()
            if fold(name) == fold(str(root["setting"])) and files.found(store, SETTING.topic, name)
        ]
        play = ("Play it", f"/new/pool/scenarios/{quote(work.name, safe='')}")
        return {"sketch": pictures.sketch(root), "play": play, "related": ("Its setting", related)}
    play = ("Play it", f"/new/tanks?{urlencode({'scenario': work.name})}")
    return {"map": painting.map_svg(root), "play": play, "related": ("", [])}


def _scenario_address(work: Work, name: str) -> str:
    is_theirs = files.found(work.store, POOL_SCENARIO.topic, name)
    return ("/editor/pool-scenarios/" if is_theirs else "/new/pool/scenarios/") + quote(
        name, safe=""
    )


async def share(request: Request) -> Response:
    work = work_of(request)
    return download(sharing.shared_file(work).decode(), f"{work.title}.json", "application/json")
