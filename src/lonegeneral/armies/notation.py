"""Reading the notation for rules, items and weapons: `3x Rifle (24", A1, AP(1)), Tough(3)`."""

import re
from dataclasses import dataclass, field

from lonegeneral.armies.model import Rule, Weapon, check_attacks, check_rules
from lonegeneral.armies.names import plain, rule_name, split_count, tidy_name
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote

MAX_BRACKETS = 8

_MARK = re.compile(r"\\.|[()]")
_DEPTH_CHANGE = {"(": 1, ")": -1}
_ESCAPE = re.compile(r"\\(.)")
_ATTACKS = re.compile(r"A ?([0-9]{1,30})", re.IGNORECASE)
_RANGE = re.compile(r"""([0-9]{1,30}) ?(?:"{1,2}|'{1,2}|in|inch|inches)""", re.IGNORECASE)
_RANGE_FIRST = re.compile(r'([0-9]{1,30})" (.+)')
_NUMBER = re.compile(r"[+-]?[0-9]{1,30}")
_WORDY_RATING = re.compile(r"""[^,]*\[[0-9]+\]|[+-]?[0-9]*[dD]?[0-9]+(?:[+"%]|\+[0-9]+)?|[xX]""")
_EVERY_MODEL = 10**9
_ATTACKS_WITHIN = re.compile(r"[(,] ?A ?([0-9]{1,30}) ?[,)]", re.IGNORECASE)
_PROFILE_START = re.compile(r"""\( ?(?:[0-9]{1,30} ?["']|A[0-9])""", re.IGNORECASE)
_RUN_TOGETHER = re.compile(r"[0-9]\)| [0-9]+x ")
_COUNT_FIRST = re.compile(
    r"x?([1-9][0-9]{0,3}) (?!(?:mm|cm|in|inch|gauge|pounder|pdr|lb)\b)([^\W\d].*)", re.IGNORECASE
)
_COUNT_LAST = re.compile(r"(.+?) [x×] ?([1-9][0-9]{0,3})( ?\(.*\))?")
_MOST_A_MODEL = 4
_LONGEST_ENTRY = 1_000
_BARE_RATING = re.compile(
    r"(Tough|AP|Blast|Deadly|Impact|Fear|Caster|Transport) ?([0-9]{1,4})", re.IGNORECASE
)
# What players put between rules in place of a comma. A rating ends its rule, unless what follows
# qualifies it, as in "AP(1) in Melee".
_BETWEEN_RULES = r"""
    \ \+\ (?![0-9]+\b) | ;
    | (?:(?<=\([0-9]\))|(?<=\([0-9+][0-9]\)))(?:\ and\ |\ ?[&/.+]\ ?|\ ?(?=\w)
        (?!(?:in|when|while|if|on|at|to|for|per|vs|against|aura)\b))
    | (?<=[^\W\d])(?<![0-9]x)(?<![0-9]\ x)\ (?=(?:Tough|AP)\ ?\([0-9])
"""
_RULE_MARK = re.compile(rf"\\. | [()] | (?P<gap>, | {_BETWEEN_RULES})", re.IGNORECASE | re.VERBOSE)
_WEAPON_MARK = re.compile(r"\\.|[()]|(?P<gap>,|(?<=[^\\]\))(?:;| [+&] | and ))")
_NEEDS_SHIELD = re.compile(rf"[+;]| (?=(?:Tough|AP)$)|^(?={_BARE_RATING.pattern}$)", re.IGNORECASE)
_NO_RANGE = frozenset({"", "-", "melee"})
_NOTHING = frozenset({"", "-", "—"})


@dataclass
class Equipment:
    """What has been read for a unit of `size` models. A rule's count is None where none was given.

    `loose_counts` says how each count that was not written like `10x` was taken.
    """

    size: int
    rules: list[tuple[Rule, int | None]] = field(default_factory=list)
    weapons: list[Weapon] = field(default_factory=list)
    gear: list[Rule] = field(default_factory=list)
    rule_counts: set[int] = field(default_factory=set)
    uncounted_weapons: list[Weapon] = field(default_factory=list)
    loose_counts: list[str] = field(default_factory=list)
    without_profile: list[str] = field(default_factory=list)
    attacks: int = 0

    def add_rules(self, text: str) -> None:
        """A list in which a bare name is a rule."""
        for entry in _entries(text, _RULE_MARK):
            self._add(entry, None, bare_is_gear=False)

    def add_weapons(self, text: str) -> None:
        """A list in which a bare name is an item without a profile."""
        for entry in _entries(text, _WEAPON_MARK):
            self._add(entry, None, bare_is_gear=True)

    def counted_rules(self, uncounted: int) -> list[Rule]:
        """The rules, given how many models have one that was written without a count."""
        return [
            Rule(rule.name, rule.rating, min(count or uncounted, self.size))
            for rule, count in self.rules
        ]

    def _add(
        self, entry: str, items: int | None, bare_is_gear: bool, in_item: bool = False
    ) -> None:
        count, rest = split_count(entry)
        if count == 0:
            raise InputError(f"{quote(entry)} has a count of 0. Give 1 or more, or leave it out.")
        loose = self._loose_count(rest, bare_is_gear) if count is None else None
        count, rest = loose or (count, rest)
        name, inside, after = _bracketed(rest)
        parts = _entries(inside or "", _RULE_MARK)
        if any(_ATTACKS.fullmatch(part) or _RANGE.fullmatch(part) for part in parts) and (
            bare_is_gear or len(parts) > 1 or _ATTACKS.fullmatch(parts[0])
        ):
            if not bare_is_gear and not in_item and _RUN_TOGETHER.search(name):
                raise InputError(f"{quote(entry)} runs on from a rule. Give weapons a new line.")
            weapon = _weapon(entry, (count or 1) * (items or 1), name, parts, after)
            self._add_weapon(weapon, counted=bool(count or in_item))
            if loose:
                self.loose_counts.append(f"{quote(entry)} is taken as {count}x {weapon.name}.")
        elif inside is None and bare_is_gear:
            self.gear.append(Rule(_name(name, "item"), None, count or 1))
            self.without_profile.append(self.gear[-1].name)
        elif inside is None or after or _rating(inside) is not None:
            rule = _rule(rest)
            if rule.name == "Tough" and not in_item:
                count = count or _EVERY_MODEL
            elif count and not in_item:
                self.rule_counts.add(count)
            self.rules.append((rule, items or count))
        else:
            if rule_name(name) == "Tough":
                raise InputError(f"{quote(entry)} needs a number, as in Tough(3).")
            self.gear.append(Rule(_name(name, "item"), None, count or 1))
            for part in parts:
                self._add(part, count or items, bare_is_gear=False, in_item=True)
        check_rules(len(self.rules) + len(self.weapons) + len(self.gear))

    def _loose_count(self, entry: str, among_weapons: bool) -> tuple[int, str] | None:
        """`10 Rifles` or `Rifle x10`, if the unit could carry so many. `88 Flak` is a name."""
        if len(entry) > _LONGEST_ENTRY:
            return None
        if first := _COUNT_FIRST.fullmatch(entry):
            count, rest = int(first[1]), first[2]
        elif among_weapons and (last := _COUNT_LAST.fullmatch(entry)):
            count, rest = int(last[2]), last[1] + (last[3] or "")
        else:
            return None
        return (count, rest) if count <= _MOST_A_MODEL * self.size else None

    def _add_weapon(self, weapon: Weapon, counted: bool) -> None:
        self.weapons.append(weapon)
        if not counted:
            self.uncounted_weapons.append(weapon)
        self.attacks += weapon.count * weapon.attacks
        check_attacks(self.attacks)


def shielded(rule: str) -> str:
    """A rule's name, with a backslash before whatever would be taken for a rating or a gap."""
    return _NEEDS_SHIELD.sub(r"\\\g<0>", rule)


def read_weapon_rules(text: str) -> tuple[Rule, ...]:
    """The rules of one weapon: `AP(1), Rending`."""
    return _weapon_rules(_entries(" ".join(plain(text).split()), _RULE_MARK))


def read_rating(text: str) -> int | str | None:
    """A rating as a number where it is one."""
    rating = " ".join(plain(text).split())
    if _NUMBER.fullmatch(rating):
        return int(rating)
    return tidy_name(rating, "rating") if rating else None


def _weapon(entry: str, count: int, name: str, parts: list[str], after: str) -> Weapon:
    attacks = [int(match[1]) for part in parts if (match := _ATTACKS.fullmatch(part))]
    rest = [part for part in parts if not _ATTACKS.fullmatch(part)]
    if rest and rest[0] is parts[0] and rest[0].isascii() and rest[0].isdigit():
        rest[0] += '"'
    ranges = [int(match[1]) for part in rest if (match := _RANGE.fullmatch(part))]
    rules = [p for p in rest if not _RANGE.fullmatch(p) and p.lower() not in _NO_RANGE]
    stray = any(split_count(rule)[1][0].isdigit() for rule in rules)
    if len(attacks) != 1 or len(ranges) > 1 or stray or after.strip(".;"):
        raise InputError(
            f"The weapon {quote(entry)} cannot be read. "
            'Write it like 2x Rifle (24", A1, AP(1)), with a comma before the next one.'
        )
    if not ranges and (led := _RANGE_FIRST.fullmatch(name)):
        ranges, name = [int(led[1])], led[2]
    return Weapon(_name(name, "weapon"), count, sum(ranges), attacks[0], _weapon_rules(rules))


def _weapon_rules(parts: list[str]) -> tuple[Rule, ...]:
    """A count, as in `2x Lock-On`, only repeats how many models carry the weapon."""
    return tuple(_rule(split_count(part)[1]) for part in parts)


def _rule(text: str) -> Rule:
    """`Tough(3)`, or `AP(1) in Melee`, whose name is AP in Melee."""
    if bare := _BARE_RATING.fullmatch(text):
        return Rule(rule_name(bare[1]), int(bare[2]))
    name, inside, after = _bracketed(text)
    if "(" in _ESCAPE.sub("", name):
        raise InputError(f"{quote(text)} needs a comma between its rules.")
    rating = _rating(inside or "")
    if rating is None and inside:
        rating = read_rating(_unescaped(inside))
    return Rule(rule_name(_unescaped(f"{name} {after}")), rating)


def _rating(inside: str) -> int | str | None:
    """What brackets hold, if it is a rating and not an item's contents."""
    if len(inside) > 2 and inside[0] == inside[-1] == '"':
        return read_rating(_unescaped(inside[1:-1]))
    if len(inside) <= 80 and (_NUMBER.fullmatch(inside) or _WORDY_RATING.fullmatch(inside)):
        return read_rating(_unescaped(inside))
    return None


def _entries(text: str, marks: re.Pattern[str]) -> list[str]:
    """The text, split at the gaps outside brackets."""
    entries, start, depth = [], 0, 0
    for mark in marks.finditer(text):
        if mark["gap"] is not None and depth == 0:
            entries.append(text[start : mark.start()].strip())
            start = mark.end()
            check_rules(len(entries))
        depth += _DEPTH_CHANGE.get(mark[0], 0)
        if depth > MAX_BRACKETS:
            raise InputError(f"Brackets are nested deeper than the limit of {MAX_BRACKETS}.")
        if depth < 0:
            break
    if depth:
        raise InputError(f"The brackets in {quote(text[start:])} do not pair up.")
    entries.append(text[start:].strip())
    return [entry for entry in entries if entry not in _NOTHING]


def _bracketed(entry: str) -> tuple[str, str | None, str]:
    """What stands before, inside and after an entry's last brackets."""
    if "(" not in entry:
        return entry, None, ""
    opened = closed = -1
    depth = 0
    for mark in _MARK.finditer(entry):
        if mark[0] == "(" and depth == 0:
            if closed > 0 and _ATTACKS_WITHIN.search(entry, opened, closed + 1):
                break  # a weapon with no comma after it: the caller sees what follows
            opened = mark.start()
        depth += _DEPTH_CHANGE.get(mark[0], 0)
        if mark[0] == ")" and depth == 0:
            closed = mark.start()
    if closed < 0:
        return entry, None, ""
    return entry[:opened].strip(), entry[opened + 1 : closed].strip(), entry[closed + 1 :].strip()


def has_profile(text: str) -> bool:
    """Whether the text holds a weapon's profile, or something that was meant as one."""
    return bool(_ATTACKS_WITHIN.search(text) or _PROFILE_START.search(text))


def check_profiles(text: str) -> None:
    """Refuse a flood of weapons at a glance, before any of them is read in full."""
    attacks = 0
    for weapons, profile in enumerate(_ATTACKS_WITHIN.finditer(text), 1):
        check_rules(weapons)
        attacks += int(profile[1])
        check_attacks(attacks)


def open_brackets(text: str) -> int:
    """How many more brackets the text opens than it closes."""
    bare = _ESCAPE.sub("", text) if "\\" in text else text
    return bare.count("(") - bare.count(")")


def _name(text: str, what: str) -> str:
    return tidy_name(_unescaped(text), what)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(r"\1", text)
