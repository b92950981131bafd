"""One section of a manual in docs/rules/, whose numbers are held to the code and ticked off."""

import re
from pathlib import Path

import pytest

RULES = Path(__file__).parents[2] / "docs" / "rules"
_COUNTS = "zero one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_WORDS = {
    **{word: (n,) for n, word in enumerate(_COUNTS.split())},
    **{word: (n, 1 / n) for n, word in enumerate(_ORDINALS.split(), 1)},
    **dict.fromkeys(("twice", "double", "doubled"), (2,)),
    **dict.fromkeys(("thrice", "triple", "treble", "trebled"), (3,)),
    **{"once": (1,), "sixes": (6,), "half": (0.5,), "quarter": (0.25,), "dozen": (12,)},
    **{"fifteen": (15,), "twenty": (20,), "thirty": (30,), "forty": (40,), "fifty": (50,)},
    "hundred": (100,),
}
_NUMBER = rf"[+−]?\d+(?:[.,]\d+)?%?|\b(?i:{'|'.join(sorted(_WORDS, key=len, reverse=True))})\b"
_EVERYDAY = ("one", "once", "first")
"""These are mostly plain English. They can be checked, but they need not be accounted for."""
_NOT_PROSE = r"(?m)^\*\*Contents:.*|^\d+\. |`[^`]*`|\]\([^)]*\)"


def sections(manual):
    """Each heading of a manual, and its Section."""
    text = (RULES / f"{manual}.md").read_text("utf-8")
    found = list(re.finditer(r"(?ms)^#+ ([^\n]*)\n.*?(?=^#|\Z)", text))
    assert len({match[1] for match in found}) == len(found), "two sections share a heading"
    return {m[1]: Section(manual, m[0], 1 + text.count("\n", 0, m.start())) for m in found}


class Checks(dict):
    """A manual's checks, by heading: `@section("Shots")` adds one."""

    def __call__(self, heading):
        return lambda check: self.setdefault(heading, check)


class Section:
    def __init__(self, manual, text, line):
        self.manual, self.text, self.line = manual, text, line
        self.ticked = set()
        for match in re.finditer(_NOT_PROSE, text):
            self._tick(*match.span())

    def says(self, quote, *values):
        """Wherever the section has these words, each {} holds the code's value.

        A value is a number or exact text. A share is given as a share: 0.8 for "80%", and 0.5 for
        "half". An ellipsis skips words.
        """
        parts = [_pattern(part) for part in quote.split("{}")]
        slots = [f"({_pattern(v) if isinstance(v, str) else _NUMBER})" for v in values]
        pattern = "".join(a + b for a, b in zip(parts, [*slots, ""], strict=True))
        matches = list(re.finditer(pattern, self.text))
        assert matches, f"{self._place(0)} does not say {quote.format(*values)!r}"
        for match in matches:
            for group, value in enumerate(values, 1):
                self._compare(match[group], match.start(group), value)

    def table(self, corner, rows):
        """The table whose first cell is `corner` has just these rows, under its header.

        `rows` gives each first cell its other cells as text, or else every number in them.
        """
        table = re.search(rf"(?m)^\| {re.escape(corner)} ?\|.*\n.*\n((?:\|.*\n?)+)", self.text)
        assert table, f"{self._place(0)} has no table headed {corner!r}"
        lines = list(re.compile(r"\| (.*?) \|(.*)").finditer(self.text, *table.span(1)))
        assert [line[1] for line in lines] == list(rows), self._place(table.start())
        for line in lines:
            wanted, place = list(rows[line[1]]), self._place(line.start())
            if wanted and isinstance(wanted[0], str):
                assert [cell.strip() for cell in line[2].split("|")[:-1]] == wanted, place
            else:
                numbers = self._numbers(*line.span(2))
                assert len(numbers) == len(wanted), f"{place}: the code has {wanted}"
                for number, value in zip(numbers, wanted, strict=True):
                    self._compare(number[0], number.start(), value)
            self._tick(*line.span())

    def excuse(self, words):
        """Tick off the numbers in words that state no rule."""
        matches = list(re.finditer(_pattern(words), self.text))
        for match in matches:
            self._tick(*match.span())
        return bool(matches)

    def unticked(self):
        return [
            f"{self._place(n.start())}: {self.text[max(0, n.start() - 30) : n.end() + 30]!r}"
            for n in self._numbers(0, len(self.text))
            if n.start() not in self.ticked
        ]

    def _numbers(self, start, end):
        found = re.compile(_NUMBER).finditer(self.text, start, end)
        return [number for number in found if number[0].lower() not in _EVERYDAY]

    def _compare(self, written, at, value):
        if not isinstance(value, str):
            right = pytest.approx(float(value)) in _meanings(written)
            assert right, f"{self._place(at)} says {written}, but the code has {value}"
        self._tick(at, at + len(written))

    def _tick(self, start, end):
        self.ticked.update(range(start, end))

    def _place(self, at):
        return f"docs/rules/{self.manual}.md:{self.line + self.text.count(chr(10), 0, at)}"


def _pattern(words):
    gaps = (r"\s+".join(map(re.escape, part.split(" "))) for part in words.split("…"))
    return r"[^|]{0,200}?".join(gaps)


def _meanings(written):
    if written.lower() in _WORDS:
        return _WORDS[written.lower()]
    number = float(written.replace("−", "-").replace(",", "").removesuffix("%"))
    return (number / 100 if written.endswith("%") else number,)


def those(test, among=range(1, 7)):
    """The numbers, by default the faces of a d6, that pass a test: a rule's number, by trial."""
    return [number for number in among if test(number)]


def only(values):
    """The one value that all of these have."""
    (value,) = set(values)
    return value


def percent(share):
    """A share, as the manual rounds it."""
    return round(float(share), 2)
