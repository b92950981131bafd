"""Dataclasses to and from plain JSON and TOML values, with errors that name the key."""

import dataclasses
import math
import types
import typing
from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache
from typing import Any, TypeVar

import cattrs
from cattrs.errors import ClassValidationError, ForbiddenExtraKeysError, IterableValidationError

from lonegeneral.engine.cards import Card, parse_card
from lonegeneral.engine.checks import Place, PlacedError
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.events import EVENT_TYPES, Event
from lonegeneral.engine.text import listing, printable, quote, suggest

T = TypeVar("T")
_WANTED = {
    int: "a whole number",
    float: "a number",
    str: "text in quotes",
    bool: "true or false",
    type(None): "nothing",
}
_UNFIT = (ExceptionGroup, ValueError, TypeError, LookupError, AttributeError)
_converter = cattrs.Converter(
    forbid_extra_keys=True, unstruct_collection_overrides={tuple: list, frozenset: sorted}
)


def dump(value: object) -> Any:
    """A dataclass as plain values that JSON can hold."""
    return _converter.unstructure(value)


def load(data: object, kind: type[T], source: str) -> T:
    """Plain values as `kind`. An InputError from a `__post_init__` gains its place too."""
    try:
        return _converter.structure(data, kind)
    except RecursionError:
        raise InputError(f"{source}: it is nested too deeply.") from None
    except _UNFIT as error:
        problems = list(dict.fromkeys(_located(*found) for found in _problems(error, ())))
        raise InputError(f"{source}: " + "\n".join(problems[:5])) from None


def faults(data: object, kind: type) -> list[PlacedError]:
    """Why `load` would refuse these values, each reason with its whole place."""
    try:
        _converter.structure(data, kind)
    except _UNFIT as error:
        return [
            PlacedError(str(fault), *place, *fault.place, plain=fault.plain)
            for place, fault in _problems(error, ())
        ]
    return []


def dump_event(event: Event) -> dict[str, Any]:
    return {"event": event.tag, **dump(event)}


def load_event(data: object, source: str) -> Event:
    if not isinstance(data, dict) or str(data.get("event")) not in EVENT_TYPES:
        raise InputError(f"{source}: {quote(str(data))} is not an event that this version knows.")
    fields = {key: value for key, value in data.items() if key != "event"}
    return load(fields, EVENT_TYPES[data["event"]], source)


def _problems(error: BaseException, place: Place) -> Iterator[tuple[Place, PlacedError]]:
    if isinstance(error, IterableValidationError):
        items, rest = error.group_exceptions()
        for inner, item in items:
            yield from _problems(inner, (*place, item.index))
        for inner in rest:
            yield from _problems(inner, place)
    elif isinstance(error, ClassValidationError):
        named, rest = error.group_exceptions()
        for inner in rest:
            yield from _problems(inner, place)
        for inner, note in named:
            if isinstance(inner, KeyError):
                missing = f"the key {quote(note.name)} is missing."
                yield place, PlacedError(missing, note.name, plain="This is not filled in yet.")
            else:
                yield from _problems(inner, (*place, note.name))
    elif isinstance(error, ForbiddenExtraKeysError):
        known = [field.name for field in dataclasses.fields(error.cl) if field.init]
        for key in sorted(error.extra_fields):
            yield place, PlacedError(f"there is no key {quote(key)}. {suggest(key, known)}")
    elif isinstance(error, InputError):
        yield place, error if isinstance(error, PlacedError) else PlacedError(str(error))
    else:
        yield place, PlacedError("this has the wrong shape.")


def _located(place: Place, error: Exception) -> str:
    steps = (f" {step + 1}" if isinstance(step, int) else f" > {step}" for step in place)
    path = printable("".join(steps)).removeprefix(" > ")
    return f"at {path}: {error}" if path else str(error)


def _refuse(value: object, wanted: str) -> InputError:
    shapes: dict[type, str] = {dict: "a table", list: "a list", type(None): "null"}
    shown = shapes.get(type(value)) or quote(str(value))
    return InputError(f"expected {wanted}, not {shown}.")


def _scalar(*kinds: type) -> Callable[[Any, Any], Any]:
    """A hook that converts nothing: "3" is no number, and "no" is not true."""

    def hook(value: Any, wanted: Any) -> Any:
        if wanted not in kinds and _is_enum(wanted):  # a StrEnum is dispatched as a str
            return _one_of(value, wanted)
        kind = type(value)
        if kind is int and int not in kinds and float in kinds and abs(value) < 2**63:
            return float(value)
        if kind not in kinds or (kind is float and not math.isfinite(value)):
            raise _refuse(value, listing((_WANTED[kind] for kind in kinds), "or"))
        if kind is int and abs(value) >= 2**63:
            raise InputError("this number is too large.")
        return printable(value) if kind is str and not value.isprintable() else value

    return hook


def _one_of(value: Any, kind: Any) -> Any:
    known = {m.value: m for m in kind} if _is_enum(kind) else {a: a for a in typing.get_args(kind)}
    if isinstance(value, str | int) and value in known:
        return known[value]
    raise InputError(f"{quote(str(value))} is not allowed. {suggest(str(value), map(str, known))}")


def _shaped(inner: Callable[[Any, Any], Any], wanted: str, *shapes: type) -> Callable[..., Any]:
    def hook(value: Any, kind: Any) -> Any:
        if not isinstance(value, shapes):
            raise _refuse(value, wanted)
        return inner(value, kind)

    return hook


def _is_enum(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Enum)


def _is_literal(kind: Any) -> bool:
    return typing.get_origin(kind) is typing.Literal


def _is_scalar_union(kind: Any) -> bool:
    union = typing.get_origin(kind) in (types.UnionType, typing.Union)
    return union and all(arg in _WANTED for arg in typing.get_args(kind))


def _is_open_tuple(kind: Any) -> bool:
    return typing.get_origin(kind) is tuple and typing.get_args(kind)[-1] is ...


def _tuple_hook(kind: Any) -> Callable[..., Any]:
    # cattrs would read a lone string as a list of its letters.
    as_list: Any = types.GenericAlias(list, typing.get_args(kind)[0])
    list_hook = cache(lambda: _converter.get_structure_hook(as_list))  # late: types can nest

    def hook(value: Any, _: Any) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple):
            raise _refuse(value, "a list")
        return tuple(list_hook()(value, as_list)) if value else ()

    return hook


def _class_hook(kind: Any) -> Callable[..., Any]:
    return _shaped(_converter.gen_structure_attrs_fromdict(kind), "a table of keys", dict)


for _kind in (int, float, str, bool):
    _converter.register_structure_hook(_kind, _scalar(_kind))
_converter.register_structure_hook_factory(_is_scalar_union, lambda k: _scalar(*typing.get_args(k)))
_converter.register_structure_hook_factory(_is_open_tuple, _tuple_hook)
_converter.register_structure_hook_factory(dataclasses.is_dataclass, _class_hook)
_converter.register_structure_hook_func(_is_literal, _one_of)
_converter.register_structure_hook_func(_is_enum, _one_of)
_converter.register_structure_hook(Enum, _one_of)
_converter.register_structure_hook(Card, _shaped(lambda v, _: parse_card(v), "a card", str))
_converter.register_unstructure_hook(Card, str)
