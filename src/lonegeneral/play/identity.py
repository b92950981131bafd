"""Who an army is, as the player tells it: its kind, its colours and its soldiers' names."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lonegeneral.armies.factions import Faction
from lonegeneral.armies.heroes import named_heroes
from lonegeneral.armies.kinds import Kind, read_kind
from lonegeneral.armies.model import MAX_MODELS, Army
from lonegeneral.content.factions import load_factions
from lonegeneral.content.files import MAX_CONTENT_BYTES, read_file
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name, counted, decode, fold, quote
from lonegeneral.rules.campaign.setup import FactionStyle
from lonegeneral.story.armies import guessed


@dataclass(frozen=True)
class Identity:
    """Whatever is left empty is taken from the army's faction, or guessed from its list."""

    kind: Kind | None = None
    names: tuple[str, ...] = ()
    colours: tuple[str, ...] = ()


def read_identity(kind: str | None, names: Sequence[str], colours: Sequence[str]) -> Identity:
    if len(colours) > 2:
        raise InputError(
            f"Give a main colour and an accent, not {counted(len(colours), 'colour')}."
        )
    return Identity(
        None if kind is None else read_kind(kind), tuple(names), tuple(map(_colour, colours))
    )


def read_names(lines: Iterable[str], source: str) -> tuple[str, ...]:
    """One name a line. Empty lines and repeats are passed over."""
    names: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        if line.strip():
            name = clean_name(line, f"the name on line {number} of {source}")
            names.setdefault(fold(name), name)
        if len(names) > MAX_MODELS:
            raise InputError(
                f"There are over {MAX_MODELS:,} names in {source}, which is the limit."
            )
    return tuple(names.values())


def names_in(text: str, source: str) -> tuple[str, ...]:
    """Names on lines of their own or, all on one line, between commas."""
    lines = text.splitlines()
    return read_names(text.split(",") if len(text.strip().splitlines()) == 1 else lines, source)


def names_in_file(path: Path) -> tuple[str, ...]:
    text = decode(read_file(path, MAX_CONTENT_BYTES))
    if "\0" in text:
        raise InputError(f"{path} is not a text file. Give one with a name on each line.")
    if names := names_in(text, str(path)):
        return names
    raise InputError(f"{path} has no names in it. Put one on each line.")


def guess_note(army: Army, folder: Path) -> str:
    """What an army is taken to be, where neither its faction nor the player has said."""
    return "" if army.kind or army.faction in load_factions(folder) else guessed(army)


def style_of(
    faction: Faction, army: Army | None = None, own: Identity | None = None
) -> FactionStyle:
    """The faction's names and look, with the army's named heroes and the player's changes."""
    own = own or Identity()
    heroes = named_heroes(army, faction.catalogue, faction.kind) if army else frozenset()
    colour, accent = (*own.colours, *(faction.look.colour, faction.look.accent)[len(own.colours) :])
    taken = set(map(fold, heroes))
    return FactionStyle(
        faction.key,
        faction.name,
        replace(faction.look, colour=colour, accent=accent),
        faction.names,
        tuple(name for name in own.names if fold(name) not in taken),
        tuple(sorted(heroes)),
    )


def _colour(text: str) -> str:
    """The "#" may be left out, since a shell takes it for a comment."""
    if found := re.fullmatch("#?([0-9a-fA-F]{6})", text.strip()):
        return f"#{found[1].lower()}"
    raise InputError(f'{quote(text)} is not a colour. Write one like "#3f7fc4".')
