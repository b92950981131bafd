"""The odds of an activation as blocks."""

from fractions import Fraction

from lonegeneral.art.charts import Bar, bar_chart, column_chart
from lonegeneral.engine.text import counted, percent
from lonegeneral.lab.activation import ActivationOdds
from lonegeneral.rules.tracks.odds import Odds
from lonegeneral.story.blocks import Block, Heading, Paragraph, Picture, Table


def odds_blocks(result: ActivationOdds) -> list[Block]:
    asked = result.asked
    earned = [
        Bar(counted(count, "action"), float(chance), _percent(chance))
        for count, chance in enumerate(asked.earned)
    ]
    series = {
        "Two actions or more": [float(sum(odds.earned[2:])) for odds in result.off_track.values()],
        "Turnover": [float(odds.turnover) for odds in result.off_track.values()],
    }
    numbers = [str(number) for number in result.off_track]
    return [
        Paragraph(
            f"With aggressiveness {result.aggressiveness} and Quality {result.quality}, a card off "
            f"the track earns {float(asked.actions):.2f} actions on average, and ends in a "
            f"turnover {_percent(asked.turnover)} of the time. These odds are exact."
        ),
        Picture(
            bar_chart("Actions earned", earned, 1),
            "Actions earned.",
            "\n".join(
                f"{bar.label:10} {bar.text:>4} {'█' * round(bar.value * 30)}" for bar in earned
            ),
        ),
        Heading("Off the track"),
        Table(
            ["Card", "1 die", "2 dice", "3 dice", "Actions", "Turnover"],
            [
                [str(number), *map(_percent, odds.dice), *_stakes(odds)]
                for number, odds in result.off_track.items()
            ],
            lit=result.aggressiveness - 1,
        ),
        Picture(
            column_chart("Reward and risk", numbers, series, percent),
            "An ace is 1, and a face card is the side’s aggressiveness. Higher numbers bring "
            "more actions and more turnovers.",
        ),
        Heading("On the track"),
        Table(
            ["Dice chosen", "Actions", "Turnover"],
            [[str(dice), *_stakes(odds)] for dice, odds in result.chosen.items()],
        ),
    ]


def _stakes(odds: Odds) -> list[str]:
    return [f"{float(odds.actions):.2f}", _percent(odds.turnover)]


def _percent(chance: Fraction) -> str:
    return percent(float(chance))
