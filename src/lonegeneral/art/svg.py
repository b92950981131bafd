"""Building SVG in which every value is escaped."""

from markupsafe import Markup, escape


def tag(name: str, *children: str, **attributes: object) -> Markup:
    """An element. `stroke_width` becomes stroke-width, `class_` class; None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{written}>{''.join(map(escape, children))}</{name}>")


def picture(width: float, height: float, label: str, *children: str, css: str = "") -> Markup:
    """A whole drawing. `label` is read aloud in its place; with none it is decoration."""
    return tag(
        "svg",
        *children,
        viewBox=f"0 0 {width:g} {height:g}",
        width=width,
        height=height,
        class_=css or None,
        role="img" if label else None,
        aria_label=label or None,
        aria_hidden=None if label else "true",
    )


def _value(value: object) -> object:
    if isinstance(value, float):
        return round(value, 2)
    return value if isinstance(value, int) else escape(value)
