"""A battle with miniatures: its play screen, and its sheets to print."""

from itertools import product

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.art.tanks import tables, vehicles
from lonegeneral.engine.cards import JOKER
from lonegeneral.engine.errors import NotFoundError
from lonegeneral.play import tanks
from lonegeneral.rules.tanks.battlefield import LEADER_RANGE, Battlefield
from lonegeneral.rules.tanks.orders import stakes
from lonegeneral.rules.tanks.resolution import outcome
from lonegeneral.rules.tanks.rules import phase
from lonegeneral.rules.tanks.shots import RANGE_BANDS, Shot
from lonegeneral.rules.tanks.table.corrections import facts_of
from lonegeneral.rules.tanks.table.questions import ARMOURS, shots_at_target
from lonegeneral.story.tanks import tabletop, words
from lonegeneral.story.tanks.afterwards import afterwards
from lonegeneral.story.tracks import activation
from lonegeneral.web.playing import game_page, session_of

SHEETS = {"map": "Measured map", "cards": "Tank cards", "reference": "Reference"}
RESULTS = {
    "none": "–",
    "rattled": "Rattle",
    "tracks": "Tracks",
    "gun": "Gun",
    "knocked_out": "Kill",
    "exploded": "Boom",
}
FACTS = (
    {"undamaged": "Undamaged", "tracks": "Track damage", "gun": "Gun damage"},
    {"steady": "Steady", "rattled": "Rattled"},
    {"unexposed": "Not exposed", "exposed": "Exposed"},
    {"mobile": "Mobile", "crippled": "Crippled"},
    {"smoke-ready": "Has smoke", "smoke-laid": "Smoke laid", "smoke-spent": "Smoke gone"},
    {"unmarked": "Yet to go", "marked": "Has had its go"},
    {"active": "In play", "wrecked": "Knocked out", "abandoned": "Abandoned"},
    {"reserve": "In reserve", "escaped": "Escaped"},
)
"""The rows of a tank's correction sheet."""


def _shared(battlefield: Battlefield) -> dict[str, object]:
    return {
        "battlefield": battlefield,
        "scale": battlefield.scale,
        "words": words,
        "vehicles": vehicles,
        "tabletop": tabletop,
        "bands": RANGE_BANDS,
        "printed": SHEETS,
    }


def screen(session: tanks.Game) -> dict[str, object]:
    battlefield, state, recap = Battlefield(session.setup), session.state, tanks.recap(session)
    due = phase(state)
    return {
        **_shared(battlefield),
        "template": "tanks/table.html",
        "activation": activation,
        "stakes": stakes,
        "joker": JOKER,
        "in_menu": ("pass",),
        "due": due,
        "recap": recap,
        "news": [beat.text for beat in recap.latest if beat.kind == "news"],
        "leader_range": battlefield.scale.of(LEADER_RANGE),
        "armours": ARMOURS,
        "shots": shots_at_target(battlefield, state) if due == "sighting" else {},
        "results": _results(battlefield.pending_shot(state)) if due == "shot" else {},
        "result_words": RESULTS,
        "fact_rows": FACTS,
        "facts_of": facts_of,
        "afterwards": afterwards(battlefield, session.events()) if due == "over" else [],
    }


def _results(shot: Shot) -> dict[tuple[int, int], str]:
    """What each pair of real dice would do, so that one tap enters both."""
    outcomes = {(a, b): outcome(shot, a, b) for a, b in product(range(1, 7), repeat=2)}
    return {dice: damage or effect for dice, (effect, damage) in outcomes.items()}


async def sheet(request: Request) -> Response:
    session, name = session_of(request, "tanks"), request.path_params["sheet"]
    if not session.state.table or name not in SHEETS:
        raise NotFoundError("This battle has no such sheet to print.")
    context = {**_shared(Battlefield(session.setup)), "sheet": name, "arcs_svg": tables.arcs_svg}
    return game_page(request, session, "tanks/printed.html", None, **context)


ROUTES = [Route("/games/{game}/tank-sheets/{sheet}", sheet)]
