"""How a kind of content looks to the player who edits it.

The editor works on a file's plain tables, so they may be wrong for a while, and a key that no
outline names is left as it is. An outline holds no check: those are the loaders'.
"""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from lonegeneral.codec import load
from lonegeneral.engine.checks import Place
from lonegeneral.saves.store import Store

Tables = dict[str, Any]
Option = tuple[str | int | None, str]
"""A value, and its label."""
Control = Literal["line", "text", "number", "choice", "flag", "ticks", "ranked", "hexes"]
LISTS: tuple[Control, ...] = ("ticks", "ranked", "hexes")


@dataclass(frozen=True)
class Field:
    """One key of an entry.

    It offers its `options`, and then the names of the entries that it `refers` to. With `when`, it
    counts only while another key has one of some values. `fits` says the same of single options.
    A `mutual` list is true of both entries, whichever of them holds it. An `alias` stands in a
    form for a key whose name every form already uses.
    """

    key: str
    label: str
    control: Control = "line"
    hint: str = ""
    options: Callable[["Entry"], Sequence[Option]] = lambda entry: ()
    refers: Callable[["Entry"], Sequence["Entry"]] = lambda entry: ()
    when: tuple[str, Sequence[object]] | None = None
    fits: tuple[str, Callable[["Entry", str], Sequence[str]]] | None = None
    mutual: bool = False
    narrow: bool = False
    alias: str = ""


@dataclass(frozen=True)
class Part:
    """A list of entries under one key or, with no `noun` for one of them, a single table.

    `fresh` gives a new entry's values from its parent. An entry with no name is known by its
    `unnamed` key. Its name must differ from its `rivals`': by default, the rest of its list.
    """

    key: str
    title: str
    kind: type
    fields: Sequence[Field]
    noun: str = ""
    about: str = ""
    sentence: Callable[["Entry"], str] = lambda entry: ""
    fresh: Callable[["Entry"], Tables] = lambda parent: {}
    parts: Sequence["Part"] = ()
    ordered: bool = False
    unnamed: str = ""
    rivals: Callable[["Entry"], Sequence["Entry"]] | None = None
    exactly: int | None = None

    def part(self, key: object) -> "Part | None":
        return next((part for part in self.parts if part.key == key), None)

    def default(self, key: str) -> Any:
        """What a key means when it is left out, or `MISSING` if it may not be."""
        default = {field.name: field.default for field in dataclasses.fields(self.kind)}[key]
        return list(default) if isinstance(default, tuple) else default


@dataclass(frozen=True, eq=False)
class Entry:
    """One table of a file, and where it is."""

    part: Part
    table: Tables
    store: Store
    parent: "Entry | None" = None
    place: Place = ()

    @property
    def root(self) -> "Entry":
        return self.parent.root if self.parent else self

    @property
    def owner(self) -> "Entry":
        return self.parent or self

    @property
    def name(self) -> str:
        named = (self.table.get(key) for key in ("name", "title", self.part.unnamed))
        return next(filter(None, named), "")

    def __getitem__(self, key: str) -> Any:
        value = self.table.get(key, self.part.default(key))
        return None if value is dataclasses.MISSING else value

    def children(self, *keys: str) -> list["Entry"]:
        found = []
        for part in (part for part in self.part.parts if part.key in keys):
            place = (*self.place, part.key)
            if part.noun:
                tables = enumerate(self.table.get(part.key, ()))
                found += [Entry(part, table, self.store, self, (*place, n)) for n, table in tables]
            else:
                found.append(Entry(part, self.table.get(part.key, {}), self.store, self, place))
        return found

    def walk(self) -> Iterator["Entry"]:
        yield self
        for child in self.children(*(part.key for part in self.part.parts)):
            yield from child.walk()

    def loaded(self) -> Any:
        return load(self.table, self.part.kind, self.name)

    @property
    def sentence(self) -> str:
        """What it does, in words; nothing while it makes no sense."""
        try:
            return self.part.sentence(self)
        except ValueError:
            return ""


@dataclass(frozen=True)
class Outline:
    """A kind of content. `root.key` is its folder.

    `starters` are small examples by their labels, and `known` is all that is in play. `check`
    raises what the loader would find against other files. `tidy` follows every change.
    """

    root: Part
    noun: str
    pitch: str
    mood: str
    starters: Callable[[Store], dict[str, Tables]]
    known: Callable[[Store], dict[str, Any]]
    check: Callable[[Store, str, Any], None] = lambda store, name, value: None
    tidy: Callable[[Entry], None] = lambda root: None

    @property
    def topic(self) -> str:
        return self.root.key


def labelled(labels: dict[Any, str]) -> Callable[[Entry], list[Option]]:
    return lambda entry: list(labels.items())


def named(values: Sequence[str]) -> Callable[[Entry], list[Option]]:
    return labelled({value: value.capitalize() for value in values})


def all_of(*keys: str) -> Callable[[Entry], list[Entry]]:
    """The entries of some lists at the top of the file."""
    return lambda entry: entry.root.children(*keys)
