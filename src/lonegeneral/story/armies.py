"""An army in words."""

from collections.abc import Iterator
from itertools import groupby

from lonegeneral.armies.kind_guess import guess_kind
from lonegeneral.armies.model import Army, Unit
from lonegeneral.armies.writing import counted_label, weapon_label
from lonegeneral.engine.text import counted, listing


def totals(army: Army) -> str:
    """The army's size: "750 points, 5 units, 18 models"."""
    sizes = ((army.points, "point"), (len(army.units), "unit"), (army.models, "model"))
    return ", ".join(counted(*size) for size in sizes)


def army_lines(army: Army) -> Iterator[tuple[str, list[str]]]:
    """A heading and a few lines for each unit. Copies share theirs."""
    for unit, group in groupby(army.units):
        copies = len(list(group))
        name, each = (f"{copies}x {unit.name}", " each") if copies > 1 else (unit.name, "")
        squad = [] if unit.joined_to is None else [army.units[unit.joined_to].name]
        parts = {
            "Weapons": list(map(weapon_label, unit.weapons)),
            "Rules": rule_labels(unit),
            "Gear": gear_labels(unit),
            "Joined to": squad,
        }
        yield (
            f"{name} · {stats(unit)} · {unit.cost:,} pts{each}",
            [f"{title}: {', '.join(labels)}" for title, labels in parts.items() if labels],
        )


def stats(unit: Unit) -> str:
    return f"{counted(unit.size, 'model')} · Q{unit.quality}+ D{unit.defense}+"


def rule_labels(unit: Unit) -> list[str]:
    return [counted_label(rule, unit.size) for rule in unit.rules]


def gear_labels(unit: Unit) -> list[str]:
    return [item.name if item.count == 1 else f"{item.count}x {item.name}" for item in unit.gear]


def guessed(army: Army) -> str:
    """What kind an army seems to be, and why."""
    guess = guess_kind(army)
    clues = listing(f"“{clue}”" for clue in guess.clues)
    why = f"going by {clues}" if clues else "since nothing in the list says otherwise"
    return f"Taken as {guess.kind}, {why}."
