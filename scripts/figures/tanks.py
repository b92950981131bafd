"""The tank battle, bot against bot."""

from dataclasses import replace

from lonegeneral.content.tanks import load_scenarios
from lonegeneral.lab.tanks import always_rolling, playtest, random_player
from lonegeneral.rules.tanks.platoons import Design, Member, Platoon
from lonegeneral.rules.tanks.rules import TanksRules
from lonegeneral.rules.tanks.scenario import TURNOVER_PRICE
from lonegeneral.rules.tanks.skirmish import skirmish
from lonegeneral.story.blocks import Paragraph, Table
from scripts.figures.sample import margin

SEED = 2024
SCENARIO_GAMES, RANDOM_GAMES, SUITS_GAMES, DICE_GAMES, PRICE_GAMES = 250, 100, 500, 300, 150
BOT = TanksRules.bot
NO_SUITS = {"gear": "basic", "leader": "trained"}
THREE_SUITS = {"gear": "revolutionary", "leader": "gifted"}
BOTH_ENDS = f"Half of the games are played from each end, with seeds {SEED} and {SEED + 1}."


def even_fight(ours, theirs):
    """Four mediums a side on a map that is the same from either end, but for their tracks."""
    scenario = load_scenarios()["meeting"]
    sides = (replace(scenario.side[0], **ours), replace(scenario.side[1], **theirs))
    return replace(scenario, side=sides)


def both_ends(games, scenarios, players=(BOT, BOT), price=TURNOVER_PRICE):
    """The first player's share of wins, with half of the games played from each end."""
    near = playtest(scenarios[0], games // 2, SEED, players=players, turnover_price=price)
    far = playtest(scenarios[1], games // 2, SEED + 1, players=players[::-1], turnover_price=price)
    return (near.wins[0] + far.wins[1]) / 2


def scenarios(sample):
    games, every = sample.games(SCENARIO_GAMES), {**load_scenarios(), "skirmish": skirmish}
    runs = {name: playtest(scenario, games, SEED) for name, scenario in every.items()}
    wins = [share for run in runs.values() for share in run.wins]
    sample.target("Each side's wins", wins, games, 0.35, 0.65)
    sample.bounds("Median activations", [run.activations for run in runs.values()], 25, 70)
    yield Paragraph(
        f"Bot against bot: {games:,} games of each ({margin(games)}) with seed {SEED}. Each "
        "skirmish is on a new map. Games that neither side won are draws. A flank kill is one from "
        "the side or rear."
    )
    rows = [
        (
            name,
            " : ".join(run.sides),
            " : ".join(f"{share:.0%}" for share in run.wins),
            f"{run.activations:g}",
            f"{run.turns:g}",
            f"{run.flank_kills:.0%}",
        )
        for name, run in runs.items()
    ]
    yield Table(
        ("Scenario", "Sides", "Wins", "Median activations", "Median turns", "Flank kills"), rows
    )


def contests(sample):
    rows = []

    def contest(name, full, fights, target=None, **how):
        games = sample.games(full)
        share = both_ends(games, fights, **how)
        rows.append((name, f"{share:.1%}", f"{games:,}", margin(games)))
        if target:
            sample.target(name, [share], games, *target)

    plain, connected = [even_fight({}, {})] * 2, [even_fight(THREE_SUITS, THREE_SUITS)] * 2
    uneven = [even_fight(THREE_SUITS, NO_SUITS), even_fight(NO_SUITS, THREE_SUITS)]
    three, two, harsher = always_rolling(3), always_rolling(2), TURNOVER_PRICE + 1
    contest(
        "The bot against random play", RANDOM_GAMES, plain, (0.9, 1), players=(BOT, random_player)
    )
    contest("Three suits against none", SUITS_GAMES, uneven, (0.62, 1))
    contest(f"The same, with +{harsher} on an exposed tank", SUITS_GAMES, uneven, price=harsher)
    contest(
        "Always three dice against the bot", DICE_GAMES, connected, (0, 0.55), players=(three, BOT)
    )
    contest("Always three dice against always two", DICE_GAMES, connected, players=(three, two))
    yield Paragraph(
        f"The meeting scenario. {BOTH_ENDS} Random play picks a kind of order, and then one of "
        "that kind. In the contests of dice both sides have three suits, and the bot makes every "
        "other choice."
    )
    yield Table(("Contest", "The first wins", "Games", "Margin"), rows)


def platoon(name, design, size, quality=4, **more):
    """`design` is the name of a standard one, or else its Move, Gun and armour."""
    if not isinstance(design, str):
        design, more = "Own", {**more, "design": (Design("Own", *design),)}
    members = tuple(Member(f"Tank {n}", design, quality) for n in range(size))
    return Platoon(f"{size} {name}", members, **more)


def prices(sample):
    games, mediums, rows = sample.games(PRICE_GAMES), platoon("mediums", "Medium", 5), []
    for rival in (
        platoon("lights", "Light", 7, **NO_SUITS),
        platoon("heavies", "Heavy", 3),
        platoon("destroyers", "Destroyer", 4, **THREE_SUITS),
        platoon("green mediums", "Medium", 8, quality=5),
        platoon("veteran mediums", "Medium", 4, quality=3, **NO_SUITS),
        platoon("elite mediums", "Medium", 3, quality=2),
        platoon("of Gun 2, armour 2/1/0", (2, 2, 2, 1, 0), 8, **THREE_SUITS),
        platoon("of Gun 5, armour 1/1/0", (2, 5, 1, 1, 0), 6, **NO_SUITS),
        platoon("of Gun 2, armour 5/4/2", (2, 2, 5, 4, 2), 4, **NO_SUITS),
    ):
        pairs = ((rival, mediums), (mediums, rival))
        share = both_ends(games, [lambda seed, p=pair: skirmish(seed, p) for pair in pairs])
        rows.append((rival.name, str(len(rival.suits)), str(rival.price), f"{share:.0%}"))
    yield Paragraph(
        f"Each platoon fights {mediums.name} with {len(mediums.suits)} suit ({mediums.price} "
        f"points) on skirmish maps: {games:,} games ({margin(games)}). {BOTH_ENDS}"
    )
    yield Table(("Platoon", "Suits", "Points", "Wins"), rows)
