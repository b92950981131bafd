"""A grid of winning chances. Each cell shows its number, so its shade is only a second cue."""

from collections.abc import Sequence

from markupsafe import Markup

from lonegeneral.art.charts import WIDTH
from lonegeneral.art.svg import picture, tag
from lonegeneral.engine.text import shortened

_LABEL, _ROW, _NARROWEST = 150, 30, 24


def league_grid(title: str, names: Sequence[str], wins: Sequence[Sequence[float | None]]) -> Markup:
    """Row against column. The columns are the same armies, by number."""
    cell = max(_NARROWEST, min(60, (WIDTH - _LABEL) // len(names)))
    parts = []
    for row, name in enumerate(names):
        y, label = _ROW * (row + 1), shortened(name, 18)
        centre = _LABEL + cell * (row + 0.5)
        parts.append(tag("text", str(row + 1), x=centre, y=20, text_anchor="middle"))
        parts.append(tag("text", f"{row + 1} {label}", x=0, y=y + 19))
        for column, chance in enumerate(wins[row]):
            x = _LABEL + cell * column
            box = {"x": x + 1, "y": y + 1, "width": cell - 2, "height": _ROW - 2, "rx": 3}
            parts.append(tag("rect", fill="none", class_="axis", **box))
            if chance is None:
                continue
            ink, shade = f"ink-{int(chance < 0.5)}", min(0.5, abs(chance - 0.5) * 2)
            parts.append(tag("rect", fill="currentColor", fill_opacity=shade, class_=ink, **box))
            number = f"{chance * 100:.0f}"
            parts.append(tag("text", number, x=x + cell / 2, y=y + 19, text_anchor="middle"))
    return picture(_LABEL + cell * len(names), _ROW * (len(names) + 1), title, *parts, css="chart")
