"""What the macros in `tracks/macros.html` need, for any game that uses the order of play."""

from starlette.routing import Route

from lonegeneral.art.tracks import attempt_dice_svg, track_svg
from lonegeneral.engine.cards import JOKER
from lonegeneral.rules.tracks.attempt import is_turnover, read_outcome
from lonegeneral.story.tracks.activation import card_meaning
from lonegeneral.web.render import TEMPLATES

ROUTES: list[Route] = []

TEMPLATES.globals.update(
    JOKER=JOKER,
    attempt_dice_svg=attempt_dice_svg,
    track_svg=track_svg,
    card_meaning=card_meaning,
    is_turnover=is_turnover,
    read_outcome=read_outcome,
)
