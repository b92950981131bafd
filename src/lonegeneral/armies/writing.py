"""An army as Army Forge text that reads back equal."""

import re
from collections.abc import Iterable
from itertools import groupby

from lonegeneral.armies.assembly import in_list_order
from lonegeneral.armies.header import BOOK_MARK, read_header
from lonegeneral.armies.model import Army, Rule, Unit, Weapon
from lonegeneral.armies.names import split_count
from lonegeneral.armies.notation import shielded

_QUALIFIED = re.compile(r"(.+?)( (?:in Melee|when Shooting|Aura))")
# What would be taken for a count, a cost, a range or attacks, and so needs a backslash before it.
_NOT_A_RULE = re.compile(r"^(?:\W|x?[0-9]|(?:a|xp:?|level|lvl) ?[0-9]+$|melee$)", re.IGNORECASE)
_PLAIN_RATING = re.compile(r"[\w ]+ \[[0-9]+\]")


def write_army(army: Army, is_book: bool = False) -> str:
    blocks = [_header(army, is_book) + "\n"]
    after_hero = False
    for (unit, _), group in groupby(in_list_order(army.units), lambda unit: (unit, unit.xp)):
        copies = len(list(group))
        if unit.joined_to is not None:
            blocks += [f"{_unit(unit, 1)}| Joined to:"] * copies
        else:
            counts = [1, copies - 1] if after_hero else [copies]
            blocks += [_unit(unit, count) for count in counts if count]
        after_hero = unit.joined_to is not None
    return "\n".join(blocks)


def rule_label(rule: Rule) -> str:
    """A rule as players know it: `Tough(3)`, `AP(1) in Melee`."""
    return _rated(rule.name, "" if rule.rating is None else str(rule.rating))


def counted_label(rule: Rule, size: int) -> str:
    """A unit's rule, with a count when only some of its models have it."""
    return rule_label(rule) if rule.count >= size else f"{rule.count}x {rule_label(rule)}"


def weapon_label(weapon: Weapon) -> str:
    """A weapon as players know it: `5x Rifle (24", A1, AP(1))`."""
    count = f"{weapon.count}x " if weapon.count > 1 else ""
    return f"{count}{weapon.name} ({profile(weapon, map(rule_label, weapon.rules))})"


def profile(weapon: Weapon, rules: Iterable[str]) -> str:
    reach = [f'{weapon.range}"'] if weapon.range else []
    return ", ".join([*reach, f"A{weapon.attacks}", *rules])


def write_rules(rules: Iterable[Rule], size: int) -> str:
    """Rules for a form, in which one without a count is every model's."""
    return ", ".join(_counted(_rule(rule), rule.count, rule.count < size) for rule in rules)


def write_gear(gear: Iterable[Rule]) -> str:
    """Items with empty brackets: what they give is written among the rules and weapons."""
    names = ((item.count, shielded(_escaped(item.name))) for item in gear)
    return ", ".join(
        f"{n}x \\{name}()" if name.lower() == "tough" else f"{n}x {name}()" for n, name in names
    )


def _header(army: Army, is_book: bool) -> str:
    """A name that would be mistaken for "list - book" gets a book after it."""
    total = f"{army.system} {army.points}pts".strip()
    faction = f" [Faction: {army.faction}]" if army.faction else ""
    kind = f" [Kind: {army.kind}]" if army.kind else ""
    tail = f"[{total}] [{len(army.units)} Units]{faction}{kind}{f' {BOOK_MARK}' * is_book} ++"
    header = read_header(f"++ {army.name} {tail}")
    book = "" if header and header.name == army.name else " - Custom Army"
    return f"++ {army.name}{f' - {army.book}' if army.book else book} {tail}"


def _unit(unit: Unit, copies: int) -> str:
    rules = [
        _counted(_rule(r), r.count, r.count < unit.size if r.name == "Tough" else unit.size > 1)
        for r in unit.rules
    ]
    if unit.gear:
        rules.append(write_gear(unit.gear))
    name = _counted(unit.name, copies, copies > 1)
    stats = f"[{unit.size}] Q{unit.quality}+ D{unit.defense}+"
    xp = f" | {unit.xp}XP" if unit.xp else ""
    lines = [f"{name} {stats} | {unit.cost}pts{xp} | {', '.join(rules)}"]
    if unit.weapons:
        lines.append(", ".join(_weapon(weapon, unit.size) for weapon in unit.weapons))
    return "\n".join(lines) + "\n"


def _weapon(weapon: Weapon, size: int) -> str:
    """A count of 1 is written wherever its absence would leave the reader to guess."""
    name = re.sub(r'^([0-9]+)" ', r'\1\\" ', _escaped(weapon.name))  # or it would be the range
    name = name.replace("]", "\\]")  # or it might be a size
    name = _counted(name, weapon.count, max(weapon.count, size) > 1 or any(map(str.isdigit, name)))
    return f"{name} ({profile(weapon, map(_rule, weapon.rules))})"


def _rule(rule: Rule) -> str:
    rating = "" if rule.rating is None else str(rule.rating)
    if isinstance(rule.rating, str) and not _PLAIN_RATING.fullmatch(rating):
        rating = f'"{_escaped(rating)}"'
    name = shielded(_escaped(rule.name))
    if name[0] != "\\" and _NOT_A_RULE.search(name):
        name = f"\\{name}"
    return _rated(name, rating)


def _rated(name: str, rating: str) -> str:
    if not rating:
        return name
    qualified = _QUALIFIED.fullmatch(name)
    return f"{qualified[1]}({rating}){qualified[2]}" if qualified else f"{name}({rating})"


def _counted(name: str, count: int, needed: bool) -> str:
    """`1x` also shields a name that begins like a count, or like chat markup."""
    if needed or not name[0].isalnum() or split_count(f"{name} (")[0] is not None:
        return f"{count}x {name}"
    return name


def _escaped(name: str) -> str:
    return re.sub(r"[\\(),|`]", r"\\\g<0>", name)
