"""Small line drawings for buttons, in the colour of the text around them."""

from functools import cache

from markupsafe import Markup

from lonegeneral.art.svg import picture, tag

_PATHS = {
    "home": "M3 11l9-8l9 8M5.5 9.5V20h5v-6h3v6h5V9.5",
    "redo": "M16 4l5 5-5 5M21 9H10a6 6 0 0 0 0 12h4",
    "undo": "M8 4L3 9l5 5M3 9h11a6 6 0 0 1 0 12h-4",
    "book": "M12 6q-4-3-9-2v14q5-1 9 2q4-3 9-2V4q-5-1-9 2v14",
    "menu": "M4 6h16M4 12h16M4 18h16",
    "close": "M6 6l12 12M18 6L6 18",
    "pen": "M4 20l1-5L16 4l4 4L9 19ZM14 6l4 4",
    "flag": "M5 21V3M5 4h14l-3 4l3 4H5",
    "flask": "M9 3h6M10 3v6L4 19q0 2 2 2h12q2 0 2-2L14 9V3M7 15h10",
    "shield": "M12 3l8 3v6q0 6-8 9q-8-3-8-9V6Z",
    "phone": "M8 2h8q2 0 2 2v16q0 2-2 2H8q-2 0-2-2V4q0-2 2-2M11 18h2",
    "box": "M3 4h18v5H3ZM5 9v11h14V9M10 13h4",
    "die": "M6 3h12q3 0 3 3v12q0 3-3 3H6q-3 0-3-3V6q0-3 3-3M8 8h.1M12 12h.1M16 16h.1",
    "lock": "M5 11h14v10H5ZM8 11V7a4 4 0 0 1 8 0v4",
    "camera": "M3 7h4l2-3h6l2 3h4v13H3ZM12 9.5a3.5 3.5 0 1 0 0 7a3.5 3.5 0 0 0 0-7",
    "picture": "M3 4h18v16H3ZM3 17l6-6l5 5l3-3l4 4M16 8.5h.1",
    "check": "M4 12l5 6L20 6",
    "plus": "M12 5v14M5 12h14",
}


@cache
def icon(name: str) -> Markup:
    line = {"stroke_width": 2, "stroke_linecap": "round", "stroke_linejoin": "round"}
    path = tag("path", d=_PATHS[name], fill="none", stroke="currentColor", **line)
    return picture(24, 24, "", path, css="icon")
