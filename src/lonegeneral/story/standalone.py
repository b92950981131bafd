"""A drawing as an SVG file that leans on no page, for a canvas or a rasteriser to turn into a PNG.

What the style sheets give a drawing by its classes is written into it as plain attributes, in the
light theme's colours, because a rasteriser knows no CSS variables.
"""

import re
from functools import cache

from lonegeneral.engine.text import printable
from lonegeneral.story.html import STYLES

WIDEST = 1200
"""In pixels: twice a blog's usual column, so that it stays sharp on a phone."""
_MOST_ZOOM = 4
_MARGIN = 0.02
_FONTS = "Roboto, 'Segoe UI', 'Helvetica Neue', Arial, 'Liberation Sans', sans-serif"
_CLASSES = {
    "chart": 'fill="{ink}" font-size="13"',
    "axis": 'stroke="{line}"',
    "range": 'stroke="{ink}"',
    "ink-0": 'color="{blue}"',
    "ink-1": 'color="{rust}"',
    "ink-2": 'color="{good}"',
    "ink-3": 'color="{warn}"',
}
# Players' text is escaped, so it holds no quotation mark and matches none of these.
_CLASS = re.compile(r' class="([^"]*)"')
_FONT = re.compile(r' font-family="[^"]*sans-serif"')
_SIZE = re.compile(r' (?:width|height|xmlns)="[^"]*"')
_BOX = re.compile(r'viewBox="\S+ \S+ (\S+) (\S+)"')


def standalone(svg: str) -> str:
    """The drawing on white with a margin, at the size in pixels that its file should have."""
    colours = _colours()
    text = _CLASS.sub(
        lambda found: "".join(
            f" {_CLASSES[name].format_map(colours)}"
            for name in found[1].split()
            if name in _CLASSES
        ),
        _FONT.sub("", printable(str(svg))),
    )
    opening, _, rest = text.partition(">")
    width, height = map(float, _BOX.findall(opening)[0])
    margin = _MARGIN * width
    whole_width, whole_height = width + 2 * margin, height + 2 * margin
    zoom = min(_MOST_ZOOM, WIDEST / whole_width)
    place = f'x="{margin:g}" y="{margin:g}" width="{width:g}" height="{height:g}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {whole_width:g} {whole_height:g}" '
        f'width="{round(whole_width * zoom)}" height="{round(whole_height * zoom)}" '
        f'color="{colours["ink"]}" font-family="{_FONTS}">'
        f'<rect x="-9" y="-9" width="{whole_width + 18:g}" height="{whole_height + 18:g}" '
        f'fill="#fff"/>{_SIZE.sub("", opening)} {place} overflow="visible">{rest}</svg>'
    )


@cache
def _colours() -> dict[str, str]:
    """The plain theme's, which come first in the style sheet."""
    theme = (STYLES / "theme.css").read_text("utf-8")
    return dict(reversed(re.findall(r"--([\w-]+): var\(--light, (#\w+)\)", theme)))
