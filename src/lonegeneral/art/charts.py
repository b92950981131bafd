"""Charts, sized to be read on a phone. Series differ by pattern as well as by colour."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from lonegeneral.art.svg import picture, tag
from lonegeneral.engine.text import shortened

WIDTH = 400
_LEFT, _RIGHT, _PLOT = 46, 14, 150
_DASHES = (None, "7 4", "2 4", "10 3 2 3")
Format = Callable[[float], str]
Series = Mapping[str, Sequence[float]]


def plain(value: float) -> str:
    return f"{value:,.4g}" if abs(value) < 1000 else f"{value:,.0f}"


@dataclass(frozen=True)
class Bar:
    """One row of a bar chart. `span` draws an interval; `ink` is 0 to 3 (0 and 1 are the sides)."""

    label: str
    value: float
    text: str
    span: tuple[float, float] | None = None
    ink: int = 0


def bar_chart(title: str, bars: Sequence[Bar], top: float | None = None) -> Markup:
    """Horizontal bars from 0 to `top`, each under its own label and value."""
    top = top or max((max((bar.value, *(bar.span or ()))) for bar in bars), default=0) or 1
    scale, parts = (WIDTH - 4) / top, []
    for row, bar in enumerate(bars):
        y = row * 40
        parts += [
            tag("text", shortened(bar.label, 54 - len(bar.text)), x=2, y=y + 14),
            tag("text", bar.text, x=WIDTH - 2, y=y + 14, text_anchor="end", font_weight=700),
            tag("rect", x=2, y=y + 20, width=WIDTH - 4, height=13, fill="none", class_="axis"),
            _block(2, y + 20, max(0, bar.value) * scale, 13, bar.ink),
        ]
        if bar.span:
            low, high = (2 + end * scale for end in bar.span)
            whisker = f"M{low:.1f} {y + 17}v19m0-9.5H{high:.1f}m0-9.5v19"
            parts.append(tag("path", d=whisker, fill="none", stroke_width=1.5, class_="range"))
    return picture(WIDTH, max(1, len(bars)) * 40, title, *parts, css="chart")


def column_chart(title: str, labels: Sequence[str], series: Series, show: Format = plain) -> Markup:
    """Columns side by side, for spreads. The second series is hollow."""
    parts, height, y_of = _frame(labels, series, show, None, columns=True)
    slot = (WIDTH - _LEFT - _RIGHT) / max(1, len(labels))
    width = slot * 0.84 / max(1, len(series))
    for ink, values in enumerate(series.values()):
        for at, value in enumerate(values):
            x = _LEFT + slot * (at + 0.08) + width * ink
            parts.append(_block(x, y_of(value), width, y_of(0) - y_of(value), ink, ink % 2 == 1))
    return picture(WIDTH, height, title, *parts, css="chart")


def line_chart(
    title: str,
    labels: Sequence[str],
    series: Series,
    show: Format = plain,
    top: float | None = None,
) -> Markup:
    """Lines from 0 to `top`, with one point for each label."""
    parts, height, y_of = _frame(labels, series, show, top, columns=False)
    for ink, values in enumerate(series.values()):
        points = [(_x(at, len(labels)), y_of(value)) for at, value in enumerate(values)]
        parts.append(_line(points, ink))
        if len(points) <= 12:
            dots = [tag("circle", cx=x, cy=y, r=3.5, fill="currentColor") for x, y in points]
            parts.append(tag("g", *dots, class_=f"ink-{ink % 4}"))
    return picture(WIDTH, height, title, *parts, css="chart")


def _frame(
    labels: Sequence[str], series: Series, show: Format, top: float | None, columns: bool
) -> tuple[list[Markup], int, Callable[[float], float]]:
    """The grid, its labels and the legend; the chart's height; and a value's height in it."""
    highest = top or _round_up(max((v for values in series.values() for v in values), default=0))

    def y_of(value: float) -> float:
        return 10 + _PLOT * (1 - value / highest)

    parts = []
    for value in (0, highest / 2, highest):
        parts += [
            tag("path", d=f"M{_LEFT} {y_of(value):.1f}H{WIDTH - _RIGHT}", class_="axis"),
            tag("text", show(value), x=_LEFT - 5, y=y_of(value) + 4, text_anchor="end"),
        ]
    room = (WIDTH - _LEFT) // (8 * max(map(len, labels), default=1) + 14)
    for at in range(0, len(labels), max(1, math.ceil(len(labels) / max(1, room)))):
        parts.append(tag("text", labels[at], x=_x(at, len(labels)), y=178, text_anchor="middle"))
    legend = list(series) if len(series) > 1 else []
    for ink, name in enumerate(legend):
        y = 198 + 19 * ink
        key = _line([(_LEFT, y), (_LEFT + 26, y)], ink)
        parts.append(_block(_LEFT, y - 6, 26, 12, ink, ink % 2 == 1) if columns else key)
        parts.append(tag("text", shortened(name, 44), x=_LEFT + 34, y=y + 4))
    return parts, 188 + 19 * len(legend) + 3, y_of


def _x(at: int, count: int) -> float:
    return _LEFT + (WIDTH - _LEFT - _RIGHT) * (at + 0.5) / count


def _block(x: float, y: float, wide: float, high: float, ink: int, hollow: bool = False) -> Markup:
    look = {"fill_opacity": 0.25, "stroke": "currentColor"} if hollow else {}
    size = {"x": x, "y": y, "width": wide, "height": high}
    return tag("rect", fill="currentColor", class_=f"ink-{ink % 4}", **size, **look)


def _line(points: Sequence[tuple[float, float]], ink: int) -> Markup:
    return tag(
        "polyline",
        points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points),
        fill="none",
        stroke="currentColor",
        stroke_width=2.5,
        stroke_linejoin="round",
        stroke_dasharray=_DASHES[ink % 4],
        class_=f"ink-{ink % 4}",
    )


def _round_up(value: float) -> float:
    if value <= 0:
        return 1
    unit: float = 10.0 ** math.floor(math.log10(value))
    return next(unit * step for step in (1, 2, 4, 6, 8, 10, 20) if unit * step >= value)
