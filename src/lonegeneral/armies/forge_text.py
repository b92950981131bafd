"""Army Forge's "Share as Text", in every layout that it has had."""

import re
from dataclasses import dataclass, field, replace

from lonegeneral.armies.assembly import Warnings, equipped, in_list_order
from lonegeneral.armies.forge_lines import (
    BAR,
    JOINED,
    STATS,
    TOO_MANY,
    list_lines,
    looks_like_rules,
    looks_like_unit,
)
from lonegeneral.armies.header import POINTS, Header, read_header, read_points
from lonegeneral.armies.model import (
    Army,
    LimitCounter,
    Reading,
    Unit,
    check_attacks,
    check_models,
)
from lonegeneral.armies.names import split_count, tidy_name
from lonegeneral.armies.notation import Equipment, check_profiles, has_profile
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote

EXAMPLE = "Line Troops [10] Q5+ D5+ | 120pts | Strider"

_COST = re.compile(rf"({POINTS}) ?(?:pts?|points)\.?", re.IGNORECASE)
_CAMPAIGN = re.compile(r"[0-9]{1,9} ?XP|XP:? ?[0-9]{1,9}|(?:level|lvl) ?[0-9]{1,9}", re.IGNORECASE)


@dataclass
class _Draft:
    """A unit line and what has followed it."""

    number: int
    line: str
    unit: Unit
    copies: int
    awaits_rules: bool
    equipment: Equipment = field(default_factory=Equipment)
    joins_next: bool = False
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
            if last.joins_next:
                self.warnings.skipped(number, joined[0])
            last.joins_next = True
            if rest := line[joined.end() :].strip():
                self._unit(number, rest)
        elif looks_like_unit(line):
            self._unit(number, line)
        elif last and has_profile(line):
            self._keep_bare()
            self._weapons(last, line)
        elif last and last.awaits_rules and looks_like_rules(line, last.line):
            last.equipment.add_rules(line)
            last.awaits_rules = False
        elif last and self._could_be_item(last, line):
            self.bare.append((number, line))
        else:
            self.interrupted = True
            self.warnings.skipped(number, line)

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
        army = Army(header.name or name, self._units(), header.system, header.faction)
        if self.drafts[-1].joins_next:
            self.warnings.add(f'No unit follows the "Joined to:" of {self.drafts[-1].unit.name}.')
        warnings = self.warnings.all()
        if header.points not in (None, army.points):
            total = (
                f"The header says {header.points} points, but the units add up to {army.points}."
            )
            warnings = (total, *warnings)
        return Reading(army, warnings)

    def _units(self) -> tuple[Unit, ...]:
        """In a list that counts its rules, one without a count is a single model's."""
        counted = any(draft.equipment.uses_counts for draft in self.drafts)
        limits = LimitCounter()
        units: list[Unit] = []
        heroes: list[range] = []
        for draft in self.drafts:
            equipment, size = draft.equipment, draft.unit.size
            try:
                rules = equipment.counted_rules(size, 1 if counted else size)
                unit = equipped(draft.unit, rules, equipment.weapons, equipment.gear)
                limits.add(unit, draft.copies)
            except InputError as error:
                raise _at(draft.number, draft.line, error) from None
            places = range(len(units), len(units) + draft.copies)
            units += [unit] * draft.copies
            if draft.joins_next:
                heroes.append(places)
                continue
            for copies in heroes:
                for copy, hero in enumerate(copies):
                    units[hero] = replace(units[hero], joined_to=places[copy % len(places)])
            heroes = []
        return in_list_order(units)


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
    unit = Unit(tidy_name(name, "unit"), size, quality, defense, costs[0])
    rules = ",".join(p for p in fields if p and not (_COST.fullmatch(p) or _CAMPAIGN.fullmatch(p)))
    if STATS.search(line, stats.end()):
        raise InputError("It holds more than one unit. Put each unit on a line of its own.")
    draft = _Draft(number, line, unit, copies or 1, awaits_rules=bool(stats["old"]) and not rules)
    draft.equipment.add_rules(rules)
    return draft


def _at(number: int, line: str, error: InputError) -> InputError:
    shown = quote(line, 160)
    return InputError(f"Line {number}, {shown}: {error}")
