"""Campaigns under the command rules: the best choices against random ones, and what is chosen.

Give a folder to play some of the army lists in it, in place of the demo armies:

python -m scripts.figures.operations FOLDER [SCALE]
"""

import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import mean

from lonegeneral.engine.errors import InputError
from lonegeneral.lab.campaign.playtest import PLAYERS, playtest
from lonegeneral.play.armies import read_army_file
from lonegeneral.play.campaign import CampaignRequest, playtest_setups
from lonegeneral.saves.store import Store
from lonegeneral.story.blocks import Paragraph, Table
from lonegeneral.story.markdown import markdown_document
from scripts.figures.battle import STANDARD
from scripts.figures.sample import Sample, margin

SEED = 1
GAMES = 32
RUNS = {"Best": ("normal", "best"), "Random": ("normal", "random"), "Hard": ("hard", "best")}
MOST_LISTS = 6
LIST_POINTS = range(300, 1201)
FEWEST_UNITS = 4
FAVOURITES = 2


def imported(folder):
    """Whole lists of a usual size from a folder: one of each kind of army first."""
    found = []
    for path in sorted(folder.iterdir()):
        try:
            reading = read_army_file(path)
        except (InputError, OSError):
            continue
        army = reading.army
        if not reading.is_book and army.points in LIST_POINTS and len(army.units) >= FEWEST_UNITS:
            found.append(setups_of(replace(army, name=path.stem)))
    kinds = [setups[0].ours.kind for setups in found]
    turns = sorted(range(len(found)), key=lambda n: kinds[:n].count(kinds[n]))
    return [found[n] for n in turns[:MOST_LISTS]]


def setups_of(army):
    with tempfile.TemporaryDirectory() as home:
        return playtest_setups(Store(home), CampaignRequest(army, "command"), GAMES, SEED)


def pooled(runs, what):
    """By key: its name, and how often it was on offer and taken in all these runs."""
    names, offered, taken = {}, Counter(), Counter()
    for run in runs:
        for key, uptake in getattr(run, what).items():
            names[key] = uptake.name
            offered[key] += uptake.offered
            taken[key] += uptake.taken
    return {key: (name, offered[key], taken[key]) for key, name in names.items()}


def favourites(runs):
    """What one army takes most readily, with two passes added so that no rare offer leads."""
    counts = pooled(runs, "operations").values()
    ranked = sorted(counts, key=lambda count: -count[2] / (count[1] + 2))
    return "; ".join(name for name, _, _ in ranked[:FAVOURITES])


def campaigns(sample, armies=None):
    """`armies` holds the set-ups of each."""
    games, armies = sample.games(GAMES), armies or [setups_of(army) for army in STANDARD]
    rows, best, rates = [], [], {name: [] for name in RUNS}
    for seed, setups in enumerate(armies, SEED):
        runs = {
            name: playtest(
                [replace(s, difficulty=level) for s in setups], games, seed, rules=PLAYERS[policy]
            )
            for name, (level, policy) in RUNS.items()
        }
        for name, run in runs.items():
            rates[name].append(run.win_rate)
        best += [runs["Best"], runs["Hard"]]
        shares = (f"{run.win_rate:.0%}" for run in runs.values())
        rows.append((setups[0].army.name, setups[0].ours.kind, *shares, favourites(best[-2:])))
    means, played = {name: mean(found) for name, found in rates.items()}, games * len(armies)
    sample.target("Mean wins at normal", [means["Best"]], played, 0.5, 0.7)
    sample.target("Mean wins at hard", [means["Hard"]], played, 0.25, 0.45)
    sample.bounds(
        "Mean wins, Best less Random", [means["Best"] - means["Random"]], 0.25, 1, "{:.1%}"
    )
    yield Paragraph(
        f"The share of campaigns of the usual length that are won, from seed {SEED}, with "
        f"{games:,} campaigns a cell ({margin(games)}), so compare the means ({margin(played)}). "
        "Random picks orders and operations at random, and plays all else as Best does. Hard is "
        "Best at hard difficulty."
    )
    rows.append(("Mean", "", *(f"{share:.1%}" for share in means.values()), ""))
    yield Table(("Army", "Kind", *RUNS, "Takes most readily"), rows)
    yield from _choices(sample, best)


def _choices(sample, runs):
    operations = sorted(pooled(runs, "operations").values(), key=lambda c: -c[2] / c[1])
    orders = list(pooled(runs, "orders").values())
    given = sum(taken for _, _, taken in orders)
    taken_shares = [taken / offered for _, offered, taken in operations]
    sample.bounds("Each operation is taken", taken_shares, 0, 0.7, "{:.1%}")
    sample.bounds("Each order, of all given", [c[2] / given for c in orders], 0, 0.3, "{:.1%}")
    sample.bounds("Each order, when in hand", [c[2] / c[1] for c in orders], 0.05, 1, "{:.1%}")
    yield Paragraph("What the best policy chose, in all of those campaigns:")
    rows = [(name, f"{n:,}", f"{taken / n:.0%}") for name, n, taken in operations]
    yield Table(("Operation", "Offered", "Taken"), rows)
    rows = [
        (name, f"{n:,}", f"{taken / n:.0%}", f"{taken / given:.0%}") for name, n, taken in orders
    ]
    yield Table(("Order", "Battles in hand", "Given", "Of all orders"), rows)


def main(folder, scale=1):
    sample, armies = Sample(scale), imported(folder)
    if not armies:
        sys.exit(f"{folder} has no list of {FEWEST_UNITS} units or more, of a usual size.")
    print(markdown_document("Operations", [*campaigns(sample, armies), *sample.target_table()]))
    return int(bool(sample.missed))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), *map(float, sys.argv[2:3])) if sys.argv[1:] else __doc__)
