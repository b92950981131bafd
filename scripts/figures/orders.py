"""Battles under orders, die by die. Give a folder to play the army lists in it instead:

python -m scripts.figures.orders FOLDER [SCALE]
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from statistics import mean

from lonegeneral.armies.model import Army
from lonegeneral.armies.reading import read_army
from lonegeneral.engine import headless
from lonegeneral.engine.dealer import Dealer
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import percent
from lonegeneral.lab.battle.forecast import forecast
from lonegeneral.rules.battle.events import Ordered
from lonegeneral.rules.battle.forces import BattleSetup, force_of
from lonegeneral.rules.battle.options import PRESETS
from lonegeneral.rules.battle.orders import ORDERS, TAUGHT
from lonegeneral.rules.battle.rules import BattleRules
from lonegeneral.rules.battle.state import BattleState
from lonegeneral.story.blocks import Block, Paragraph, Table
from lonegeneral.story.markdown import markdown_document
from scripts.figures.battle import EQUAL, TRAITS
from scripts.figures.sample import Sample, margin, share

GAMES, SCREENING_GAMES, SEQUENCES_TRIED = 200, 30, 2
MOST_POINTS, FEWEST_UNITS = 1200, 4
METHOD = (
    "The first army is the player's, and the enemy gives its best orders throughout. Random orders "
    "are those that could help to win, each on a squad where it does something. A fixed sequence "
    "gives the same order in each exchange of every battle, on the best squad for it. For each "
    f"pairing, every sequence is ranked by its reckoned gains, the top {SEQUENCES_TRIED} are "
    "played, and the better result is kept."
)
Policy = Callable[[BattleState, Stream], str]


class Pairing:
    """Two armies. Every policy meets the same 2d6."""

    def __init__(self, ours: Army, theirs: Army, seed: int, games: int) -> None:
        forces = force_of(ours), force_of(theirs, automatic=True)
        self.rules = rules = BattleRules(BattleSetup(forces, PRESETS["command"], TRAITS))
        self.name, self.seed, self.games = f"{ours.name} against {theirs.name}", seed, games
        self.hand = rules.commanders.hands[0]
        self.played = list(self.play(rules.bot, games))
        self.best = mean(won for won, _ in self.played)
        self.random = self.rate(rules.random_order)
        self.fixed = max(self.rate(self.following(plan)) for plan in self.likeliest_sequences())
        self.batch = forecast(rules.setup, games=4000).wins[0]

    def play(self, policy, games: int) -> Iterator[tuple[bool, list[Ordered]]]:
        def choose(state, tie_breaks):
            return (policy if state.engagement else self.rules.bot)(state, tie_breaks)

        for game in range(games):
            dealer = Dealer(Dice(self.seed * 1_000_000 + game))
            state, events = headless.play(self.rules, dealer, choose)
            yield state.winner == 0, [e for e in events if isinstance(e, Ordered) and e.side == 0]

    def rate(self, policy: Policy) -> float:
        return mean(won for won, _ in self.play(policy, self.games))

    def following(self, plan: dict[str, str]) -> Policy:
        def order(state, _):
            wanted = plan[state.engagement.exchange]
            uses = [u for u in self.rules.commanders.uses(state) if u.order.name == wanted]
            return max(uses, key=lambda use: use.chance).order.value if uses else "hold"

        return order

    def likeliest_sequences(self) -> list[dict[str, str]]:
        gains = Counter()

        def watch(state, _):
            best = {}
            for use in self.rules.commanders.uses(state):
                best[use.order.name] = max(use.chance, best.get(use.order.name, 0))
            exchange = state.engagement.exchange
            gains.update({(exchange, name): chance - best["hold"] for name, chance in best.items()})
            return "hold"

        list(self.play(watch, SCREENING_GAMES))
        exchanges = self.rules.compiled.exchanges
        names = [*(name for name in self.hand if name in TAUGHT), "hold"]
        plans = [list(zip(exchanges, p, strict=True)) for p in permutations(names, len(exchanges))]
        plans.sort(key=lambda plan: -sum(gains[step] for step in plan))
        return [dict(plan) for plan in plans[:SEQUENCES_TRIED]]


def demo(sample: Sample) -> Iterator[Block]:
    games = sample.games(GAMES)
    seats = [seat for a, b in EQUAL for seat in ((a, b), (b, a))]
    pairings = [Pairing(*seat, n, games) for n, seat in enumerate(seats)]
    yield from blocks(sample, pairings)
    both = zip(pairings[::2], pairings[1::2], strict=True)
    even = [(a.best + 1 - b.best) / 2 for a, b in both]
    sample.target("Demo armies of one size, from both seats", even, 2 * games, 0.4, 0.6)
    sample.target("The same, from the player's seat", [p.best for p in pairings], games, 0.4, 0.6)


def blocks(sample: Sample, pairings: Sequence[Pairing]) -> Iterator[Block]:
    games, total = pairings[0].games, sum(p.games for p in pairings)
    seeds = f"from seed {pairings[0].seed}"
    yield Paragraph(f"{METHOD} {games:,} battles a cell ({margin(games)}), {seeds}.")
    rates = {p.name: (p.best, p.random, p.fixed, p.batch) for p in pairings}
    best, careless, fixed, _ = overall = [mean(c) for c in zip(*rates.values(), strict=True)]
    rows = [(name, *map(percent, row)) for name, row in {**rates, "All": overall}.items()]
    yield Table(("Wins", "Best", "Random", "Fixed sequence", "Forecast, without orders"), rows)
    sample.target("The best orders over random ones", [best - careless], total, 0.15)
    sample.target("The best orders over a fixed sequence", [best - fixed], total, 0.05)

    orders = [(won, o) for p in pairings for won, given in p.played for o in given]
    given = Counter(o.order.name for _, o in orders if o.order.name != "hold")
    held = Counter(name for p in pairings for name in p.hand * games)
    rows = [
        (ORDERS[name].label, share(given[name], given.total()), share(given[name], held[name]))
        for name in ORDERS
        if held[name]
    ]
    yield Table(("Order", "Of those given", "Of battles with it in hand"), rows)
    most = max(given.values()) / given.total()
    sample.target("The commonest order, of those given", [most], total, 0, 0.3)
    fewest = min(given[name] / count for name, count in held.items())
    sample.target("The rarest order, of battles with it in hand", [fewest], total, 0.05)

    bands = defaultdict(list)
    for won, ordered in orders:
        if ordered.order.name != "withdraw":
            bands[min(4, int(5 * ordered.chance))].append((ordered.chance, won))
    rows = [
        (
            f"{20 * n}% to {20 * n + 20}%",
            f"{len(band):,}",
            *(percent(mean(c)) for c in zip(*band, strict=True)),
        )
        for n, band in sorted(bands.items())
    ]
    yield Table(("The figure on the order given", "Orders", "On average", "Won"), rows)


def listed(folder: Path) -> Iterator[Army]:
    """The lists in a folder that are of a size to be played."""
    for path in sorted(folder.iterdir()):
        try:
            army = read_army(path.read_bytes(), path.stem).army
        except (InputError, OSError):
            continue
        if army.points <= MOST_POINTS and len(army.units) >= FEWEST_UNITS:
            yield replace(army, name=path.stem)


def main(folder: Path, scale: float = 1) -> int:
    """Each list fights a copy of itself, so that only the orders differ."""
    sample = Sample(scale)
    pairings = [Pairing(a, a, n, sample.games(GAMES)) for n, a in enumerate(listed(folder))]
    if not pairings:
        sys.exit(
            f"{folder} has no list of {FEWEST_UNITS} units or more, up to {MOST_POINTS} points."
        )
    print(markdown_document("Orders", [*blocks(sample, pairings), *sample.target_table()]))
    return int(bool(sample.missed))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), *map(float, sys.argv[2:3])) if sys.argv[1:] else __doc__)
