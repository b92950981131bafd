"""The sign that stands for each tank on the map.

Manual: tanks.md, "Tanks".
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import count
from unicodedata import east_asian_width

LONGEST_TAG = 3


def tags_for(names: Iterable[str]) -> dict[str, str]:
    """For each name, the shortest sign that it suggests and that no other name suggests too."""
    words = {name: _words(name) for name in names}
    wishes = {name: _wishes(own, words.values()) for name, own in words.items()}
    tags: dict[str, str] = {}
    for round_ in zip(*wishes.values(), strict=True):
        open_ = {name: tag for name, tag in zip(words, round_, strict=True) if name not in tags}
        claims = Counter([*open_.values(), *tags.values()])
        tags |= {n: tag for n, tag in open_.items() if claims[tag] == 1 and _fits(tag)}
    spare = (str(number) for number in count(1) if str(number) not in tags.values())
    return {name: tags.get(name) or next(spare) for name in words}


def _words(name: str) -> list[str]:
    """Its runs of digits and of letters, without those too wide for a terminal's map."""
    narrow = "".join(sign for sign in name.upper() if east_asian_width(sign) not in "WF")
    return re.findall(r"\d+|[^\W\d_]+", narrow) or [""]


def _wishes(words: list[str], everyone: Iterable[list[str]]) -> tuple[str, ...]:
    """The best first: "Tiger 12" wishes for 12 and then T12, and "Ajax" for A and then AJ."""
    initial, last, whole = words[0][:1], words[-1], "".join(words)
    numbered = last.isdigit() or (len(words) > 1 and re.fullmatch(r".|[IVX]{2,3}", last))
    ending = last[-LONGEST_TAG:] if numbered else last[:1] * (len(words) > 1)
    others = ("".join(other) for other in everyone if other is not words)
    shared = max((_shared(whole, other) for other in others), default=0)
    return (
        ending if numbered else initial,
        initial + ending if ending else "",
        "".join(filter(str.isdigit, words)),
        initial + whole[max(shared, 1) :][:1],
        initial + whole[max(shared, 1) :][:1] + whole[-1:],
    )


def _shared(one: str, other: str) -> int:
    """How many characters two names begin with alike."""
    return sum(one[:length] == other[:length] for length in range(1, len(one) + 1))


def _fits(tag: str) -> bool:
    return 0 < len(tag) <= LONGEST_TAG
