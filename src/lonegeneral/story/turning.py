"""The short report of any game: the moments that swung it, with the player's own words between."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from lonegeneral.story.blocks import Block, Heading, Paragraph

MOST_POINTS = 6
DECISIVE = 100.0
"""The weight of the moment that ended a game, which is always told."""
_REPEAT = 0.6
"""What a moment is still worth after one with the same title has been told."""


@dataclass(frozen=True)
class TurningPoint:
    """What happened at one step. `when` is its part of the game, such as "Turn 3".

    The parts are the report's headings, each with the `title` of its weightiest point. A `weight`
    runs from 1, for a moment that is barely worth telling, to about 10. A note or a map has none.
    """

    step: int
    when: str
    blocks: Sequence[Block]
    title: str = ""
    weight: float = 0


@dataclass(frozen=True)
class ShortReport:
    opening: Sequence[Block]
    points: Sequence[TurningPoint]
    closing: Sequence[Block] = ()


def paragraph(*sentences: str) -> list[Block]:
    """One paragraph of those that are not empty, or none."""
    text = " ".join(filter(None, sentences))
    return [Paragraph(text)] if text else []


def weightiest(points: Iterable[TurningPoint], most: int = MOST_POINTS) -> list[TurningPoint]:
    """The few that mattered most, in the order given. Each repeat of a title counts for less."""
    given, told = list(points), Counter[str]()
    worth = {}
    for at in sorted(range(len(given)), key=lambda at: -given[at].weight):
        worth[at] = given[at].weight * _REPEAT ** told[given[at].title]
        told[given[at].title] += 1
    best = sorted(worth, key=lambda at: -worth[at])[:most]
    return [given[at] for at in sorted(best) if worth[at] >= 1]


def short_blocks(report: ShortReport, asides: Iterable[TurningPoint]) -> list[Block]:
    """The report, with the player's notes and photographs at the steps where they were made."""
    blocks = list(report.opening)
    in_order = sorted([*report.points, *asides], key=lambda point: point.step)
    for when, run in groupby(in_order, lambda point: point.when):
        points = list(run)
        title = max(points, key=lambda point: point.weight).title
        blocks.append(Heading(f"{when}: {title}" if title else when))
        blocks += [block for point in points for block in point.blocks]
    return [*blocks, *report.closing]
