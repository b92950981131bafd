"""An army in words."""

from lonegeneral.armies.model import Army, Unit
from lonegeneral.armies.writing import counted_label
from lonegeneral.table.text import counted


def totals(army: Army) -> str:
    """The army's size: "750 points, 5 units, 18 models"."""
    sizes = ((army.points, "point"), (len(army.units), "unit"), (army.models, "model"))
    return ", ".join(counted(*size) for size in sizes)


def rule_labels(unit: Unit) -> list[str]:
    return [counted_label(rule, unit.size) for rule in unit.rules]


def gear_labels(unit: Unit) -> list[str]:
    return [item.name if item.count == 1 else f"{item.count}x {item.name}" for item in unit.gear]
