"""Command tracks and activation dice. Lines and words take the colour of the text around them."""

from functools import cache

from markupsafe import Markup

from lonegeneral.art.cards import BLACK, PAPER, RED, suit_svg
from lonegeneral.art.dice import die_svg
from lonegeneral.art.svg import picture, tag
from lonegeneral.engine.cards import SUITS
from lonegeneral.engine.text import listing
from lonegeneral.rules.tracks.attempt import MOST_DICE, Attempt

D6_COLOURS = ("white", "orange", "green")
"""The unpaired d6, then each pair. A pair also shares a frame, solid or dashed."""
_WIDTH, _HEIGHT = 268, 72


@cache
def track_svg(suits: tuple[str, ...], lit: str = "") -> Markup:
    """Four boxes. The box of the suit `lit` has a heavy frame."""
    parts = []
    for box in range(len(SUITS)):
        x, suit = 2 + 30 * box, "".join(suits[box : box + 1])
        look: dict[str, object] = {"fill": "none", "stroke_dasharray": "3 2", "opacity": 0.6}
        if suit:
            look = {"fill": PAPER, "stroke_width": 4 if suit == lit else 1}
        parts.append(
            tag("rect", x=x, y=2, width=26, height=26, rx=4, stroke="currentColor", **look)
        )
        if suit:
            colour = RED if suit in "HD" else BLACK
            place = f"translate({x + 3} 5) scale(0.84)"
            parts.append(tag("g", _nested(suit_svg(suit)), transform=place, color=colour))
    label = "command track: " + (listing(SUITS[suit] for suit in suits) or "blank")
    return picture(120, 30, label, *parts, css="track")


def attempt_dice_svg(attempt: Attempt) -> Markup:
    """The dice of an attempt, each d6 above what it earned. Empty if only its outcome is known."""
    d6s, d10s = attempt.faces[:MOST_DICE], attempt.faces[MOST_DICE:]
    if not d6s:
        return Markup()
    parts, said = [], []
    for at, (face, verdict) in enumerate(zip(d6s, attempt.verdicts, strict=True)):
        colour, paired = D6_COLOURS[at], bool(d10s and at)
        x = (4, 66, 172)[at] if d10s else 4 + 66 * at
        parts.append(
            _at(x + (3 if paired else 4), die_svg(face, 6, colour, verdict == "discarded"))
        )
        parts.append(_verdict(verdict, x + (46 if paired else 24)))
        if paired:
            parts += [_frame(x, at), _at(x + 49, die_svg(d10s[at - 1], 10, colour))]
        pair = f" with a d10 of {d10s[at - 1]}" if paired else ""
        said.append(f"{face}{pair}: {verdict}")
    return picture(_WIDTH, _HEIGHT, "; ".join(said), *parts, css="attempt-dice")


def _frame(x: int, pair: int) -> Markup:
    dashes = "5 3" if pair == 2 else None
    look = {"fill": "none", "stroke": "currentColor", "stroke_dasharray": dashes}
    return tag("rect", x=x - 2, y=2, width=96, height=50, rx=11, opacity=0.7, **look)


def _verdict(verdict: str, x: int) -> Markup:
    sign = {"action": "✓ ", "failure": "✗ "}.get(verdict, "")
    font = {"font_size": 12, "font_family": "sans-serif", "font_weight": 700 if sign else None}
    look = {"fill": "currentColor", "text_anchor": "middle", "class_": verdict}
    return tag("text", sign + verdict, x=x + 2, y=67, **look, **font)


def _at(x: int, drawing: Markup) -> Markup:
    return tag("g", _nested(drawing), transform=f"translate({x} 7)")


def _nested(drawing: Markup) -> Markup:
    """A drawing's shapes alone, so that a page's sizes for it do not apply inside another."""
    return drawing[drawing.index(">") + 1 : drawing.rindex("<")]
