"""How often each face of a die came up, against the band in which a fair die stays."""

from markupsafe import Markup

from lonegeneral.art.charts import WIDTH
from lonegeneral.art.svg import picture, tag
from lonegeneral.lab.fairness import Fairness

_TOP, _FLOOR = 22, 150


def faces_chart(title: str, found: Fairness) -> Markup:
    """A column for each face, under its count. One outside the band is marked with a "!"."""
    scale = (_FLOOR - _TOP) / max(1, found.high, *found.counts)
    slot = WIDTH / len(found.counts)

    def block(x: float, width: float, low: int, high: int, **look: object) -> Markup:
        size = {"x": x, "y": _FLOOR - high * scale, "width": width, "height": (high - low) * scale}
        return tag("rect", fill="currentColor", **size, **look)

    parts = [block(0, WIDTH, found.low, found.high, class_="ink-2", fill_opacity=0.2)]
    for face, count in enumerate(found.counts, 1):
        x, unusual = slot * (face - 0.5), face in found.unusual_faces
        parts += [
            block(x - slot / 4, slot / 2, 0, count, class_="ink-1" if unusual else "ink-0"),
            tag("text", f"{count:,}{'!' * unusual}", x=x, y=14, text_anchor="middle"),
            tag("text", f"{face}s", x=x, y=_FLOOR + 18, text_anchor="middle", font_weight=700),
        ]
    mean = f"M0 {_FLOOR - found.expected * scale:.1f}H{WIDTH}"
    parts += [
        tag("path", d=mean, class_="range", stroke_dasharray="6 4"),
        tag("path", d=f"M0 {_FLOOR}H{WIDTH}", class_="axis"),
    ]
    return picture(WIDTH, _FLOOR + 24, title, *parts, css="chart")
