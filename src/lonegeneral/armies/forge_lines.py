"""The lines of Army Forge text: finding them in what was pasted, and telling what each is."""

import re
from collections.abc import Iterator
from itertools import compress, islice

from lonegeneral.armies.assembly import Warnings
from lonegeneral.armies.model import MAX_MODELS
from lonegeneral.armies.names import is_titled, plain
from lonegeneral.armies.notation import check_profiles, has_profile, open_brackets
from lonegeneral.engine.errors import InputError

TOO_MANY = MAX_MODELS + 1
"""More characters in a line, or more lines of weapons, than any real list has."""
MAX_WRAPS = 5_000
_LONG_RUN = 100
STATS = re.compile(
    r"(?:\[ ?(?P<size>[0-9]{1,30}) ?\] ?(?:\| ?)?|(?P<bar>\| ?))"
    r"Q(?P<old>ua(?:lity)?)? ?(?P<quality>[0-9]{1,9}) ?\+,? ?(?:\| ?)?"
    r"D(?:ef(?:en[sc]e)?)? ?(?P<defense>[0-9]{1,9}) ?\+",
    re.IGNORECASE,
)
JOINED = re.compile(r"(?:[|#] ?)?joined (?:to|with) ?(?::|$)", re.IGNORECASE)
_FRAME = re.compile(r"(?:```|~~~)[\w+-]*|[-=_*~#>`]+")
_LEAD = re.compile(r"(?:> ?|[-*•] |#{1,6} |`+|[0-9]{1,3}[.)] (?=[0-9]+[x×] )){1,9}")
_SENTENCE = re.compile(r"[!?:;@]|\.$")
_SIZE = re.compile(r"\[ ?-?[0-9]{0,30} ?\]")
_QUALITY = re.compile(r"\bQ(?:ua(?:lity)?)? ?(?:\w\+|[0-9]\b)", re.IGNORECASE)
_DEFENSE = re.compile(r"\bD(?:ef(?:en[sc]e)?)? ?\w\+", re.IGNORECASE)
_PRICE = re.compile(r"[0-9] ?(?:pts?|points)\b", re.IGNORECASE)
BAR = re.compile(r"(?<!\\)\|")
_SIGN_OF_A_LIST = re.compile(r"[\[|+(]|joined", re.IGNORECASE)


def looks_like_unit(line: str) -> bool:
    """A stat with any other part of a unit line, or a size with what might be left after it."""
    if STATS.search(line):
        return True
    line = line[:TOO_MANY]
    size = _SIZE.search(line)
    stats = bool(_QUALITY.search(line)) + bool(_DEFENSE.search(line))
    if stats:
        return bool(stats == 2 or size or _PRICE.search(line) or BAR.search(line))
    if size and not has_profile(line):
        rest = line[size.end() :].strip()
        cut_short = rest in ("", "Q") and len(size[0]) <= len("[99]")
        return bool(cut_short or _PRICE.search(rest) or BAR.search(rest))
    return False


def looks_like_rules(line: str, unit_line: str) -> bool:
    """The oldest layout gives rules a line of their own, which must be told from a line of chat."""
    if _SENTENCE.search(line):
        return False
    names = [part.partition("(")[0].strip() for part in line.split(",")]
    short = all(len(name.split()) <= 5 for name in names)
    return short and ("(" in line or unit_line.islower() or any(map(is_titled, names)))


def list_lines(text: str, warnings: Warnings) -> Iterator[tuple[int, str]]:
    """Numbered lines without their chat markup. A list that wraps is one line again."""
    start, brackets = 0, 0
    parts: list[str] = []
    for number, raw in _worth_reading(plain(text), warnings):
        line = _unmarked(raw)
        if not line:
            continue
        if parts and (brackets > 0 or parts[-1].endswith(",")) and _continues(line, brackets):
            if len(parts) > MAX_WRAPS:
                check_profiles(text)
                raise InputError(f"Line {start} runs on over the limit of {MAX_WRAPS:,} lines.")
            comma_lost = parts[-1].endswith(")") and line[0].isupper()
            parts.append(f", {line}" if comma_lost else line)
            brackets += open_brackets(line)
            continue
        if parts:
            yield start, " ".join(parts)
            parts = []
        stats = STATS.search(line)
        if stats or has_profile(line):
            start, parts = number, [line]
            brackets = open_brackets(line[stats.end() :] if stats else line)
        else:
            yield number, line
    if parts:
        yield start, " ".join(parts)


def _worth_reading(text: str, warnings: Warnings) -> Iterator[tuple[int, str]]:
    """Numbered lines. Of a long run with no sign of a list in it, the rest is only counted."""
    number, start = 1, 0
    while start < len(text):
        sign = _SIGN_OF_A_LIST.search(text, start)
        begins = max(start, text.rfind("\n", start, sign.start()) + 1) if sign else len(text)
        if begins > start:
            run = text[start:begins].split("\n")
            yield from islice(compress(enumerate(run, number), map(str.strip, run)), _LONG_RUN)
            warnings.count(max(0, sum(map(bool, map(str.strip, run))) - _LONG_RUN))
            number += len(run) - 1
        start = text.find("\n", begins) + 1 or len(text)
        yield number, text[begins:start]
        number += 1


def _continues(line: str, brackets: int) -> bool:
    if looks_like_unit(line) or JOINED.match(line) or line.startswith("++"):
        return False
    return brackets > 0 or has_profile(line) or looks_like_rules(line, "")


def _unmarked(raw: str) -> str:
    line = " ".join(raw.split())
    if not line or _FRAME.fullmatch(line):
        return ""
    if lead := _LEAD.match(line):
        line = line[lead.end() :]
    if line.startswith("**"):
        line = line.replace("**", "")
    return line.rstrip("`").strip()
