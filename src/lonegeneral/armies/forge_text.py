"""Army Forge's "Share as Text", in every layout that it has had."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lonegeneral.armies.assembly import Warnings
from lonegeneral.armies.forge_lines import (
    BAR,
    JOINED,
    STATS,
    TOO_MANY,
    list_lines,
    looks_like_rules,
    looks_like_unit,
)
from lonegeneral.armies.guesses import Found, arranged, few, read_equipment
from lonegeneral.armies.header import POINTS, Header, read_header, read_points
from lonegeneral.armies.model import (
    Army,
    Guess,
    LimitCounter,
    Reading,
    Unit,
    check_attacks,
    check_models,
)
from lonegeneral.armies.names import split_count, tidy_name
from lonegeneral.armies.notation import Equipment, check_profiles, has_profile
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import fold, quote

EXAMPLE = "Line Troops [10] Q5+ D5+ | 120pts | Strider"

_COST = re.compile(rf"({POINTS}) ?(?:pts?|points)\.?", re.IGNORECASE)
_SIZE_AFTER = re.compile(r" ?\[[0-9]+\]$")
_CAMPAIGN = re.compile(r"[0-9]{1,9} ?XP|XP:? ?[0-9]{1,9}|(?:level|lvl) ?[0-9]{1,9}", re.IGNORECASE)


@dataclass
class _Draft:
    """A unit line and what has followed it."""

    number: int
    line: str
    unit: Unit
    copies: int
    awaits_rules: bool
    equipment: Equipment
    rules_line: str = ""
    joins_next: bool = False
    joins_name: str = ""
    weapon_lines: int = 0


def has_unit_line(text: str) -> bool:
    return bool(STATS.search(text))


def read_text(text: str, name: str) -> Reading | None:
    """The list in the text, or None when no line of it looks like a unit."""
    if not any(mark in text for mark in "[|+"):
        return None
    reader = _Reader()
    glanced = False
    for number, line in list_lines(text, reader.warnings):
        if not glanced and (len(line) > TOO_MANY or reader.weapon_lines > TOO_MANY):
            check_profiles(text)
            glanced = True
        try:
            reader.take(number, line)
        except InputError as error:
            raise _at(number, line, error) from None
    return reader.finish(name) if reader.drafts else None


class _Reader:
    def __init__(self) -> None:
        self.header: Header | None = None
        self.drafts: list[_Draft] = []
        self.warnings = Warnings()
        self.models = self.attacks = self.weapon_lines = 0
        self.interrupted = False
        self.header_line = (0, "")
        self.bare: list[tuple[int, str]] = []

    def take(self, number: int, line: str) -> None:
        last = self.drafts[-1] if self.drafts else None
        header = read_header(line)
        if header and (line.startswith("++") or not (STATS.search(line) or has_profile(line))):
            self._header(number, line, header)
            if STATS.search(rest := line.rpartition("++")[2].strip()):
                self._unit(number, rest)
        elif last and (joined := JOINED.match(line)):
            self._keep_bare()
            if last.joins_next or last.joins_name:
                self.warnings.skipped(number, joined[0])
            self._join(last, number, line[joined.end() :].strip())
        elif looks_like_unit(line):
            self._unit(number, line)
        elif last and has_profile(line):
            self._keep_bare()
            self._weapons(last, line)
        elif last and self._names_weapons(last, line):
            self._weapons(last, line)
        elif last and last.awaits_rules and looks_like_rules(line, last.line):
            _add_rules_line(last, line)
        elif last and self._could_be_item(last, line):
            self.bare.append((number, line))
        else:
            self.interrupted = True
            self.warnings.skipped(number, line)

    def _join(self, hero: _Draft, number: int, rest: str) -> None:
        """After "Joined to:" stands the squad's name, its whole line, or nothing."""
        name = _SIZE_AFTER.sub("", rest)
        if name and not looks_like_unit(name):
            hero.joins_name = split_count(name)[1]
            return
        hero.joins_next = True
        if rest:
            self._unit(number, rest)

    def _names_weapons(self, draft: _Draft, line: str) -> bool:
        """`5x Pikes, Net` where the weapons belong: their profiles were left out."""
        is_next = not (draft.weapon_lines or draft.joins_next or self.interrupted)
        has_count = any(split_count(name.strip())[0] for name in line.split(",", 20))
        return is_next and has_count and "(" not in line and looks_like_rules(line, draft.line)

    def _could_be_item(self, draft: _Draft, line: str) -> bool:
        """With a line for each weapon, an item without a profile gets one too."""
        open_ended = not (draft.joins_next or self.interrupted) and len(self.bare) < TOO_MANY
        return draft.weapon_lines > 1 and open_ended and looks_like_rules(line, draft.line)

    def _keep_bare(self) -> None:
        """Bare names are items once the list goes on after them. At its end they may be chat."""
        for number, line in self.bare:
            try:
                self.drafts[-1].equipment.add_weapons(line)
            except InputError:
                self.warnings.skipped(number, line)
        self.bare = []

    def _header(self, number: int, line: str, header: Header) -> None:
        if self.drafts:
            self.warnings.add(f"Line {number} starts another list. Its units are included.")
        elif self.header and (header.points is None or (self._framed and line[0] != "+")):
            self.warnings.skipped(number, line)
        else:
            if self.header:
                self.warnings.skipped(*self.header_line)
            self.header, self.header_line = header, (number, line)

    @property
    def _framed(self) -> bool:
        """Whether the header so far is Army Forge's own, which no line of chat replaces."""
        return "++" in self.header_line[1]

    def _unit(self, number: int, line: str) -> None:
        self._keep_bare()
        draft = _unit_line(number, line)
        if self.drafts:
            self.attacks += self.drafts[-1].copies * self.drafts[-1].equipment.attacks
        self.models += draft.copies * draft.unit.size
        check_models(self.models)
        check_attacks(self.attacks)
        self.drafts.append(draft)
        self.interrupted = False

    def _weapons(self, draft: _Draft, line: str) -> None:
        if draft.joins_next or (self.interrupted and draft.equipment.weapons):
            raise InputError(f"These weapons follow no unit. A unit looks like: {EXAMPLE}")
        draft.equipment.add_weapons(line)
        draft.weapon_lines += 1
        self.weapon_lines += 1
        self.interrupted = False

    def finish(self, name: str) -> Reading:
        header = self.header or Header()
        closing = self.bare
        self.bare = [entry for entry in closing if split_count(entry[1])[0]]
        self._keep_bare()
        for number, line in closing:
            if not split_count(line)[0]:
                self.warnings.skipped(number, line)
        units, guesses = arranged(_joined(self.drafts, self._units(header)))
        army = Army(
            header.name or name, units, header.system, header.faction, header.kind, header.book
        )
        warnings = self.warnings.all()
        if header.points not in (None, army.points):
            total = (
                f"The header says {header.points} points, but the units add up to {army.points}."
            )
            warnings = (total, *warnings)
        return Reading(army, warnings, header.is_book, guesses)

    def _units(self, header: Header) -> list[Found]:
        """One for each draft. In a list that counts its rules, one with no count is one model's.

        Older lists count a few things too, so it takes a second sign: a version in the header, or
        a rule counted for a whole squad. With only one of those, the reading is a guess.
        """
        has_counts = any(draft.equipment.rule_counts for draft in self.drafts)
        signs = header.has_version, any(map(_counts_every_model, self.drafts))
        counted = has_counts and any(signs)
        limits = LimitCounter()
        found: list[Found] = []
        for draft in self.drafts:
            try:
                holders = 1 if counted else draft.unit.size
                unit, guesses = read_equipment(draft.unit, draft.equipment, holders)
                limits.add(unit, draft.copies)
            except InputError as error:
                raise _at(draft.number, draft.line, error) from None
            if has_counts and not all(signs):
                guesses = [*guesses, *_rule_guesses(draft, counted)]
            found.append((unit, guesses))
        return found


def _add_rules_line(draft: _Draft, line: str) -> None:
    """The oldest layout's rules. Of two lines of bare names, the first was the weapons."""
    if draft.rules_line and not draft.weapon_lines:
        draft.equipment = Equipment(draft.unit.size)
        draft.equipment.add_weapons(draft.rules_line)
    draft.equipment.add_rules(line)
    draft.awaits_rules = not (draft.weapon_lines or draft.rules_line or "(" in line)
    draft.rules_line = line if draft.awaits_rules else ""


def _counts_every_model(draft: _Draft) -> bool:
    return draft.unit.size > 1 and draft.unit.size in draft.equipment.rule_counts


def _rule_guesses(draft: _Draft, counted: bool) -> list[Guess]:
    names = tuple(dict.fromkeys(rule.name for rule, count in draft.equipment.rules if not count))
    if not names or draft.unit.size == 1 or _counts_every_model(draft):
        return []
    taken = "one model's" if counted else "every model's, as in older lists"
    text = f"{draft.unit.name}: no count is given for {few(names)}. Taken as {taken}."
    return [Guess("rules", text, names)]


def _joined(drafts: Sequence[_Draft], units: Sequence[Found]) -> list[Found]:
    """Every copy of every unit. Copies of a hero are shared out among those of its squad."""
    places, end = [], 0
    squads = defaultdict(list)
    for index, draft in enumerate(drafts):
        places.append(range(end, end := end + draft.copies))
        if not (draft.joins_next or draft.joins_name):
            squads[fold(draft.unit.name)].append(index)
    backwards: list[Found] = []
    following: list[int] = []
    for index, draft in reversed(list(enumerate(drafts))):
        unit, guesses = units[index]
        if not (draft.joins_next or draft.joins_name):
            following = [index]
            backwards += [(unit, guesses)] * draft.copies
            continue
        meant = squads[fold(draft.joins_name)] if draft.joins_name else following
        if following and following[0] in meant:
            meant = following
        guesses = [*guesses, *_join_guesses(draft, len(meant))]
        for copy in reversed(range(draft.copies)):
            squad = places[meant[0]][copy % len(places[meant[0]])] if meant else None
            backwards.append((replace(unit, joined_to=squad), guesses))
    return backwards[::-1]


def _join_guesses(draft: _Draft, squads: int) -> list[Guess]:
    name, wanted = draft.unit.name, quote(draft.joins_name)
    if squads > 1:
        text = f"{name}: {squads} units are called {wanted}. It has joined the first."
    elif not squads and draft.joins_name:
        text = f"{name}: there is no {wanted} to join, so it stands alone."
    elif not squads:
        text = f'No unit follows the "Joined to:" of {name}.'
    elif draft.unit.size > 1:
        text = f"{name} is a squad, but has joined another unit as a hero would."
    else:
        return []
    return [Guess("join", text)]


def _unit_line(number: int, line: str) -> _Draft:
    stats = STATS.search(line)
    if not stats:
        raise InputError(f"It looks like a unit, but cannot be read. A unit looks like: {EXAMPLE}")
    fields = [part.strip() for part in BAR.split(line[stats.end() :])]
    costs = [read_points(match[1]) for part in fields if (match := _COST.fullmatch(part))]
    if len(costs) != 1:
        raise InputError(f"A unit needs one cost in whole points, as in: {EXAMPLE}")
    copies, name = split_count(line[: stats.start()].strip())
    if copies == 0:
        raise InputError("A unit needs 1 or more copies.")
    if stats["size"] is None and ("[" in name or "]" in name):
        raise InputError(f"The size must be a whole number in brackets, as in: {EXAMPLE}")
    size, quality, defense = int(stats["size"] or 1), int(stats["quality"]), int(stats["defense"])
    earned = (part for part in fields if _CAMPAIGN.fullmatch(part) and "xp" in part.lower())
    xp = int(re.sub("[^0-9]", "", next(earned, "0")))
    unit = Unit(tidy_name(name, "unit"), size, quality, defense, costs[0], xp=xp)
    rules = ",".join(p for p in fields if p and not (_COST.fullmatch(p) or _CAMPAIGN.fullmatch(p)))
    if STATS.search(line, stats.end()):
        raise InputError("It holds more than one unit. Put each unit on a line of its own.")
    awaits_rules = bool(stats["old"]) and not rules
    draft = _Draft(number, line, unit, copies or 1, awaits_rules, Equipment(size))
    draft.equipment.add_rules(rules)
    return draft


def _at(number: int, line: str, error: InputError) -> InputError:
    shown = quote(line, 160)
    return InputError(f"Line {number}, {shown}: {error}")
