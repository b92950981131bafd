"""Army Forge's "Share as Text", in every layout that it has had."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from lonegeneral.armies.assembly import Warnings, equipped, in_list_order
from lonegeneral.armies.header import POINTS, Header, read_header, read_points
from lonegeneral.armies.model import (
    MAX_MODELS,
    Army,
    Reading,
    Tally,
    Unit,
    check_attacks,
    check_models,
)
from lonegeneral.armies.names import is_titled, plain, split_count, tidy_name
from lonegeneral.armies.notation import Kit, check_profiles, has_profile, open_brackets
from lonegeneral.table.errors import InputError
from lonegeneral.table.text import quote

EXAMPLE = "Line Troops [10] Q5+ D5+ | 120pts | Strider"

# More characters in a line, or more lines of weapons, than any real list has.
_FLOOD = MAX_MODELS + 1
_STATS = re.compile(
    r"(?:\[ ?(?P<size>[0-9]{1,30}) ?\] ?(?:\| ?)?|(?P<bar>\| ?))"
    r"Q(?P<old>ua(?:lity)?)? ?(?P<quality>[0-9]{1,9}) ?\+,? ?(?:\| ?)?"
    r"D(?:ef(?:en[sc]e)?)? ?(?P<defense>[0-9]{1,9}) ?\+",
    re.IGNORECASE,
)
_COST = re.compile(rf"({POINTS}) ?(?:pts?|points)\.?", re.IGNORECASE)
_CAMPAIGN = re.compile(r"[0-9]{1,9} ?XP|XP:? ?[0-9]{1,9}|(?:level|lvl) ?[0-9]{1,9}", re.IGNORECASE)
_JOINED = re.compile(r"(?:[|#] ?)?joined (?:to|with) ?(?::|$)", re.IGNORECASE)
_FRAME = re.compile(r"(?:```|~~~)[\w+-]*|[-=_*~#>`]+")
_LEAD = re.compile(r"(?:> ?|[-*•] |#{1,6} |`+|[0-9]{1,3}[.)] (?=[0-9]+[x×] )){1,9}")
_SENTENCE = re.compile(r"[!?:;@]|\.$")
_SIZE = re.compile(r"\[ ?-?[0-9]{0,30} ?\]")
_QUALITY = re.compile(r"\bQ(?:ua(?:lity)?)? ?(?:\w\+|[0-9]\b)", re.IGNORECASE)
_DEFENSE = re.compile(r"\bD(?:ef(?:en[sc]e)?)? ?\w\+", re.IGNORECASE)
_PRICE = re.compile(r"[0-9] ?(?:pts?|points)\b", re.IGNORECASE)
_BAR = re.compile(r"(?<!\\)\|")


@dataclass
class _Draft:
    """A unit line and what has followed it."""

    number: int
    line: str
    unit: Unit
    copies: int
    awaits_rules: bool
    kit: Kit = field(default_factory=Kit)
    joins_next: bool = False
    weapon_lines: int = 0


def has_unit_line(text: str) -> bool:
    return bool(_STATS.search(text))


def read_text(text: str, name: str) -> Reading | None:
    """The list in the text, or None when no line of it looks like a unit."""
    if not any(mark in text for mark in "[|+"):
        return None
    reader = _Reader()
    glanced = False
    for number, line in _lines(text):
        if not glanced and (len(line) > _FLOOD or reader.weapon_lines > _FLOOD):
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

    def take(self, number: int, line: str) -> None:
        last = self.drafts[-1] if self.drafts else None
        header = read_header(line)
        if header and (line.startswith("++") or not (_STATS.search(line) or has_profile(line))):
            self._header(number, header)
            if _STATS.search(rest := line.rpartition("++")[2].strip()):
                self._unit(number, rest)
        elif last and (joined := _JOINED.match(line)):
            last.joins_next = True
            if rest := line[joined.end() :].strip():
                self._unit(number, rest)
        elif _looks_like_unit(line):
            self._unit(number, line)
        elif last and has_profile(line):
            self._weapons(last, line)
        elif last and last.awaits_rules and _looks_like_rules(line, last.line):
            last.kit.add_rules(line)
            last.awaits_rules = False
        elif last and last.weapon_lines > 1 and _looks_like_rules(line, last.line):
            self._weapons(last, line)  # with a line for each weapon, an item gets one too
        else:
            self.interrupted = True
            self.warnings.add("" if self.warnings.full else f"Skipped line {number}: {quote(line)}")

    def _header(self, number: int, header: Header) -> None:
        if self.drafts:
            self.warnings.add(f"Line {number} starts another list. Its units are included.")
        elif self.header is None or header.points is not None:
            self.header = header

    def _unit(self, number: int, line: str) -> None:
        draft = _unit_line(number, line)
        if self.drafts:
            self.attacks += self.drafts[-1].copies * self.drafts[-1].kit.attacks
        self.models += draft.copies * draft.unit.size
        check_models(self.models)
        check_attacks(self.attacks)
        self.drafts.append(draft)
        self.interrupted = False

    def _weapons(self, draft: _Draft, line: str) -> None:
        if draft.joins_next or (self.interrupted and draft.kit.weapons):
            raise InputError(f"These weapons follow no unit. A unit looks like: {EXAMPLE}")
        draft.kit.add_weapons(line)
        draft.weapon_lines += 1
        self.weapon_lines += 1
        self.interrupted = False

    def finish(self, name: str) -> Reading:
        header = self.header or Header()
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
        counted = any(draft.kit.uses_counts for draft in self.drafts)
        tally = Tally()
        units: list[Unit] = []
        heroes: list[range] = []
        for draft in self.drafts:
            kit, size = draft.kit, draft.unit.size
            try:
                rules = kit.counted_rules(size, 1 if counted else size)
                unit = equipped(draft.unit, rules, kit.weapons, kit.gear)
                tally.add(unit, draft.copies)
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
    stats = _STATS.search(line)
    if not stats:
        raise InputError(f"It looks like a unit, but cannot be read. A unit looks like: {EXAMPLE}")
    fields = [part.strip() for part in _BAR.split(line[stats.end() :])]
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
    if _STATS.search(line, stats.end()):
        raise InputError("It holds more than one unit. Put each unit on a line of its own.")
    draft = _Draft(number, line, unit, copies or 1, awaits_rules=bool(stats["old"]) and not rules)
    draft.kit.add_rules(rules)
    return draft


def _looks_like_unit(line: str) -> bool:
    """A stat with any other part of a unit line, or a size with what might be left after it."""
    if _STATS.search(line):
        return True
    line = line[:_FLOOD]
    size = _SIZE.search(line)
    stats = bool(_QUALITY.search(line)) + bool(_DEFENSE.search(line))
    if stats:
        return bool(stats == 2 or size or _PRICE.search(line) or _BAR.search(line))
    if size and not has_profile(line):
        rest = line[size.end() :].strip()
        cut_short = rest in ("", "Q") and len(size[0]) <= len("[99]")
        return bool(cut_short or _PRICE.search(rest) or _BAR.search(rest))
    return False


def _looks_like_rules(line: str, unit_line: str) -> bool:
    """The oldest layout gives rules a line of their own, which must be told from a line of chat."""
    if _SENTENCE.search(line):
        return False
    names = [part.partition("(")[0].strip() for part in line.split(",")]
    short = all(len(name.split()) <= 5 for name in names)
    return short and ("(" in line or unit_line.islower() or any(map(is_titled, names)))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines without their chat markup. A list that wraps is one line again."""
    start, brackets = 0, 0
    parts: list[str] = []
    for number, raw in enumerate(plain(text).split("\n"), 1):
        line = _unmarked(raw)
        if not line:
            continue
        if parts and (brackets > 0 or parts[-1].endswith(",")) and _continues(line, brackets):
            comma_lost = parts[-1].endswith(")") and line[0].isupper()
            parts.append(f", {line}" if comma_lost else line)
            brackets += open_brackets(line)
            continue
        if parts:
            yield start, " ".join(parts)
            parts = []
        stats = _STATS.search(line)
        if stats or has_profile(line):
            start, parts = number, [line]
            brackets = open_brackets(line[stats.end() :] if stats else line)
        else:
            yield number, line
    if parts:
        yield start, " ".join(parts)


def _continues(line: str, brackets: int) -> bool:
    if _looks_like_unit(line) or _JOINED.match(line) or line.startswith("++"):
        return False
    return brackets > 0 or has_profile(line) or _looks_like_rules(line, "")


def _unmarked(raw: str) -> str:
    line = " ".join(raw.split())
    if not line or _FRAME.fullmatch(line):
        return ""
    if lead := _LEAD.match(line):
        line = line[lead.end() :]
    if line.startswith("**"):
        line = line.replace("**", "")
    return line.rstrip("`").strip()


def _at(number: int, line: str, error: InputError) -> InputError:
    shown = quote(line, 160)
    return InputError(f"Line {number}, {shown}: {error}")
