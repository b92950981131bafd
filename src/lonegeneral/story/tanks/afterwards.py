"""How boldly each side was played, and how lucky it was."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from statistics import NormalDist, fmean

from lonegeneral.engine.cards import SUITS
from lonegeneral.engine.events import Event
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import percent
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.events import Fired, LeaderLost, Moved
from lonegeneral.rules.tanks.shots import ShotResult
from lonegeneral.rules.tracks.attempt import MOST_DICE, Attempt, CardMeaning
from lonegeneral.rules.tracks.events import Activated
from lonegeneral.rules.tracks.odds import chosen_odds, off_track_odds
from lonegeneral.story.blocks import Block, Paragraph, Table

CLEAR_GAP = 0.12
"""A difference in boldness that is worth remarking on."""
LUCKY = 0.75
_HARM: dict[ShotResult, int] = {
    "none": 0,
    "rattled": 1,
    "damaged": 1,
    "knocked_out": 2,
    "exploded": 2,
}


@dataclass
class Luck:
    """A running total of some rolls, beside what their odds promised."""

    got: int = 0
    expected: float = 0.0
    variance: float = 0.0

    def add(self, got: int, odds: Iterable[tuple[int, Fraction]]) -> None:
        chances = [(value, float(chance)) for value, chance in odds]
        mean = sum(value * chance for value, chance in chances)
        self.got += got
        self.expected += mean
        self.variance += sum((value - mean) ** 2 * chance for value, chance in chances)

    def add_try(self, success: bool, chance: Fraction) -> None:
        self.add(success, ((0, 1 - chance), (1, chance)))

    @property
    def deviations(self) -> float:
        return (self.got - self.expected) / sqrt(self.variance) if self.variance > 1e-9 else 0.0

    def __str__(self) -> str:
        return f"{self.got} ({self.expected:.1f})"


class SideRecord:
    """One side's battle."""

    def __init__(self, battlefield: Battlefield, side: int, events: Iterable[Event]) -> None:
        ours = {member.name for member in battlefield.forces[side].tank}
        self.chosen: list[int] = []
        self.moves: list[Moved] = []
        self.cards, self.actions, self.hits, self.kills, self.harm = (Luck() for _ in range(5))
        suits = len(battlefield.forces[side].suits)
        for event in events:
            match event:
                case Activated(attempt) if attempt.side == side:
                    self._activated(attempt, suits)
                case Moved(tank, path) if tank in ours and path[1:]:
                    self.moves.append(event)
                case Fired(shot) if shot.shooter in ours:
                    self._fired(event)
                case LeaderLost(loser, suit) if loser == side and suit:
                    suits -= 1

    def _activated(self, attempt: Attempt, suits: int) -> None:
        if attempt.chosen:
            self.chosen.append(attempt.chosen)
        if attempt.reading != CardMeaning.FIRST_JOKER:
            self.cards.add_try(attempt.reading == CardMeaning.ON_TRACK, Fraction(suits, len(SUITS)))
        if attempt.reading == CardMeaning.OFF_TRACK:
            odds = off_track_odds(attempt.aggressiveness, attempt.quality, attempt.bonus)
        else:
            odds = chosen_odds(attempt.chosen or MOST_DICE, attempt.quality, attempt.bonus)
        self.actions.add(attempt.actions, enumerate(odds.earned))

    def _fired(self, fired: Fired) -> None:
        odds, harm = fired.shot.odds, _HARM[fired.effect]
        self.hits.add_try(harm > 0, 1 - odds["none"])
        self.kills.add_try(harm == 2, odds["knocked_out"] + odds["exploded"])
        self.harm.add(harm, ((_HARM[effect], chance) for effect, chance in odds.items()))

    @property
    def advances(self) -> int:
        return sum(move.closed > 0 for move in self.moves)

    @property
    def risks(self) -> int:
        return sum(move.guns > 0 for move in self.moves)

    @property
    def boldness(self) -> float | None:
        """From 0 to 1: the mean of the dice chosen, the advances and the risks, as shares."""
        shares = [count / len(self.moves) for count in (self.advances, self.risks) if self.moves]
        if self.chosen:
            shares.append((fmean(self.chosen) - 1) / (MOST_DICE - 1))
        return fmean(shares) if shares else None

    @property
    def luck(self) -> float:
        """Roughly, the share of battles in which the same rolls would have gone worse."""
        return NormalDist().cdf((self.actions.deviations + self.harm.deviations) / sqrt(2))


def afterwards(battlefield: Battlefield, events: Sequence[Event]) -> list[Block]:
    names = battlefield.scenario.names
    sides = [SideRecord(battlefield, side, events) for side in (0, 1)]
    moves = [
        ["Moves that closed in", *(f"{s.advances} of {len(s.moves)}" for s in sides)],
        ["Moves under the guns", *(f"{s.risks} of {len(s.moves)}" for s in sides)],
    ]
    rows = [
        ["Boldness", *("none yet" if s.boldness is None else percent(s.boldness) for s in sides)],
        ["Dice, given the choice", *(f"{fmean(s.chosen):.1f}" if s.chosen else "–" for s in sides)],
        *(() if battlefield.setup.scale else moves),
        ["Luck (50% is average)", *(percent(s.luck) for s in sides)],
        ["On the track (expected)", *(str(s.cards) for s in sides)],
        ["Actions (expected)", *(str(s.actions) for s in sides)],
        ["Hits (expected)", *(str(s.hits) for s in sides)],
        ["Kills (expected)", *(str(s.kills) for s in sides)],
    ]
    verdict = f"{_bolder(names, sides)} {_luckier(names, sides)}".strip()
    return [Paragraph(verdict), Table(("Measure", *names), rows)]


def _bolder(names: Sequence[str], sides: Sequence[SideRecord]) -> str:
    ours, theirs = (side.boldness for side in sides)
    if ours is None or theirs is None:
        return ""
    if abs(ours - theirs) < CLEAR_GAP:
        return "Neither side was played much more boldly."
    return f"The bolder side was {inline(names[theirs > ours])}."


def _luckier(names: Sequence[str], sides: Sequence[SideRecord]) -> str:
    ours, theirs = ((s.actions.deviations + s.harm.deviations) for s in sides)
    advantage = NormalDist().cdf((ours - theirs) / 2)
    if 1 - LUCKY < advantage < LUCKY:
        return "The dice favoured neither side much."
    return f"The dice favoured {inline(names[theirs > ours])}."
