"""A playtest of campaigns in words and charts."""

from collections.abc import Mapping

from lonegeneral.art.charts import Bar, bar_chart, line_chart
from lonegeneral.engine.text import capital, counted, percent
from lonegeneral.lab.campaign.playtest import Playtest, Uptake
from lonegeneral.rules.battle.orders import Policy
from lonegeneral.rules.campaign.vocabulary import VOCABULARIES, SystemName
from lonegeneral.story.blocks import Block, Bullets, Paragraph, Picture, Table

_POLICIES: dict[Policy, str] = {"best": "Best choices", "random": "Random choices"}


def comparison_blocks(found: Mapping[Policy, Playtest], system: SystemName = "army") -> list[Block]:
    """Nothing, unless both policies were played."""
    if len(found) < len(_POLICIES):
        return []
    rates = {policy: run.win_rate for policy, run in found.items()}
    bars = [
        Bar(_POLICIES[p], rates[p], percent(rates[p]), run.interval) for p, run in found.items()
    ]
    return [
        Paragraph(
            f"The best {_choices(system)} won {percent(rates['best'])} of campaigns, and "
            f"random ones {percent(rates['random'])}. The muster was played alike in both."
        ),
        Picture(bar_chart("Campaigns won, by policy", bars, 1), "Campaigns won, by policy"),
    ]


def _uptake(header: tuple[str, str, str], counts: Mapping[str, Uptake]) -> list[Block]:
    ranked = sorted(counts.values(), key=lambda count: -count.taken / count.offered)
    rows = [(c.name, f"{c.offered:,}", percent(c.taken / c.offered)) for c in ranked]
    return [Table(header, rows)] if rows else []


def playtest_blocks(
    name: str, found: Playtest, policy: Policy = "best", system: SystemName = "army"
) -> list[Block]:
    words = VOCABULARIES[system]
    player = "the built-in player" if policy == "best" else f"random {_choices(system)}"
    low, high = found.interval
    bars = [Bar("The campaign", found.win_rate, percent(found.win_rate), (low, high), 2)]
    bars += [
        Bar(f"{capital(words.battle)} {n}", stage.win_rate, percent(stage.win_rate))
        for n, stage in enumerate(found.stages, 1)
    ]
    return [
        Paragraph(
            f"With {player}, {name} won {percent(found.win_rate)} of "
            f"{counted(found.games, 'simulated campaign')} "
            f"(95% interval: {percent(low)} to {percent(high)}), in {found.seconds:.1f} s."
        ),
        Bullets(
            [
                f"Wiped out early: {percent(found.wiped_out)}.",
                f"A promotion before the third {words.battle}: {percent(found.promoted)}.",
                f"{capital(words.soldier)}s dead or left behind in a campaign: {found.lost:.1f}.",
            ]
        ),
        Picture(bar_chart("The chance of winning", bars, 1), "The chance of winning"),
        *_stages(found, system),
        *_uptake((capital(words.operation), "Offered", "Taken"), found.operations),
        *_uptake(("Order", "Battles in hand", "Given"), found.orders),
    ]


def _choices(system: SystemName) -> str:
    """What a policy picks."""
    return f"{'orders and ' if system == 'army' else ''}{VOCABULARIES[system].operation}s"


def _stages(found: Playtest, system: SystemName) -> list[Block]:
    """A warband has no points that a player would know."""
    stages = [(str(number), stage) for number, stage in enumerate(found.stages, 1)]
    if system == "warband":
        return [Table(("Mission", "Won"), [(n, percent(s.win_rate)) for n, s in stages])]
    sizes = {
        "Fielded": [stage.fielded for stage in found.stages],
        "The enemy": [stage.enemy for stage in found.stages],
    }
    chart = line_chart("Points in each battle", [number for number, _ in stages], sizes)
    rows = [(n, percent(s.win_rate), f"{s.fielded:,.0f}", f"{s.enemy:,.0f}") for n, s in stages]
    return [
        Picture(chart, "Points in each battle"),
        Table(("Battle", "Won", "Points fielded", "Enemy points"), rows),
    ]
