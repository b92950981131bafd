"""What each catalogue unit is worth, beside what it costs.

Random armies from every catalogue fight under the refined rules. A least-squares fit of the
log-odds of winning on the units that each side brought gives every unit's worth, scaled so that
the catalogues' total is unchanged. Give a content folder to price your own factions too.
"""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from lonegeneral.armies.factions import draft
from lonegeneral.armies.model import Army, Unit
from lonegeneral.content.factions import load_factions
from lonegeneral.content.traits import load_traits
from lonegeneral.engine.dice import Stream
from lonegeneral.lab.battle.forecast import playtest
from lonegeneral.rules.battle.forces import BattleSetup, force_of
from lonegeneral.rules.battle.traits import TraitBook

PAIRINGS, GAMES = 1200, 400


def worth(
    catalogues: Mapping[str, Sequence[Unit]],
    traits: TraitBook,
    seed: int = 0,
    pairings: int = PAIRINGS,
) -> dict[tuple[str, str], float]:
    units = {(key, unit.name): unit for key, listed in catalogues.items() for unit in listed}
    column = {name: n for n, name in enumerate(units)}
    stream = Stream((seed, "prices"))
    brought, odds = np.zeros((pairings, len(units))), np.zeros(pairings)
    for row in range(pairings):
        forces = []
        for sign in (1, -1):
            key = stream.pick(list(catalogues))
            army = Army(key, draft(catalogues[key], 620 + stream.below(260), stream))
            for unit in army.units:
                brought[row, column[key, unit.name]] += (
                    sign * unit.size / units[key, unit.name].size
                )
            forces.append(force_of(army))
        wins = playtest(BattleSetup(tuple(forces), traits=traits), games=GAMES, seed=row).wins
        odds[row] = np.log((wins[0] + 0.005) / (wins[1] + 0.005))
    fitted = np.linalg.lstsq(brought, odds, rcond=None)[0]
    fitted *= sum(unit.cost for unit in units.values()) / fitted.sum()
    return dict(zip(units, fitted.tolist(), strict=True))


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else None
    catalogues = {key: faction.catalogue for key, faction in load_factions(folder).items()}
    found = worth(catalogues, load_traits(folder))
    print(f"{'faction':12}{'unit':20}{'cost':>6}{'worth':>7}{'off':>7}")
    for key, units in catalogues.items():
        for unit in units:
            value = found[key, unit.name]
            print(f"{key:12}{unit.name:20}{unit.cost:6}{value:7.0f}{unit.cost / value - 1:+7.0%}")


if __name__ == "__main__":
    main()
