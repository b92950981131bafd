"""Grimdark Warfare battles, in the lab's batch."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, count, groupby, product
from statistics import mean

from lonegeneral.armies.factions import draft
from lonegeneral.armies.model import Army, Rule, Unit, Weapon
from lonegeneral.armies.writing import rule_label
from lonegeneral.content.factions import load_factions
from lonegeneral.content.traits import load_traits
from lonegeneral.engine.dice import Stream
from lonegeneral.engine.text import percent
from lonegeneral.lab.battle.forecast import forecast
from lonegeneral.lab.battle.results import CLEAR_LEAD, Forecast
from lonegeneral.rules.battle.forces import BattleSetup, force_of
from lonegeneral.rules.battle.options import HOUSE_RULES, PRESETS, Options, read_options
from lonegeneral.rules.battle.state import BattleState, SideState
from lonegeneral.rules.battle.traits import Trait
from lonegeneral.story.blocks import Block, Paragraph, Table
from scripts import price_units
from scripts.figures.sample import Sample, margin

GAMES, TRAIT_GAMES = 10_000, 5_000
REFINED, ORIGINAL = PRESETS["refined"], PRESETS["original"]
RATINGS = {"blast": 3, "deadly": 3, "tough": 3, "armor": 3, "transport": 10}

FACTIONS, TRAITS = load_factions(), load_traits()
DEMOS = [army for faction in FACTIONS.values() for army in faction.armies]
STANDARD = [army for army in DEMOS if army.points == 750]
Pairs = Sequence[tuple[Army, Army]]


def rivals(a: Army, b: Army) -> bool:
    return (FACTIONS[a.faction].setting, a.points) == (FACTIONS[b.faction].setting, b.points)


def half_as_large_again(army: Army, seed: int) -> Army:
    units = draft(FACTIONS[army.faction].catalogue, army.points * 3 // 2, Stream((seed, "larger")))
    return replace(army, units=units)


EQUAL = [pair for pair in combinations(DEMOS, 2) if rivals(*pair)]
UNEQUAL = [
    (half_as_large_again(a, n), b) for n, (a, b) in enumerate(product(DEMOS, DEMOS)) if rivals(a, b)
]
LEAD = f"{100 * CLEAR_LEAD:g} points ahead"
NO_BONUS = "Neither army takes a bonus on a 7 to 9."
TERMS = (
    f"The armies with 1.5 times the points are {len(UNEQUAL)} random drafts from the catalogues, "
    "each against a demo army of its setting. A lead is in percentage points of the army still "
    "standing."
)


class Fights:
    """One section's battles. Each pairing has the next seed."""

    def __init__(self, sample: Sample, games: int = GAMES) -> None:
        self.games, self.seeds = sample.games(games), count()
        self.method = (
            f"{self.games:,} battles a pairing ({margin(self.games)}), seeded 0, 1, 2 and so on."
        )

    def __call__(
        self, pairs: Pairs, options: Options, state: BattleState | None = None
    ) -> list[Forecast]:
        setups = (BattleSetup((force_of(a), force_of(b)), options, TRAITS) for a, b in pairs)
        return [forecast(one, state, games=self.games, seed=next(self.seeds)) for one in setups]


def first_wins(found: Sequence[Forecast]) -> float:
    return mean(one.wins[0] for one in found)


def clear_leads(found: Sequence[Forecast]) -> int:
    return max(1, sum(one.clear_leads for one in found))


def leader_wins(found: Sequence[Forecast]) -> float:
    return sum(one.clear_wins for one in found) / clear_leads(found)


def share_dead(found: Sequence[Forecast], sides: Sequence[int] = (0, 1)) -> float:
    return mean(one.dead[n] / one.losses[n].soldiers for one in found for n in sides)


def pairings(found: Sequence[Forecast]) -> Table:
    rows = [
        (
            " against ".join(one.names),
            " : ".join(map(str, one.points)),
            " : ".join(f"{chance:.1%}" for chance in one.wins),
            " : ".join(f"{side.dead:.1f} of {side.soldiers}" for side in one.losses),
        )
        for one in sorted(found, key=lambda one: one.points)
    ]
    return Table(("Armies", "Points", "Wins", "Dead"), rows)


def lopsided(fight: Fights, options: Options) -> Table:
    def conscripts(squads: int, size: int) -> Army:
        squad = Unit("Conscripts", size, 5, 5, 10 * size, (), (Weapon("Rifle", size, 24, 1),))
        return Army(f"{squads * size} conscript{'s' * (size > 1)}", (squad,) * squads)

    tank = max(FACTIONS["slagworks"].catalogue, key=lambda unit: unit.cost)
    pairs = [(one, conscripts(6, 10)) for one in (conscripts(1, 1), Army("2 tanks", (tank, tank)))]
    return pairings(fight(pairs, options))


def as_written(sample: Sample) -> Iterator[Block]:
    fight = Fights(sample)
    equal, larger = fight(EQUAL, ORIGINAL), first_wins(fight(UNEQUAL, ORIGINAL))
    yield Paragraph(f"{fight.method} {NO_BONUS} {TERMS}")
    yield Paragraph(
        f"The Combat roll names the winner. An army with 1.5 times the points wins {larger:.1%}, "
        f"and one that ends {LEAD} wins {leader_wins(equal):.1%}. A tank rolls one die and dies "
        f"like anyone else. The dead below are exact, and come to {share_dead(equal):.1%} of an "
        "army."
    )
    yield lopsided(fight, ORIGINAL)
    yield pairings(equal)


def refined(sample: Sample) -> Iterator[Block]:
    fight = Fights(sample)
    equal, larger = fight(EQUAL, REFINED), fight(UNEQUAL, REFINED)
    every = fight(list(combinations(DEMOS, 2)), REFINED)
    wins = [chance for one in equal for chance in one.wins]
    sample.target("Wins of a demo army against one of its size", wins, fight.games, 0.4, 0.6)
    what = "Wins of an army with 1.5 times the points"
    sample.target(what, [first_wins(larger)], fight.games * len(larger), 0.78)
    for found, where in ((every, "all demo pairings"), (equal, "the equal pairings")):
        what = f"Wins of an army {LEAD}, over {where}"
        sample.target(what, [leader_wins(found)], clear_leads(found), 0.85)
    yield Paragraph(f"{fight.method} {NO_BONUS} {TERMS}")
    yield Paragraph(f"In an equal fight, {share_dead(equal):.1%} of an army dies.")
    yield lopsided(fight, REFINED)
    yield pairings(equal)


def house_rules(sample: Sample) -> Iterator[Block]:
    fight, rows = Fights(sample), []
    keys = ("success", "combat", "tough", "traits", "breaking", "winner", "fates")
    for changes in ({}, *({key: HOUSE_RULES[key].values[0]} for key in keys)):
        options = read_options("refined", changes)
        equal = fight(EQUAL, options)
        best = max(chance for one in equal for chance in one.wins)
        figures = best, first_wins(fight(UNEQUAL, options)), leader_wins(equal), share_dead(equal)
        rows.append((options.typed, *map(percent, figures)))
    yield Paragraph(
        "The refined rules, with one rule at a time put back as it was written. "
        f"{fight.method} {NO_BONUS} {TERMS}"
    )
    header = ("Rules", "Most lopsided pairing", "1.5 times the points", LEAD, "Dead")
    yield Table(header, rows)


def choices(sample: Sample) -> Iterator[Block]:
    fight = Fights(sample)
    pairs = [(a, b) for a, b in product(STANDARD, STANDARD) if a is not b and rivals(a, b)]
    sides = {
        "Recon 8: no modifier": SideState(8, "none"),
        "Recon 8: +1 attack, −1 defence": SideState(8, "attack"),
        "Recon 8: −1 attack, +1 defence": SideState(8, "defense"),
        "Combat 8: no gamble": SideState(combat=8, gamble=False),
        "Combat 8: both death rates +1": SideState(combat=8, gamble=True),
    }
    rows = []
    for name, side in sides.items():
        found = fight(pairs, REFINED, BattleState(sides=(side, SideState())))
        figures = first_wins(found), share_dead(found, [0]), share_dead(found, [1])
        rows.append((name, *(f"{figure:.1%}" for figure in figures)))
    yield Paragraph(
        f"Refined rules, averaged over the {len(pairs)} pairings of 750-point demo armies. "
        f"{fight.method} The battle screen forecasts each answer for the two armies in hand."
    )
    yield Table(("Roll and choice", "Wins", "Own dead", "Enemy dead"), rows)


def rule_for(trait: Trait) -> Rule:
    rated = [effect.kind for effect in trait.effects if effect.amount == "X"]
    return Rule(trait.name, RATINGS.get(rated[0], 1) if rated else None)


def gifted(army: Army, trait: Trait) -> Army:
    """The army with this trait on every unit that lacks it. Only single models are transports."""
    carries = any(effect.kind == "transport" for effect in trait.effects)

    def given(unit: Unit) -> Unit:
        if any(rule.name == trait.name for rule in unit.rules) or (carries and unit.size > 1):
            return unit
        return replace(unit, rules=(*unit.rules, replace(rule_for(trait), count=unit.size)))

    return replace(army, units=tuple(map(given, army.units)))


def trait_worth(sample: Sample) -> Iterator[Block]:
    fight = Fights(sample, TRAIT_GAMES)

    def logit(chance: float) -> float:
        return math.log(max(chance, 1e-6) / max(1 - chance, 1e-6))

    def does(trait: Trait) -> str:
        return trait.sentence or ""

    def worth(wins: float) -> str:
        more = round(100 * math.expm1(logit(wins) / slope))
        return f"{abs(more)}% {'more' if more > 0 else 'fewer'}" if more else "none"

    slope = logit(first_wins(fight(UNEQUAL, REFINED))) / math.log(1.5)
    found = []
    for sentence, group in groupby(sorted(TRAITS.by_name.values(), key=does), does):
        alike = list(group)
        if sentence:
            mirrors = [(gifted(army, alike[0]), army) for army in STANDARD]
            wins = first_wins(fight(mirrors, REFINED))
            found.append((wins, ", ".join(rule_label(rule_for(one)) for one in alike), sentence))
    games = fight.games * len(STANDARD)
    yield Paragraph(
        "Each trait is given free to every unit of a 750-point demo army, which then fights its "
        f"plain twin: {games:,} battles over the {len(STANDARD)} armies ({margin(games)}), with "
        f"the pairings seeded 0, 1, 2 and so on. {NO_BONUS} The worth is how many more points "
        "would win as often. A trait that only acts after the fight, such as one that saves the "
        "fallen, cannot change who wins, nor can hiding when everybody hides. Traits that "
        "deliberately do nothing are left out."
    )
    rows = [
        (names, sentence, f"{wins:.1%}", worth(wins))
        for wins, names, sentence in sorted(found, reverse=True)
    ]
    yield Table(("Traits", "Effect", "Wins", "Worth, in points"), rows)


def prices(sample: Sample) -> Iterator[Block]:
    catalogues = {key: faction.catalogue for key, faction in FACTIONS.items()}
    pairs = sample.games(price_units.PAIRINGS)
    worth = price_units.worth(catalogues, TRAITS, pairings=pairs)
    rows = []
    for key, units in catalogues.items():
        gaps = {unit.name: abs(worth[key, unit.name] / unit.cost - 1) for unit in units}
        furthest = max(gaps, key=gaps.get)
        near = sum(gap <= 0.1 for gap in gaps.values())
        rows.append((key, f"{near} of {len(units)}", f"{furthest}, {gaps[furthest]:.0%}"))
    yield Paragraph(
        f"{pairs:,} pairs of random armies from all the catalogues, drafted with seed 0, fight "
        f"{price_units.GAMES} battles each, seeded 0, 1, 2 and so on. A unit's worth is a "
        "least-squares fit of what it adds to the odds of winning, so few pairs give a loose one."
    )
    yield Table(("Faction", "Units worth within 10% of their cost", "Furthest from it"), rows)
