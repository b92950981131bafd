"""Balancing a generated mission: first how much it asks, then how long its clock runs.

It counts games and never seconds, and needs no NumPy, so a request gives the same mission on every
machine.

Manual: pool.md, "Generated missions".
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from lonegeneral.engine.checks import check_range
from lonegeneral.engine.dice import Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.rules.pool.missions.building import (
    LONGEST_CLOCK,
    SHORTEST_CLOCK,
    Strength,
    build,
    ladder,
)
from lonegeneral.rules.pool.missions.plan import MissionRequest, Plan
from lonegeneral.rules.pool.missions.trials import Trial, Trials
from lonegeneral.rules.pool.scenario import WIN_RATES, middle_of
from lonegeneral.rules.pool.state import WINS, Balance, PoolSetup

Progress = Callable[[float], None]
GAMES = 200
"""Played by the mission as it is finally made."""
DRAWS = 3
_GLANCE, _LOOK = 24, 60
_USUAL_EFFORT, _MOST_EFFORT = 500, 800
"""Games played for one draw."""
_NEAR, _FAR = 0.05, 0.13
"""From the middle of the band: near enough to stop, and too far to be worth more games."""
_CLOCKS_SHARE = 0.25
"""Of the losses, what is left for the clock to decide, so that stalling never pays."""


@dataclass(frozen=True)
class Tuning:
    """What balancing found. With its request, it gives the mission with no more simulation."""

    draw: int
    rung: int
    clock: int
    wins: int


def generate(request: MissionRequest, progress: Progress = lambda done: None) -> PoolSetup:
    """A balanced mission, as the set-up of a game."""
    return mission(request, tune(request, progress))


def mission(request: MissionRequest, tuning: Tuning) -> PoolSetup:
    plan = request.plan(tuning.draw)
    rungs = ladder(plan)
    check_range("The rung", tuning.rung, 0, len(rungs) - 1)
    check_range("The clock", tuning.clock, SHORTEST_CLOCK, LONGEST_CLOCK)
    setup = build(plan, rungs[tuning.rung], tuning.clock)
    balance = Balance(request.seed, tuning.wins, GAMES)
    return replace(setup, miniatures=request.miniatures, balance=balance)


def tune(request: MissionRequest, progress: Progress = lambda done: None) -> Tuning:
    """A plan that misses its band, or needs grit, gives way to another. The best is kept."""
    low, high = WIN_RATES[request.difficulty]

    def faults(tuning: Tuning) -> tuple[float, int]:
        rate = tuning.wins / GAMES
        return max(0, low - rate, rate - high), ladder(request.plan(tuning.draw))[tuning.rung].grit

    found: list[Tuning] = []
    played = 0

    def count() -> None:
        nonlocal played
        played += 1
        progress(1 - 0.2 ** (played / _USUAL_EFFORT))

    for draw in range(DRAWS):
        found.append(_Search(request, draw, count).run())
        if not any(faults(found[-1])):
            break
    best = min(found, key=faults)
    if not best.wins:
        slow = " With stats, a low Move or Fight can do that: try without." * request.stats
        raise InputError(f"This warband won no simulated game of even the gentlest mission.{slow}")
    progress(1)
    return best


class Gauge:
    """A plan's simulated games at each rung and clock. They are played once, as they are needed."""

    def __init__(self, plan: Plan, count: Callable[[], None] = lambda: None) -> None:
        self.plan, self.count = plan, count
        self.rungs = ladder(plan)
        self.played: dict[tuple[int, int], list[Trial]] = {}
        self._trials: dict[tuple[int, int], Trials] = {}

    def for_chance(self, aim: float) -> tuple[Strength, int]:
        """A strength and a clock at which about that share is won: rougher than `tune`, and quick.

        Under a shorter clock dice are spent sooner, so it looks again with one to spare.
        """
        rung = self.roughly(aim)
        clock = _tightened(self.games((rung, LONGEST_CLOCK), _LOOK), LONGEST_CLOCK + 1, aim)
        clock = min(LONGEST_CLOCK, clock + 1)
        clock = _tightened(self.games((rung, clock), _LOOK), clock + 1, aim)
        self._trials.clear()  # they are large, and a campaign keeps its gauges
        return self.rungs[rung], clock

    def roughly(self, aim: float) -> int:
        """The harshest rung that is still too easy with the longest clock, by halving."""
        wanted = aim + _CLOCKS_SHARE * (1 - aim)
        low, high = 0, len(self.rungs) - 1
        while low < high:
            middle = (low + high + 1) // 2
            if _wins(self.games((middle, LONGEST_CLOCK), _GLANCE)) >= int(wanted * _GLANCE):
                low = middle
            else:
                high = middle - 1
        return low

    def games(self, at: tuple[int, int], count: int) -> list[Trial]:
        """Game number n has the same deck at every strength, so that luck hides no difference."""
        games = self.played.setdefault(at, [])
        while len(games) < count:
            if at not in self._trials:
                self._trials[at] = Trials(build(self.plan, self.rungs[at[0]], at[1]))
            stream = Stream(("balance", self.plan.request.seed, len(games)))
            games.append(self._trials[at].play(stream))
            self.count()
        return games[:count]


class _Search(Gauge):
    def __init__(self, request: MissionRequest, draw: int, count: Callable[[], None]) -> None:
        super().__init__(request.plan(draw), count)
        self.draw, self.aim = draw, middle_of(request.difficulty)

    def run(self) -> Tuning:
        at, tried = (self.roughly(self.aim), LONGEST_CLOCK), []
        while at not in tried and self._effort() < _MOST_EFFORT:
            tried.append(at)
            misled = at[1] == LONGEST_CLOCK and self._effort() > _USUAL_EFFORT
            games = self._games(at, GAMES if misled else _LOOK)
            if self._miss(at) < _FAR and not self._can_tighten(at):
                games = self._games(at, GAMES)
                if self._miss(at) <= _NEAR:
                    break
            at = self._next(at, games)
        at = min(tried, key=lambda at: self._miss(at) + _NEAR * (len(self.played[at]) < GAMES))
        return Tuning(self.draw, *at, _wins(self._games(at, GAMES)))

    def _next(self, at: tuple[int, int], games: list[Trial]) -> tuple[int, int]:
        rung, clock = at
        short = self.aim - _wins(games) / len(games)
        if short <= 0 or self._can_tighten(at):
            tighter = _tightened(games, clock, self.aim)
            too_easy = _wins(games, tighter) / len(games) > self.aim + _NEAR
            if too_easy and tighter == SHORTEST_CLOCK and rung + 1 < len(self.rungs):
                return rung + 1, LONGEST_CLOCK
            return rung, tighter
        # A longer clock saves about as many games a step as were won in each of its last two.
        a_step = (_wins(games) - _wins(games, clock - 2)) / len(games) / 2
        for longer in range(clock + 1, min(clock + 3, LONGEST_CLOCK) + 1):
            if (longer - clock) * a_step > short - _NEAR / 2:
                return rung, longer
        return max(0, rung - 1), LONGEST_CLOCK

    def _can_tighten(self, at: tuple[int, int]) -> bool:
        """Whether the clock is still the longest, in a mission that is not too hard."""
        games = self.played[at]
        return at[1] == LONGEST_CLOCK and _wins(games) / len(games) > self.aim - _NEAR / 2

    def _games(self, at: tuple[int, int], count: int) -> list[Trial]:
        """At least this many: all that have been played."""
        self.games(at, count)
        return self.played[at]

    def _miss(self, at: tuple[int, int]) -> float:
        games = self.played[at]
        return abs(_wins(games) / len(games) - self.aim)

    def _effort(self) -> int:
        return sum(len(games) for games in self.played.values())


def _tightened(games: list[Trial], clock: int, aim: float) -> int:
    """The shorter clock that would have left the right share of these games won."""
    shorter = range(SHORTEST_CLOCK, max(clock, SHORTEST_CLOCK + 1))
    return min(shorter, key=lambda limit: abs(_wins(games, limit) / len(games) - aim))


def _wins(games: list[Trial], limit: int = LONGEST_CLOCK) -> int:
    """The games that were won, before the clock got to `limit`."""
    return sum(game.ending in WINS and game.clock < limit for game in games)
