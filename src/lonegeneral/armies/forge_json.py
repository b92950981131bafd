"""Army Forge's JSON: resolved lists, army books, and saved lists that hold only ids."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from lonegeneral.armies.assembly import STACKING, Warnings, combined, equipped, merged_weapons
from lonegeneral.armies.guesses import Found, arranged, gear_guesses
from lonegeneral.armies.model import Army, Guess, LimitCounter, Reading, Rule, Unit, Weapon
from lonegeneral.armies.names import MAX_LIST_NAME, plain, rule_name, tidy_name
from lonegeneral.armies.notation import read_rating, read_weapon_rules
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote

MAX_DEPTH = 50
SHARE_AS_TEXT = 'In Army Forge, open the list, choose "Share as Text" and paste that instead.'

Entry = dict[str, Any]
_LIST_KEYS = ("selectionId", "selectedUpgrades", "joined_to")
_NUMBER = re.compile(r"""A?([+-]?[0-9]{1,30})(?:\.0+)?[+"]?""")
_EMPTY = ("", "-")
_TOO_DEEP = f"The JSON is nested deeper than the limit of {MAX_DEPTH} levels."


def read_json(text: str, start: int, name: str) -> Reading:
    """The list or book whose JSON begins at `start`."""
    warnings = Warnings()
    data, end = _parsed(text, start)
    for where, around in (("before", text[:start]), ("after", end)):
        if skipped := re.sub(r"```\w*", "", around).strip():
            warnings.add(f"Skipped the text {where} the JSON: {quote(skipped)}")
    root = _root(data)
    entries = _objects(root, "units")
    if not entries:
        raise InputError("This list has no units.")
    if not any("quality" in entry for entry in entries) and any(
        "selectionId" in entry or "armyId" in entry for entry in entries
    ):
        raise InputError(f"This saved list holds only ids, with no stats. {SHARE_AS_TEXT}")
    is_book, kind_guesses = _is_book(root, entries)
    units, guesses = arranged(_joined(entries, list(_units(entries, is_book))))
    system = (_text(root, "gameSystem") or _text(root, "aberration")).upper()
    army = Army(
        tidy_name(_text(root, "name") or _text(root, "armyName") or name, "army"),
        units,
        system if re.fullmatch("[A-Z]{2,8}", system) else "",
    )
    return Reading(army, warnings.all(), is_book, (*kind_guesses, *guesses))


def _is_book(root: Entry, entries: list[Entry]) -> tuple[bool, list[Guess]]:
    """A loadout proves nothing: a few units of real books carry a stray one."""
    if root.get("book") is True:
        return True, []
    if any(key in entry for entry in entries for key in _LIST_KEYS):
        return False, []
    if "upgradePackages" in root:
        return True, []
    is_book = not all("loadout" in entry for entry in entries)
    taken = "a book to pick units from" if is_book else "a list"
    text = f"The file does not say whether it is a list or an army book. Taken as {taken}."
    return is_book, [Guess("book", text)]


def _parsed(text: str, start: int) -> tuple[Any, str]:
    """The value, and the text after it."""
    decoder = json.JSONDecoder(strict=False)
    try:
        try:
            data, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError:
            text = text[:start] + plain(text[start:])
            data, end = decoder.raw_decode(text, start)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise InputError(
            f"The JSON is damaged or cut short at line {error.lineno}, column {error.colno}. "
            "Save or copy it again, whole."
        ) from None
    except ValueError:
        raise InputError("The JSON holds a number that is too long.") from None
    level = [data]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
    if level:
        raise InputError(_TOO_DEEP)
    return data, text[end:]


def _root(data: Any) -> Entry:
    if isinstance(data, dict):
        for root in (data, data.get("list")):
            if isinstance(root, dict) and "units" in root:
                return {**data, **root}
    raise InputError(f'This JSON is no army list or army book: it has no "units". {SHARE_AS_TEXT}')


def _units(entries: list[Entry], is_book: bool) -> Iterator[Found]:
    limits = LimitCounter()
    for number, entry in enumerate(entries, 1):
        name = _text(entry, "customName") or _text(entry, "name")
        try:
            unit, guesses = _unit(entry, name, is_book)
            limits.add(unit)
        except InputError as error:
            raise InputError(f"Unit {number}, {quote(name)}: {error}") from None
        for key in ("size", "cost"):
            if _text(entry, key) in _EMPTY:
                text = f"{unit.name} has no {key}, so it is taken as {getattr(unit, key)}."
                guesses.append(Guess(key, text))
        yield unit, guesses


def _unit(entry: Entry, name: str, is_book: bool) -> tuple[Unit, list[Guess]]:
    upgrades = _objects(entry, "selectedUpgrades")
    cost = _number(entry, "cost", 0) + sum(_upgrade_cost(up, _text(entry, "id")) for up in upgrades)
    stats = _number(entry, "size", 1), _number(entry, "quality"), _number(entry, "defense")
    xp, in_book = _text(entry, "xp"), _text(entry, "name")
    unit = Unit(
        tidy_name(name, "unit"),
        *stats,
        cost,
        xp=int(xp) if re.fullmatch("[0-9]{1,9}", xp) else 0,
        book_name="" if in_book == name else plain(in_book)[:MAX_LIST_NAME],
    )
    loadout = _Loadout(unit.size)
    for rule in _rules(entry):
        loadout.add_rule(rule, _number(rule, "count", 0) if "joined_to" in entry else unit.size)
    own_rules = len(loadout.rules)
    if entry.get("loadout") is None or (is_book and entry.keys() & {"weapons", "equipment"}):
        things = _objects(entry, "weapons") or _objects(entry, "equipment")
        things += _objects(entry, "items") + _objects(entry, "gear")
    else:
        things = _objects(entry, "loadout")
    for thing in things:
        uncounted = _kind(thing) == "weapon" and _text(thing, "count") in _EMPTY
        loadout.add(thing, unit.size if uncounted else 1)
    loadout.add_gains(upgrades, {(rule.name, rule.rating) for rule in loadout.rules[own_rules:]})
    traits = entry.get("traits")
    for trait in traits if isinstance(traits, list) else ():
        if isinstance(trait, str) and trait.strip():
            loadout.gear.append(Rule(tidy_name(trait, "campaign trait")))
    unit = equipped(unit, loadout.rules, merged_weapons(loadout.weapons), loadout.gear)
    return unit, gear_guesses(unit, loadout.without_profile)


def _upgrade_cost(upgrade: Entry, unit_id: str) -> int:
    option = _object(upgrade, "option")
    usual = _number(option, "cost", 0)
    for price in _objects(option, "costs"):
        if _text(price, "unitId") == unit_id:
            return _number(price, "cost", usual)
    return usual


@dataclass
class _Loadout:
    """What one unit carries, with its items unpacked."""

    size: int
    rules: list[Rule] = field(default_factory=list)
    weapons: list[Weapon] = field(default_factory=list)
    gear: list[Rule] = field(default_factory=list)
    without_profile: list[str] = field(default_factory=list)

    def add(self, thing: Entry, holders: int, armed: bool = True) -> None:
        """A count inside an item is sometimes each holder's, and sometimes already their total."""
        own = _number(thing, "count", 1)
        count = own if own >= holders else own * holders
        kind = _kind(thing)
        if count <= 0:
            return
        if kind == "rule":
            if not _changes_a_weapon(thing):
                self.add_rule(thing, count)
        elif kind == "item":
            self.gear.append(Rule(_name(thing, "item"), None, count))
            for inner in _objects(thing, "content"):
                self.add(inner, count, armed)
        elif armed and _text(thing, "attacks") in _EMPTY:
            self.gear.append(Rule(_name(thing, "weapon"), None, count))
            self.without_profile.append(self.gear[-1].name)
        elif armed:
            rules = tuple(_rule(rule, 1) for rule in _rules(thing))
            profile = _number(thing, "range", 0), _number(thing, "attacks")
            self.weapons.append(Weapon(_name(thing, "weapon"), count, *profile, rules))

    def add_rule(self, rule: Entry, count: int) -> None:
        self.rules.append(_rule(rule, min(count or self.size, self.size)))

    def add_gains(self, upgrades: list[Entry], carried: set[tuple[str, Any]]) -> None:
        """Rules that upgrades give, unless the loadout shows them or a later upgrade took them."""
        seen = {item.name for item in self.gear}
        for upgrade in upgrades:
            targets = _object(upgrade, "upgrade").get("targets")
            seen.update(map(str, targets if isinstance(targets, list) else ()))
        for upgrade in upgrades:
            affects = _object(upgrade, "upgrade").get("affects")
            to_all = (affects.get("type") if isinstance(affects, dict) else affects) == "all"
            for gain in _objects(_object(upgrade, "option"), "gains"):
                kind = _kind(gain)
                if kind == "rule":
                    rule = _rule(gain, 1)
                    new = (rule.name, rule.rating) not in carried
                else:
                    new = kind == "item" and _name(gain, "item") not in seen
                if new:
                    self.add(gain, self.size if to_all else 1, armed=False)


def _joined(entries: list[Entry], units: list[Found]) -> list[Found]:
    """Combined units merged, and heroes joined to their squads."""
    places = {_text(entry, "selectionId"): place for place, entry in enumerate(entries)}
    targets: dict[int, int] = {}
    for place, entry in enumerate(entries):
        wanted = _text(entry, "joinToUnit")
        target = places.get(wanted, -1) if wanted else _number(entry, "joined_to", place)
        if not 0 <= target < len(units):
            unit, guesses = units[place]
            text = f"{unit.name} is joined to a unit that is not in the list."
            units[place] = unit, [*guesses, Guess("join", text)]
        elif target != place:
            targets[place] = target
    halves = {p: t for p, t in targets.items() if entries[p].get("combined") is True}
    groups = defaultdict(list)
    for place in sorted(range(len(units)), key=halves.__contains__):
        groups[_end_of_chain(place, halves)].append(units[place])
    index = {place: new for new, place in enumerate(groups)}
    joined: list[Found] = []
    for place, group in groups.items():
        unit = combined([half for half, _ in group]) if len(group) > 1 else group[0][0]
        squad = index[_end_of_chain(place, targets)] if place in targets else None
        guesses = list(dict.fromkeys(guess for _, some in group for guess in some))
        joined.append((replace(unit, joined_to=squad), guesses))
    return joined


def _end_of_chain(place: int, links: dict[int, int]) -> int:
    for _ in range(MAX_DEPTH):
        if place not in links:
            return place
        place = links[place]
    raise InputError("Units of this list are joined to each other in a circle.")


def _changes_a_weapon(rule: Entry) -> bool:
    """Such a gain is in its weapon already. Old lists also mark a bonus to Tough or the like so."""
    return rule.get("modify") is True and _rule(rule, 1).name not in {"Tough", *STACKING}


def _kind(thing: Entry) -> str:
    kind = _text(thing, "type")
    left_open = not kind.startswith("ArmyBook")
    if kind == "ArmyBookWeapon" or thing.get("attacks") or (left_open and "attacks" in thing):
        return "weapon"
    if kind in ("ArmyBookItem", "ArmyBookMount") or thing.get("content"):
        return "item"
    return "rule" if kind or "rating" in thing else "item"


def _rules(holder: Entry) -> list[Entry]:
    """Rules are objects, or in the oldest books text such as "AP(1)"."""
    key = "rules" if holder.get("rules") else "specialRules"
    found = holder.get(key)
    if isinstance(found, list) and all(isinstance(rule, str) for rule in found):
        rules = read_weapon_rules(", ".join(found))
        return [{"name": rule.name, "rating": rule.rating} for rule in rules]
    return _objects(holder, key)


def _rule(entry: Entry, count: int) -> Rule:
    name = f"{_name(entry, 'rule')} {_text(entry, 'condition')}"
    return Rule(rule_name(name), read_rating(_text(entry, "rating")), count)


def _name(entry: Entry, what: str) -> str:
    label = _text(entry, "label").partition("(")[0]
    return tidy_name(_text(entry, "customName") or _text(entry, "name") or label, what)


def _text(entry: Entry, key: str) -> str:
    value = entry.get(key)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip() if type(value) in (str, int, float) else ""


def _number(entry: Entry, key: str, default: int | None = None) -> int:
    """A number, which can also be text, empty or null."""
    value = entry.get(key)
    if value is None or (isinstance(value, str) and value.strip() in _EMPTY):
        if default is None:
            raise InputError(f'"{key}" is missing.')
        return default
    if match := _NUMBER.fullmatch(_text(entry, key)):
        return int(match[1])
    raise InputError(f'"{key}" must be a whole number, not {quote(str(value))}.')


def _object(entry: Entry, key: str) -> Entry:
    value = entry.get(key) or {}
    if not isinstance(value, dict):
        raise InputError(f'"{key}" must be an object, not {quote(str(value))}.')
    return value


def _objects(entry: Entry, key: str) -> list[Entry]:
    value = entry.get(key) or []
    if not isinstance(value, list) or not all(isinstance(v, dict | None) for v in value):
        raise InputError(f'"{key}" must be a list of objects, not {quote(str(value))}.')
    return [item for item in value if item is not None]
