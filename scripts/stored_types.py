"""Every stored field, with its type and default, read from the dataclasses themselves.

Fields are named by their place in the JSON, so renaming a class changes nothing here.
"""

import dataclasses
import json
import types
import typing
from enum import Enum

from lonegeneral.codec import dump
from lonegeneral.engine.cards import Card
from lonegeneral.engine.commands import Do
from lonegeneral.engine.events import EVENT_TYPES
from lonegeneral.play.catalog import GAME_KINDS
from lonegeneral.play.shelves import SHELVES
from lonegeneral.saves.archive import ContentFile, PictureFile
from lonegeneral.saves.records import GameRecord, ShelfRecord


def stored_types():
    roots = {"export game": GameRecord, "export item": ShelfRecord, "export file": ContentFile}
    roots |= {"export picture": PictureFile, "command": Do}
    for name, kind in GAME_KINDS.items():
        roots |= {
            f"setup {name}": kind.rules().setup_type,
            f"state {name}": kind.rules().state_type,
        }
    roots |= {f"shelf {name}": kind for name, kind in SHELVES.items()}
    roots |= {f"event {tag}": kind for tag, kind in EVENT_TYPES.items()}
    return "".join(f"{line}\n" for line in lines_of(roots))


def lines_of(roots):
    """A dataclass is spelt out at the first place that holds it, and elsewhere named by that."""
    places, lines = {}, []
    waiting = sorted(roots.items())

    def shape(kind, place):
        origin, args = typing.get_origin(kind), typing.get_args(kind)
        if origin in (types.UnionType, typing.Union):
            return " | ".join(shape(arg, place) for arg in args)
        if origin is typing.Literal:
            return " | ".join(map(json.dumps, args))
        if origin:
            inner = ("..." if arg is ... else shape(arg, place) for arg in args)
            return f"{origin.__name__}[{', '.join(inner)}]"
        if isinstance(kind, type) and issubclass(kind, Enum):
            return " | ".join(json.dumps(member.value) for member in kind)
        if dataclasses.is_dataclass(kind) and kind is not Card:
            if kind not in places:
                places[kind] = place
                waiting.append((place, kind))
            return f"<{places[kind]}>"
        return "None" if kind is type(None) else kind.__name__

    for place, kind in waiting:
        if not dataclasses.is_dataclass(kind) or places.setdefault(kind, place) != place:
            lines.append(f"{place}: {shape(kind, place)}")
            continue
        hints, fields = typing.get_type_hints(kind), dataclasses.fields(kind)
        lines += [] if fields else [f"{place}: {{}}"]
        for field in fields:
            at = f"{place} > {field.name}"
            lines.append(f"{at}: {shape(hints[field.name], at)}{_default(field)}")
    return sorted(lines)


def _default(field):
    if field.default_factory is not dataclasses.MISSING:
        return f" = {json.dumps(dump(field.default_factory()))}"
    return "" if field.default is dataclasses.MISSING else f" = {json.dumps(dump(field.default))}"
