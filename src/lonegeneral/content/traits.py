"""Traits: ours, the factions', and the player's own."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from lonegeneral.content.files import load_topic
from lonegeneral.rules.battle.traits import Trait, TraitBook


@dataclass(frozen=True)
class TraitFile:
    trait: tuple[Trait, ...] = ()


def load_traits(folder: Path | None = None, aliases: Mapping[str, str] | None = None) -> TraitBook:
    """Every known trait. One of the player's replaces one of ours that has the same name."""
    ours = load_topic("traits", TraitFile)
    files = load_topic("traits", TraitFile, folder)
    theirs = [file for stem, file in files.items() if file != ours.get(stem)]
    traits = (trait for file in (*ours.values(), *theirs) for trait in file.trait)
    return TraitBook(tuple(traits), dict(aliases or {}))
