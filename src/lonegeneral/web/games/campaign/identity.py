"""The part of the new-campaign form that says who the army is: its kind, names and colours."""

from dataclasses import replace

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from lonegeneral.armies.kinds import EXAMPLES, KINDS
from lonegeneral.armies.model import Army
from lonegeneral.art.soldiers import emblem, portrait, silhouette_of
from lonegeneral.content.factions import faction_of
from lonegeneral.engine.errors import LoneGeneralError
from lonegeneral.play import identity
from lonegeneral.play.campaign_views import Campaign
from lonegeneral.saves.store import Store
from lonegeneral.web.army_picker import picked_army
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.render import store_of

USUAL_ARMY = "vigil-750"
_PARADED = 4


def chosen(form: Form) -> identity.Identity:
    names = identity.names_in(form.text("names"), "your names")
    return replace(_without_names(form), names=names)


def _without_names(form: Form) -> identity.Identity:
    colours = (form.text("colour"), form.text("accent")) if form.text("own-colours") else ()
    return identity.read_identity(form.text("kind") or None, (), colours)


def fields(session: Campaign) -> dict[str, str]:
    """As this campaign was set up."""
    army, ours = session.setup.army, session.setup.ours
    found = {"kind": army.kind or "", "names": "\n".join(ours.own_names)}
    usual = faction_of(army, session.store.content).look
    if (usual.colour, usual.accent) != (ours.look.colour, ours.look.accent):
        found |= {"own-colours": "1", "colour": ours.look.colour, "accent": ours.look.accent}
    return found


def shown(store: Store, form: Form) -> dict[str, object]:
    """For `campaign/identity.html`."""
    looks = {kind: faction_of(Army("", (), kind=kind)).look for kind in KINDS}
    kinds = [(kind, EXAMPLES[kind], portrait(looks[kind], "fighter", size=36)) for kind in KINDS]
    return {"kinds": kinds, "look": _look(store, form)}


async def look(request: Request) -> Response:
    """What the form's script shows as the army, its kind or its colours are changed."""
    return JSONResponse(_look(store_of(request), await read_form(request)))


def _look(store: Store, form: Form) -> dict[str, str]:
    """What cannot be read is passed over here, and refused when the form is sent."""
    filled = replace(form, values={"army": [USUAL_ARMY], **form.values})
    try:
        army, own = picked_army(store, filled, "army", unknown=False).army, _without_names(form)
    except LoneGeneralError:
        blank = {"parade": "", "colour": "#6f8496", "accent": "#ead9ae"}
        return blank | {
            "guess": "Let the list decide",
            "why": "A guess is made once it can be read.",
        }
    usual = faction_of(army, store.content)
    why = "As you told the barracks." if army.kind else f"Like all of {usual.name}."
    faction = faction_of(replace(army, kind=own.kind or army.kind), store.content)
    drawn = identity.style_of(faction, army, own).look
    shapes = list(dict.fromkeys(map(silhouette_of, army.units)))[:_PARADED]
    return {
        "guess": usual.kind.capitalize(),
        "why": identity.guess_note(army, store.content) or why,
        "parade": "".join([emblem(drawn), *(portrait(drawn, shape) for shape in shapes)]),
        "colour": drawn.colour,
        "accent": drawn.accent,
    }
