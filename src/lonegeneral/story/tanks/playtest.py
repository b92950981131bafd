"""A playtest of a tank scenario, in words and charts."""

from lonegeneral.art.charts import Bar, bar_chart, column_chart
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import counted, percent
from lonegeneral.lab.intervals import wilson
from lonegeneral.lab.tanks import Playtest
from lonegeneral.story.blocks import Block, Paragraph, Picture, Table

_ENDINGS = {
    "broken": "A side fell under half strength",
    "held": "The flags were held",
    "escaped": "Enough tanks broke through",
    "rescued": "The tank was brought home",
    "hunted": "The quarry was knocked out",
    "foiled": "A goal fell out of reach",
    "time": "Time ran out",
}


def playtest_blocks(title: str, run: Playtest) -> list[Block]:
    bars = [
        Bar(name, share, percent(share), wilson(share, run.games), ink)
        for ink, (name, share) in enumerate(zip(run.sides, run.wins, strict=True))
    ]
    wins = ", ".join(f"{inline(bar.label)} won {bar.text}" for bar in bars)
    turns = [str(turn) for turn in range(1, len(run.lengths) + 1)]
    lengths = column_chart("Games by their last turn", turns, {"Games": run.lengths})
    return [
        Paragraph(
            f"{title}, {counted(run.games, 'simulated game')} of bot against bot: {wins}, "
            f"and {percent(run.draws)} were drawn."
        ),
        Picture(bar_chart("Wins", bars, 1), "Wins, with 95% intervals."),
        Paragraph(
            f"The median game has {run.activations:g} activations over {run.turns:g} turns. "
            f"{percent(run.flank_kills)} of kills come from the side or rear."
        ),
        Picture(lengths, "How many games ended in each turn."),
        Table(
            ("How it ended", "Games"), [(_ENDINGS[k], percent(v)) for k, v in run.endings.items()]
        ),
    ]
