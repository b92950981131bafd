"""What traits do, in words."""

from dataclasses import dataclass

from lonegeneral.armies.model import Army
from lonegeneral.engine.text import fold
from lonegeneral.rules.battle.traits import Trait, TraitBook, rule_names


@dataclass(frozen=True)
class TraitLine:
    """One special rule of an army. A known one with no `effect` deliberately does nothing."""

    name: str
    known: bool
    effect: str | None
    mapped_to: str | None
    units: tuple[str, ...]
    note: str = ""


def army_traits(army: Army, book: TraitBook) -> list[TraitLine]:
    """Every special rule in an army, the unknown ones first."""
    bearers: dict[str, dict[str, None]] = {}
    for unit in dict.fromkeys(army.units):
        for name in rule_names([unit]):
            bearers.setdefault(name, {})[unit.name] = None
    lines = []
    for name, units in bearers.items():
        trait = book.find(name)
        effect, note = (trait.sentence, trait.note) if trait else (None, "")
        lines.append(TraitLine(name, bool(trait), effect, book.mapped(name), tuple(units), note))
    return sorted(lines, key=lambda line: (line.known, fold(line.name)))


def known_traits(book: TraitBook, composed: bool = False) -> list[Trait]:
    """The book in alphabetical order, with the player's mappings and, if asked, composed names."""
    names = [*(trait.name for trait in book.by_name.values()), *book.aliases]
    if composed:
        names = [form for name in names for form in book.forms(name)]
    found = (book.find(name) for name in {fold(name): name for name in reversed(names)}.values())
    return sorted(filter(None, found), key=lambda trait: fold(trait.name))
