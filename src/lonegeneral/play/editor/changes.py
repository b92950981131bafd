"""Changing a file's tables: filling in an entry, and adding, moving and removing one."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from typing import Any

from lonegeneral.engine.checks import PlacedError, within
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_text, fold, numbered, quote, ungrouped
from lonegeneral.play.editor.outline import LISTS, Entry, Field, Option, Part, Tables

Answers = Mapping[str, Sequence[str]]
"""What a form sent, by key."""
_TYPES: dict[str, tuple[type, ...]] = {"number": (int,), "flag": (bool,), "choice": (str, int)}


def is_editable(part: Part, table: object) -> bool:
    """Whether a form could show all that is wrong with it: no unknown key, no text for a number."""
    if not isinstance(table, dict) or set(table) - {f.name for f in dataclasses.fields(part.kind)}:
        return False
    for field in (field for field in part.fields if field.key in table):
        value = table[field.key]
        if field.control in LISTS:
            if not isinstance(value, list) or any(type(each) is not str for each in value):
                return False
        elif type(value) not in _TYPES.get(field.control, (str,)):
            return False
    for inner in part.parts:
        tables = table.get(inner.key, []) if inner.noun else [table.get(inner.key, {})]
        if not isinstance(tables, list) or inner.exactly not in (None, len(tables)):
            return False
        if not all(is_editable(inner, each) for each in tables):
            return False
    return True


def value_of(entry: Entry, field: Field) -> Any:
    value = entry[field.key]
    if field.mutual:
        theirs = (other.name for other in field.refers(entry) if entry.name in other[field.key])
        return list(dict.fromkeys([*value, *theirs]))
    return value


def options_of(entry: Entry, field: Field) -> list[Option]:
    """What a field offers. What it holds is always among them, even if that names nothing."""
    options = dict(field.options(entry)) | {e.name: e.name for e in field.refers(entry)}
    held = value_of(entry, field)
    for value in held if isinstance(held, list) else [held]:
        if value not in options and value not in ("", None):
            is_alike = any(fold(str(value)) == fold(str(known)) for known in options)
            options[value] = str(value) if is_alike else f"{value} (not available)"
    return list(options.items())


def sent_as(value: object) -> str:
    return "" if value is None else str(value)


def fresh(parent: Entry, part: Part, like: Entry | None = None) -> Entry:
    """An entry that is not in its list yet."""
    table = dict(like.table) if like else part.fresh(parent)
    place = (*parent.place, part.key, len(parent.children(part.key)))
    entry = Entry(part, table, parent.store, parent, place)
    if like:
        table |= {k: v for k, v in part.fresh(parent).items() if k in ("at", "x", "y")}
    if "name" in table:
        table["name"] = _free_name(entry, entry.name)
    return entry


def add(entry: Entry, answers: Answers) -> None:
    """Fill in a fresh entry, which nothing can refer to yet."""
    _set(entry, _read(entry, answers))
    entry.owner.table.setdefault(entry.part.key, []).append(entry.table)


def fill(entry: Entry, answers: Answers) -> None:
    """Take a form's answers. Whatever named this entry follows a change of its name."""
    values, old, users = _read(entry, answers), entry.name, _users(entry)
    _set(entry, values)
    if entry.parent and not entry.part.noun and entry.table:
        entry.parent.table[entry.part.key] = entry.table
    for user, field in users if entry.name != old else ():
        if field.key in user.table:
            user.table[field.key] = renamed(user.table[field.key], old, entry.name)


def renamed(held: Any, old: str, new: str) -> Any:
    """A name, or a list of names."""
    if isinstance(held, list):
        return [renamed(name, old, new) for name in held]
    return new if isinstance(held, str) and fold(held) == fold(old) else held


def remove(entry: Entry) -> None:
    """It is dropped from every list of names. Where it was the one choice, that is a fault."""
    for user, field in _users(entry):
        if field.control in LISTS and field.key in user.table:
            user.table[field.key] = [n for n in user[field.key] if fold(n) != fold(entry.name)]
    owner, key = entry.owner, entry.part.key
    del owner.table[key][entry.place[-1]]
    if not owner.table[key] and owner.part.default(key) is not dataclasses.MISSING:
        del owner.table[key]


def move_up(entry: Entry) -> None:
    tables, number = entry.owner.table[entry.part.key], int(entry.place[-1])
    tables.insert(max(0, number - 1), tables.pop(number))


def _users(entry: Entry) -> list[tuple[Entry, Field]]:
    return [
        (user, field)
        for user in entry.root.walk()
        for field in user.part.fields
        if any(other.table is entry.table for other in field.refers(user))
    ]


def _read(entry: Entry, answers: Answers) -> Tables:
    """Refuses only what could not be stored, or would confuse two entries for good."""
    values: Tables = {}
    for field in entry.part.fields:
        counts = not field.when or values[field.when[0]] in field.when[1]
        with within(field.key):
            sent = answers.get(field.alias or field.key, ())
            values[field.key] = _value(entry, field, sent) if counts else None
    if entry.part.noun and "name" in values:
        name = values["name"] or values.get(entry.part.unnamed)
        if not name:
            raise PlacedError("Give it a name.", "name")
        if (free := _free_name(entry, name)) != name:
            if values["name"]:
                raise PlacedError(f"The name {quote(name)} is taken. Pick another.", "name")
            values["name"] = free
    return values


def _value(entry: Entry, field: Field, sent: Sequence[str]) -> Any:
    """What has not been touched stays exactly as the file has it."""
    text, held = sent[0] if sent else "", value_of(entry, field)
    match field.control:
        case "flag":
            return bool(text)
        case "number":
            if text.strip() and not re.fullmatch(r"[+-]?[0-9]{1,9}", ungrouped(text)):
                raise InputError(f"{quote(text)} will not do. Type a whole number.")
            return int(ungrouped(text)) if text.strip() else None
        case "choice":
            return next(
                (v for v, _ in options_of(entry, field) if sent_as(v) == text), text or None
            )
        case "ticks":
            return [*(name for name in held if name in sent), *(n for n in sent if n not in held)]
        case "ranked":
            return list(dict.fromkeys(filter(None, sent)))
        case "hexes":
            return re.findall(r"[^\s,;]+", clean_text(text, field.label).upper())
    text = clean_text(text, field.label)
    if field.control == "line":
        text = " ".join(text.split())
        return held if text == " ".join((held or "").split()) else text
    return held if text == (held or "").strip() else text


def _set(entry: Entry, values: Tables) -> None:
    for field in entry.part.fields:
        value = values[field.key]
        for other in field.refers(entry) if field.mutual else ():
            if entry.name in other[field.key]:
                if other.name not in value:
                    other.table[field.key] = [n for n in other[field.key] if n != entry.name]
                elif other.name not in entry[field.key]:
                    value = [name for name in value if name != other.name]
        values[field.key] = value
    for key, value in values.items():
        if value is None:
            entry.table.pop(key, None)
        elif key in entry.table or value != entry.part.default(key):
            entry.table[key] = value


def _free_name(entry: Entry, name: str) -> str:
    part = entry.part
    rivals = part.rivals(entry) if part.rivals else entry.owner.children(part.key)
    taken = {fold(rival.name) for rival in rivals if rival.table is not entry.table}
    return (
        numbered(name, lambda candidate: fold(candidate) in taken) if fold(name) in taken else name
    )
