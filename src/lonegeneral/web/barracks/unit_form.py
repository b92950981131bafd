"""A unit as the fields of its form, and back."""

from itertools import zip_longest

from lonegeneral.armies.assembly import equipped, typed_equipment
from lonegeneral.armies.model import (
    BEST_STAT,
    MAX_ATTACKS,
    MAX_COST,
    MAX_MODELS,
    MAX_RANGE,
    WORST_STAT,
    Army,
    Unit,
    Weapon,
)
from lonegeneral.armies.names import tidy_name
from lonegeneral.armies.notation import read_weapon_rules
from lonegeneral.armies.writing import write_gear, write_rules
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import whole_number
from lonegeneral.web.barracks.unit_keys import unit_keys, unit_places
from lonegeneral.web.forms import Form, stamp

WEAPON_FIELDS = ("weapon_name", "weapon_count", "weapon_range", "weapon_attacks", "weapon_rules")


def unit_form(unit: Unit, army: Army) -> Form:
    """A weapon that every model carries has an empty count, so that it follows the size."""
    fields = {
        **{name: getattr(unit, name) for name in ("name", "size", "quality", "defense", "cost")},
        "rules": write_rules(unit.rules, unit.size),
        "gear": write_gear(unit.gear).replace("()", ""),
        "joined_to": "" if unit.joined_to is None else unit_keys(army)[unit.joined_to],
    }
    form = Form({name: [str(value)] for name, value in fields.items()})
    one_each = unit.size if unit.size > 1 or all(w.count == 1 for w in unit.weapons) else None
    for weapon in unit.weapons:
        count = "" if weapon.count == one_each else weapon.count
        rules = write_rules(weapon.rules, 1)
        row = weapon.name, count, weapon.range or "", weapon.attacks, rules
        for name, value in zip(WEAPON_FIELDS, row, strict=True):
            form.values.setdefault(name, []).append(str(value))
    return form


def weapon_rows(form: Form) -> list[tuple[str, ...]]:
    """The rows of weapon fields in which anything was typed."""
    rows = zip_longest(*map(form.all, WEAPON_FIELDS), fillvalue="")
    return [row for row in rows if "".join(row).strip()]


def read_unit(form: Form, army: Army) -> Unit:
    bare = Unit(
        tidy_name(form.text("name"), "unit"),
        form.number("size", "the number of models", 1, MAX_MODELS),
        form.number("quality", "Quality", BEST_STAT, WORST_STAT),
        form.number("defense", "Defense", BEST_STAT, WORST_STAT),
        form.number("cost", "the cost", 0, MAX_COST),
        joined_to=_squad(form, army),
    )
    typed = typed_equipment(bare.size, form.text("rules"), form.text("gear"))
    weapons = [read_weapon(bare.size, *row) for row in weapon_rows(form)]
    return equipped(bare, typed.counted_rules(bare.size), [*weapons, *typed.weapons], typed.gear)


def _squad(form: Form, army: Army) -> int | None:
    key = form.text("joined_to")
    place = unit_places(army, form.text("stamp") == stamp(army)).get(key)
    if key and place is None:
        raise InputError("The unit to join has been changed or removed. Choose it again.")
    return place


def read_weapon(size: int, name: str, count: str, reach: str, attacks: str, rules: str) -> Weapon:
    """Left empty, a weapon is carried by every model, is for melee, and has one attack."""
    name = tidy_name(name, "weapon")
    return Weapon(
        name,
        whole_number(count.strip() or str(size), f"the count of {name}", 1, MAX_ATTACKS),
        whole_number(reach.strip(' "”″') or "0", f"the range of {name}", 0, MAX_RANGE),
        whole_number(attacks.strip(" aA") or "1", f"the attacks of {name}", 0, MAX_ATTACKS),
        read_weapon_rules(rules),
    )
