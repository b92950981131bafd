"""A playtest of campaigns in words and charts."""

from lonegeneral.art.charts import Bar, bar_chart, line_chart
from lonegeneral.engine.text import counted, percent
from lonegeneral.lab.campaign.playtest import Playtest
from lonegeneral.story.blocks import Block, Bullets, Paragraph, Picture, Table


def playtest_blocks(army: str, found: Playtest) -> list[Block]:
    low, high = found.interval
    labels = [str(number) for number in range(1, len(found.stages) + 1)]
    stages = list(zip(labels, found.stages, strict=True))
    bars = [Bar("The campaign", found.win_rate, percent(found.win_rate), (low, high), 2)]
    bars += [Bar(f"Battle {n}", stage.win_rate, percent(stage.win_rate)) for n, stage in stages]
    sizes = {
        "Fielded": [stage.fielded for stage in found.stages],
        "The enemy": [stage.enemy for stage in found.stages],
    }
    rows = [(n, percent(s.win_rate), f"{s.fielded:,.0f}", f"{s.enemy:,.0f}") for n, s in stages]
    return [
        Paragraph(
            f"With the built-in player, {army} won {percent(found.win_rate)} of "
            f"{counted(found.games, 'simulated campaign')} "
            f"(95% interval: {percent(low)} to {percent(high)}), in {found.seconds:.1f} s."
        ),
        Bullets(
            [
                f"Wiped out early: {percent(found.wiped_out)}.",
                f"A promotion before the third battle: {percent(found.promoted)}.",
                f"Soldiers dead or left behind in a campaign: {found.lost:.1f}.",
            ]
        ),
        Picture(bar_chart("The chance of winning", bars, 1), "The chance of winning"),
        Picture(line_chart("Points in each battle", labels, sizes), "Points in each battle"),
        Table(("Battle", "Won", "Points fielded", "Enemy points"), rows),
    ]
