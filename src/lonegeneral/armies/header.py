"""The first line of Army Forge text: `++ Name - Book (v3.5.3) [GF 750pts] [4 Units] ++`."""

import re
from dataclasses import dataclass

from lonegeneral.armies.kinds import KINDS, Kind, read_kind
from lonegeneral.armies.names import MAX_LIST_NAME
from lonegeneral.engine.text import shortened

POINTS = r"[0-9]{1,3}(?:[,. ][0-9]{3}){1,3}|[0-9]{1,30}"

BOOK_MARK = "[Army Book]"
"""Ours, as are `[Faction: KEY]` and `[Kind: KIND]`: Army Forge has no text for a book."""

_LONGEST = 2_000
_TOTAL = re.compile(rf"\[ ?(?:([a-z]{{2,8}}) )?({POINTS}) ?(?:pts?|points) ?\]", re.IGNORECASE)
_FACTION = re.compile(r"\[faction: ([^\]]+)\]", re.IGNORECASE)
_KIND = re.compile(rf"\[kind: ({'|'.join(KINDS)})\]", re.IGNORECASE | re.ASCII)
_INVALID = re.compile(r"\*{0,2}balance invalid\*{0,2}", re.IGNORECASE)
_VERSION = re.compile(r" ?\(v[0-9][^()]{0,20}\)", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    name: str = ""
    system: str = ""
    points: int | None = None
    faction: str = ""
    has_version: bool = False
    is_book: bool = False
    kind: Kind | None = None
    book: str = ""


def read_header(line: str) -> Header | None:
    """The header that the line is, if it is one. The army is named for its list, else its book."""
    if len(line) > _LONGEST:
        return None
    start, end = line.find("++"), line.rfind("++")
    framed = 0 <= start < end - 1 and (start == 0 or "[" in line[start:end])
    title = line[start + 2 : end] if framed else line
    totals = list(_TOTAL.finditer(title))
    if not totals:
        header = Header(
            _list_name(title), has_version=bool(_VERSION.search(title)), book=_books(title)
        )
        return header if framed and title.strip("+ ") else None
    total = totals[-1]
    faction = _FACTION.search(title, total.end())
    kind = _KIND.search(title, total.end())
    return Header(
        _list_name(title[: total.start()] if framed else title[: total.start()].lstrip("+# ")),
        (total[1] or "").upper(),
        read_points(total[2]),
        faction[1].strip() if faction else "",
        bool(_VERSION.search(title)),
        BOOK_MARK.lower() in title[total.end() :].lower(),
        read_kind(kind[1]) if kind else None,
        _books(title[: total.start()]),
    )


def read_points(digits: str) -> int:
    return int(re.sub("[,. ]", "", digits))


def _books(title: str) -> str:
    """What follows the list's name."""
    dash = max(title.rfind(" - "), title.rfind(" — "))
    books = _VERSION.sub("", title[dash + 3 :]) if dash > 0 else ""
    return " ".join(re.findall(r"[\w'&,]+", books))[:MAX_LIST_NAME]


def _list_name(title: str) -> str:
    name = title[: max(0, title.rfind(" - "), title.rfind(" — "))]
    if not name.strip():
        name = _VERSION.sub("", _INVALID.sub("", title)).strip().removeprefix("- ")
    return shortened(" ".join(name.split()), MAX_LIST_NAME)
