"""Playing cards."""

from markupsafe import Markup

from lonegeneral.art.svg import picture, tag
from lonegeneral.engine.cards import SUITS, Card

RED, BLACK, PAPER, GILT = "#c0202b", "#1a1a20", "#fffdf6", "#b98a26"
# Each suit fills a square from -10 to 10.
_SUITS = {
    "H": "M0 9.5C-4 4.5-9.5 1-9.5-4A5 5 0 0 1 0-5.5A5 5 0 0 1 9.5-4C9.5 1 4 4.5 0 9.5Z",
    "D": "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
    "S": "M0-10C4-5 9-2.5 9 2A4.3 4.3 0 0 1 1 4Q1.5 8 4 10H-4Q-1.5 8-1 4"
    "A4.3 4.3 0 0 1-9 2C-9-2.5-4-5 0-10Z",
    "C": "M-2.7-1.7A4.6 4.6 0 1 1 2.7-1.7A4.6 4.6 0 1 1 1 4Q1.5 8 4 10H-4"
    "Q-1.5 8-1 4A4.6 4.6 0 1 1-2.7-1.7Z",
}
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIX = (*_CORNERS, (-1, 0), (1, 0))
_EIGHT = (*_CORNERS, *((x, y / 3) for x, y in _CORNERS))
_PIPS: dict[int, tuple[tuple[float, float], ...]] = {
    2: ((0, -1), (0, 1)),
    3: ((0, -1), (0, 0), (0, 1)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: _SIX,
    7: (*_SIX, (0, -0.5)),
    8: (*_SIX, (0, -0.5), (0, 0.5)),
    9: (*_EIGHT, (0, 0)),
    10: (*_EIGHT, (0, -2 / 3), (0, 2 / 3)),
}
_CROWN = "M29 66L25 42L39 53L50 35L61 53L75 42L71 66Z"
_JESTER = "M30 84Q32 62 17 60Q36 48 44 68Q42 48 50 38Q58 48 56 68Q64 48 83 60Q68 62 70 84Z"


def suit_svg(suit: str) -> Markup:
    """A suit's sign, in the colour of the text around it."""
    return picture(24, 24, SUITS[suit], _pip(suit, 12, 12, 1.05, "currentColor"), css="suit")


def card_svg(card: Card | None) -> Markup:
    """A card's face or, for None, its back."""
    blank = tag("rect", x=1, y=1, width=98, height=138, rx=9, fill=PAPER, stroke="#8d8776")
    if card is None:
        return picture(100, 140, "face-down card", blank, *_back(), css="playing-card")
    face = _joker() if card.is_joker else _face(card)
    return picture(100, 140, card.name, blank, *face, css="playing-card")


def _pip(suit: str, x: float, y: float, scale: float, colour: str) -> Markup:
    return tag(
        "path",
        d=_SUITS[suit],
        transform=f"translate({x:g} {y:g}) scale({scale:g})",
        fill=colour,
    )


def _text(text: str, x: int, y: int, size: int, colour: str) -> Markup:
    font = {"font_family": "Georgia, serif", "font_weight": 700, "font_size": size}
    return tag("text", text, x=x, y=y, fill=colour, text_anchor="middle", **font)


def _face(card: Card) -> list[Markup]:
    colour = RED if card.is_red else BLACK
    index = _text(card.rank, 17, 24, 22, colour)
    parts = [index, tag("g", index, transform="rotate(180 50 70)")]
    if card.is_face:
        crown = tag("path", d=_CROWN, fill=GILT, stroke=colour, stroke_linejoin="round")
        return [*parts, crown, _pip(card.suit, 50, 90, 1.8, colour)]
    if card.value == 1:
        return [*parts, _pip(card.suit, 50, 70, 2.8, colour)]
    pips = _PIPS[card.value]
    return parts + [_pip(card.suit, 50 + 19 * x, 70 + 32 * y, 0.88, colour) for x, y in pips]


def _joker() -> list[Markup]:
    bells = [tag("circle", cx=x, cy=y, r=5, fill=GILT) for x, y in ((16, 62), (50, 36), (84, 62))]
    band = tag("rect", x=27, y=82, width=46, height=8, rx=4, fill=GILT)
    return [
        tag("path", d=_JESTER, fill="#5b2d8c"),
        *bells,
        band,
        _text("JOKER", 50, 116, 19, BLACK),
    ]


def _back() -> list[Markup]:
    diamonds = "".join(
        f"M{x} {y - 10}l8 10l-8 10l-8-10Z" for x in range(18, 83, 16) for y in range(20, 121, 20)
    )
    return [
        tag("rect", x=6, y=6, width=88, height=128, rx=5, fill="#23365e"),
        tag("path", d=diamonds, fill="none", stroke=GILT, stroke_width=0.7),
        tag("circle", cx=50, cy=70, r=20, fill="#23365e", stroke=GILT, stroke_width=2),
        tag("path", d="M50 55l4 11h11l-9 7l3 11l-9-7l-9 7l3-11l-9-7h11Z", fill=GILT),
    ]
