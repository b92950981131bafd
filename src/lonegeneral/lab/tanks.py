"""Simulated tank battles, played by the same rules and dice as a real one."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from lonegeneral.engine import headless
from lonegeneral.engine.dealer import Dealer
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Choice
from lonegeneral.rules.tanks.events import Fired
from lonegeneral.rules.tanks.rules import TanksRules, phase
from lonegeneral.rules.tanks.scenario import Scenario, TanksSetup
from lonegeneral.rules.tanks.state import TanksState
from lonegeneral.rules.tracks.events import Activated

Player = Callable[[TanksRules, TanksState, Stream], str]
"""Something that answers one side's choices."""


@dataclass(frozen=True)
class Playtest:
    """`wins`, `draws` and `endings` are shares of the games; `activations` and `turns` are
    medians; `flank_kills` is the share of kills that came from the side or rear."""

    sides: tuple[str, ...]
    games: int
    seconds: float
    wins: tuple[float, ...]
    draws: float
    activations: float
    turns: float
    flank_kills: float
    endings: dict[str, float]
    lengths: tuple[int, ...]
    """How many games ended in turn 1, in turn 2, and so on."""


def random_player(rules: TanksRules, state: TanksState, tie_breaks: Stream) -> str:
    """Any kind of order with equal chance, then any of that kind: so it fires as often as moves."""
    prompt = rules.prompt(state)
    assert isinstance(prompt, Choice)
    values = [option.value for option in prompt.options]
    verb = tie_breaks.pick(sorted({value.split()[0] for value in values}))
    return tie_breaks.pick([value for value in values if value.split()[0] == verb])


def always_rolling(dice: int) -> Player:
    """The bot, but for its choice of dice."""

    def player(rules: TanksRules, state: TanksState, tie_breaks: Stream) -> str:
        return str(dice) if phase(state) == "dice" else rules.bot(state, tie_breaks)

    return player


BOTS: tuple[Player, Player] = (TanksRules.bot, TanksRules.bot)


def play(
    rules: TanksRules, seed: int, players: Sequence[Player] = BOTS
) -> tuple[TanksState, list[Event]]:
    """One whole game, with a player for each side."""

    def policy(state: TanksState, tie_breaks: Stream) -> str:
        return players[state.field.side](rules, state, tie_breaks)

    return headless.play(rules, Dealer(Dice(seed)), policy)


def game_seeds(games: int, seed: int) -> Iterator[int]:
    stream = Stream((seed, "playtest"))
    return (stream.below(2**31) for _ in range(games))


def playtest(
    scenario: Scenario | Callable[[int], Scenario],
    games: int,
    seed: int,
    progress: Callable[[float], None] = lambda done: None,
    players: Sequence[Player] = BOTS,
    turnover_price: int = TanksSetup.turnover_price,
) -> Playtest:
    """Play a scenario over and over or, given a maker of scenarios, a new one for each seed."""
    began = time.perf_counter()
    winners: Counter[int | None] = Counter()
    endings: Counter[str] = Counter()
    arcs: Counter[str] = Counter()
    activations, turns = [], []
    for number, game_seed in enumerate(game_seeds(games, seed), 1):
        played = scenario if isinstance(scenario, Scenario) else scenario(game_seed)
        state, events = play(TanksRules(TanksSetup(played, (), turnover_price)), game_seed, players)
        assert state.result
        winners[state.result.winner] += 1
        endings[state.result.ending] += 1
        activations.append(sum(isinstance(event, Activated) for event in events))
        turns.append(state.field.turn)
        shots = (event for event in events if isinstance(event, Fired))
        arcs.update(e.shot.arc for e in shots if e.effect in ("knocked_out", "exploded"))
        progress(number / games)
    return Playtest(
        sides=tuple(played.names),
        games=games,
        seconds=time.perf_counter() - began,
        wins=(winners[0] / games, winners[1] / games),
        draws=winners[None] / games,
        activations=median(activations),
        turns=median(turns),
        flank_kills=1 - arcs["front"] / arcs.total() if arcs else 0.0,
        endings={ending: times / games for ending, times in endings.most_common()},
        lengths=tuple(turns.count(turn) for turn in range(1, max(turns) + 1)),
    )
