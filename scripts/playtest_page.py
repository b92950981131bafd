"""Write docs/playtest.md from seeded simulations. It exits with 1 if a balance target is missed."""

import math
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, count, groupby, product
from pathlib import Path
from statistics import mean

from lonegeneral.armies.factions import draft
from lonegeneral.armies.model import Army, Rule, Unit, Weapon
from lonegeneral.armies.writing import rule_label
from lonegeneral.content.factions import load_factions
from lonegeneral.content.traits import load_traits
from lonegeneral.engine.dice import Stream
from lonegeneral.engine.text import percent
from lonegeneral.lab.battle.forecast import forecast
from lonegeneral.lab.battle.results import Forecast
from lonegeneral.rules.battle.forces import BattleSetup, force_of
from lonegeneral.rules.battle.options import HOUSE_RULES, PRESETS, Options, read_options
from lonegeneral.rules.battle.state import BattleState, SideState
from lonegeneral.rules.battle.traits import Trait
from lonegeneral.story.blocks import Block, Heading, Paragraph, Table
from lonegeneral.story.markdown import markdown_document

PAGE = Path(__file__).parent.parent / "docs" / "playtest.md"
GAMES, TRAIT_GAMES = 10_000, 5_000
REFINED, ORIGINAL = PRESETS["refined"], PRESETS["original"]
RATINGS = {"blast": 3, "deadly": 3, "tough": 3, "armor": 3, "transport": 10}

FACTIONS, TRAITS, SEEDS = load_factions(), load_traits(), count()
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


def fight(
    pairs: Pairs, options: Options, state: BattleState | None = None, games: int = GAMES
) -> list[Forecast]:
    setups = (BattleSetup((force_of(a), force_of(b)), options, TRAITS) for a, b in pairs)
    return [forecast(setup, state, games=games, seed=next(SEEDS)) for setup in setups]


def first_wins(found: Sequence[Forecast]) -> float:
    return mean(one.wins[0] for one in found)


def leader_wins(found: Sequence[Forecast]) -> float:
    return sum(one.clear_wins for one in found) / sum(one.clear_leads for one in found)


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


def lopsided(options: Options) -> Table:
    def conscripts(squads: int, size: int) -> Army:
        squad = Unit("Conscripts", size, 5, 5, 10 * size, (), (Weapon("Rifle", size, 24, 1),))
        return Army(f"{squads * size} conscript{'s' * (size > 1)}", (squad,) * squads)

    tank = max(FACTIONS["slagworks"].catalogue, key=lambda unit: unit.cost)
    pairs = [(one, conscripts(6, 10)) for one in (conscripts(1, 1), Army("2 tanks", (tank, tank)))]
    return pairings(fight(pairs, options))


def as_written() -> Iterator[Block]:
    equal, larger = fight(EQUAL, ORIGINAL), first_wins(fight(UNEQUAL, ORIGINAL))
    yield Heading("The rules as written")
    yield Paragraph(
        "The Combat roll names the winner, so the list hardly matters. An army with 1.5 times the "
        f"points wins {larger:.1%}, and one that ends 25 percentage points or more ahead wins "
        f"{leader_wins(equal):.1%}. A tank rolls one die and dies like anyone else. The dead below "
        f"are exact, and come to {share_dead(equal):.1%} of an army."
    )
    yield lopsided(ORIGINAL)
    yield pairings(equal)


def refined() -> tuple[list[Block], bool]:
    equal, larger = fight(EQUAL, REFINED), fight(UNEQUAL, REFINED)
    every = fight(list(combinations(DEMOS, 2)), REFINED)
    wins = [chance for one in equal for chance in one.wins]
    leads, odds = (leader_wins(every), leader_wins(equal)), first_wins(larger)
    spread = f"{min(wins):.1%} to {max(wins):.1%}"
    rows = [
        ("Demo armies of one size and setting, against each other", "40% to 60%", spread),
        ("An army with 1.5 times the points, on average", "78% or more", f"{odds:.1%}"),
        ("An army 25 points ahead, over all demo pairings", "85% or more", f"{leads[0]:.1%}"),
        ("The same, over the equal pairings alone", "85% or more", f"{leads[1]:.1%}"),
    ]
    blocks: list[Block] = [
        Heading("The refined rules"),
        Table(("Who wins", "Target", "Simulated"), rows),
        Paragraph(
            f"The larger armies are {len(larger)} random drafts from the catalogues, each against "
            "a demo army of its setting. Being ahead means the share of points still standing. In "
            f"an equal fight, {share_dead(equal):.1%} of an army dies."
        ),
        lopsided(REFINED),
        pairings(equal),
    ]
    return blocks, min(wins) >= 0.4 and max(wins) <= 0.6 and odds >= 0.78 and min(leads) >= 0.85


def house_rules() -> Iterator[Block]:
    rows = []
    keys = ("success", "combat", "tough", "traits", "breaking", "winner", "fates")
    for changes in ({}, *({key: HOUSE_RULES[key].values[0]} for key in keys)):
        options = read_options("refined", changes)
        equal = fight(EQUAL, options)
        best = max(chance for one in equal for chance in one.wins)
        figures = best, first_wins(fight(UNEQUAL, options)), leader_wins(equal), share_dead(equal)
        rows.append((options.title, *map(percent, figures)))
    yield Heading("What each refinement does")
    yield Paragraph("The refined rules, with one rule at a time put back as it was written.")
    header = ("Rules", "Most lopsided pairing", "1.5 times the points", "25 points ahead", "Dead")
    yield Table(header, rows)


def choices() -> Iterator[Block]:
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
    yield Heading("The choices on a 7 to 9")
    yield Paragraph(
        "Refined rules, averaged over the 750-point pairings. The best answer depends on the two "
        "armies, which is why the battle screen forecasts each one."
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


def trait_worth() -> Iterator[Block]:
    def logit(chance: float) -> float:
        return math.log(chance / (1 - chance))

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
            wins = first_wins(fight(mirrors, REFINED, games=TRAIT_GAMES))
            found.append((wins, ", ".join(rule_label(rule_for(one)) for one in alike), sentence))
    yield Heading("What each trait is worth")
    yield Paragraph(
        "Each trait is given free to every unit of a 750-point demo army, which then fights its "
        f"plain twin: {TRAIT_GAMES * len(STANDARD):,} battles over the six armies, good to 0.6 "
        "points either way. The worth is how many more points would win as often. Traits that "
        "only act after the fight, such as those that save the fallen, stay at 50%, and so does "
        "hiding when everybody hides. Traits that deliberately do nothing are left out."
    )
    rows = [
        (names, sentence, f"{wins:.1%}", worth(wins))
        for wins, names, sentence in sorted(found, reverse=True)
    ]
    yield Table(("Traits", "Effect", "Wins", "Worth, in points"), rows)


def main() -> bool:
    original = list(as_written())
    balance, met = refined()
    blocks = [*original, *balance, *house_rules(), *choices(), *trait_worth()]
    title, body = markdown_document("Playtest: Grimdark Warfare", blocks).split("\n", 1)
    PAGE.write_text(
        f"{title}\n\nMade by `python scripts/playtest_page.py`. Every figure is simulated by "
        f"[the lab](lab.md), with {GAMES:,} battles a pairing (a win rate is good to 1 point "
        "either way) and no bonus taken on a 7 to 9. No person has playtested the refined rules.\n"
        + body,
        "utf-8",
    )
    print(f"Wrote {PAGE.name}. {'Every balance target is met.' if met else 'A target was missed.'}")
    return met


if __name__ == "__main__":
    sys.exit(not main())
