"""What the battle lab found, in words, tables and charts."""

import math
from collections.abc import Mapping, Sequence

from lonegeneral.art.charts import Bar, bar_chart, column_chart
from lonegeneral.art.league import league_grid
from lonegeneral.engine.text import counted, percent
from lonegeneral.lab.battle.results import Forecast, Homecoming, League, Losses
from lonegeneral.rules.battle.orders import ORDERS
from lonegeneral.story.blocks import Block, Details, Heading, Paragraph, Picture, Table

MOST_UNITS = 40
_MOST_COLUMNS = 30
_TAIL = 0.999
_SPARKS = " ▁▂▃▄▅▆▇█"
_WHISKERS = "The whiskers are 95% confidence intervals."
_LEFT_OUT = " Neither army’s orders are played here."
_POLICIES = {"best": "the best orders", "random": "random orders"}


def forecast_blocks(found: Forecast) -> list[Block]:
    """One forecast: who wins, how many die, and which units come home."""
    wins = [_win_bar(found, side, found.names[side]) for side in (0, 1)]
    blocks: list[Block] = [
        Paragraph(f"{_verdict(found)} {_method(found)}"),
        Picture(bar_chart("Chance of winning", wins, 1), f"Chance of winning. {_WHISKERS}"),
        Table(("", *found.names), [(label, *cells) for label, cells in _figures(found).items()]),
        *(_orders_given(found) if found.policy else []),
        Heading("The dead"),
        _spread("Chance of each number of dead", dict(zip(found.names, found.losses, strict=True))),
    ]
    for side, name in enumerate(found.names):
        blocks += [Heading(f"Who comes home: {name}"), *_units(found.home[side], side)]
    return blocks


def comparison_blocks(first: Forecast, second: Forecast) -> list[Block]:
    """The same two armies under two sets of rules."""
    both = {"A": first, "B": second}
    bars = [
        _win_bar(found, side, f"{letter}: {found.names[side]}")
        for side in (0, 1)
        for letter, found in both.items()
    ]
    blocks: list[Block] = [
        Paragraph(f"Rules A: {first.rules}. Rules B: {second.rules}. {_shift(first, second)}"),
        Picture(bar_chart("Chance of winning", bars, 1), f"Chance of winning. {_WHISKERS}"),
    ]
    figures = _figures(first), _figures(second)
    for side, name in enumerate(first.names):
        rows = [
            (label, cells[side], figures[1][label][side]) for label, cells in figures[0].items()
        ]
        units = zip(first.home[side], second.home[side], strict=True)
        rows += [(f"{a.name} comes home", percent(a.anyone), percent(b.anyone)) for a, b in units]
        losses = {f"{letter}: {found.rules}": found.losses[side] for letter, found in both.items()}
        blocks += [
            Heading(name),
            Table(("", "Rules A", "Rules B"), rows[1 : len(figures[0]) + MOST_UNITS]),
            _spread("Chance of each number of dead", losses),
        ]
    return [*blocks, Paragraph(f"A: {_method(first)} B: {_method(second)}")]


def policy_blocks(best: Forecast, careless: Forecast) -> list[Block]:
    """The same two armies, with the first giving the best orders and giving random ones."""
    both = {"Best": best, "Random": careless}
    bars = [_win_bar(found, 0, f"{name} orders") for name, found in both.items()]
    figures = _figures(best), _figures(careless)
    rows = [(label, cells[0], figures[1][label][0]) for label, cells in figures[0].items()]
    return [
        Paragraph(
            f"{best.names[0]} wins {percent(best.wins[0])} with the best orders, and "
            f"{percent(careless.wins[0])} with random ones, against {best.names[1]}. "
            f"Rules: {best.rules}; {counted(best.games, 'simulated battle')} each way."
        ),
        Picture(bar_chart("Chance of winning", bars, 1), f"Chance of winning. {_WHISKERS}"),
        Table(("", *both), rows[1:]),
        *_orders_given(best, careless),
    ]


def _orders_given(*runs: Forecast) -> list[Block]:
    rows = [
        (ORDERS[count.name].label, *(percent(run.orders[n].given / run.games) for run in runs))
        for n, count in enumerate(runs[0].orders)
    ]
    header = "Share of battles", *(str(run.policy).title() for run in runs)
    return [Heading("Orders given"), Table(header, rows)]


def league_blocks(found: League) -> list[Block]:
    """Every army against every other."""
    armies = range(len(found.names))
    ranked = sorted(armies, key=found.average, reverse=True)
    bars = [Bar(found.names[n], found.average(n), percent(found.average(n))) for n in ranked]
    title = "Each row's chance in 100 of beating each column"
    return [
        Paragraph(
            f"{found.names[ranked[0]]} does best, winning {percent(found.average(ranked[0]))} on "
            f"average. Rules: {found.rules}. {counted(found.games, 'simulated battle')} a pairing, "
            f"so each figure is good to {98 / math.sqrt(found.games):.1f} points either way."
            + _LEFT_OUT
            * found.orders_left_out
        ),
        Picture(league_grid(title, found.names, found.wins), f"{title}."),
        Picture(bar_chart("Average chance of winning", bars, 1), "Average chance of winning."),
        Details("Row against column, as a table", [league_table(found)]),
    ]


def league_table(found: League) -> Table:
    rows = [
        (
            f"{n + 1} {name}",
            f"{found.points[n]:,}",
            *("·" if chance is None else percent(chance) for chance in found.wins[n]),
        )
        for n, name in enumerate(found.names)
    ]
    return Table(("Army", "Points", *(str(n + 1) for n in range(len(rows)))), rows)


def _verdict(found: Forecast) -> str:
    ahead = int(found.wins[1] > found.wins[0])
    if abs(found.wins[0] - found.wins[1]) < 0.1:
        return f"An even fight: {percent(found.wins[0])} to {percent(found.wins[1])}."
    return f"{found.names[ahead]} is the favourite, winning {percent(found.wins[ahead])}."


def _method(found: Forecast) -> str:
    exact = " The odds of death are exact." * found.exact
    orders = _LEFT_OUT * found.options.orders
    if found.policy:
        orders = f" {found.names[0]} gave {_POLICIES[found.policy]}."
    return f"Rules: {found.rules}; {counted(found.games, 'simulated battle')}.{exact}{orders}"


def _shift(first: Forecast, second: Forecast) -> str:
    a, b = first.wins[0], second.wins[0]
    noise = 1.96 * math.sqrt(a * (1 - a) / first.games + b * (1 - b) / second.games)
    change = f"{first.names[0]} wins {a:.1%} under A and {b:.1%} under B"
    doubt = ", a gap that chance alone could make" * (abs(a - b) <= noise)
    dead = f"{sum(first.dead):.1f} soldiers die in a battle under A, and {sum(second.dead):.1f}"
    return f"{change}{doubt}. On average {dead} under B."


def _win_bar(found: Forecast, side: int, label: str) -> Bar:
    return Bar(label, found.wins[side], f"{found.wins[side]:.1%}", found.interval(side), side)


def _figures(found: Forecast) -> dict[str, Sequence[str]]:
    sides, losses = (0, 1), found.losses
    return {
        "Army": [
            f"{found.points[n]:,} points, {counted(losses[n].soldiers, 'soldier')}" for n in sides
        ],
        "Wins": [f"{chance:.1%}" for chance in found.wins],
        "95% interval": ["{:.1%} to {:.1%}".format(*found.interval(n)) for n in sides],
        "Neither wins": [f"{found.draws:.1%}"] * 2,
        "Dead, on average": [f"{dead:.2f}" for dead in found.dead],
        "Dead, 9 times in 10": [f"{side.at_most(0.05)} to {side.at_most(0.95)}" for side in losses],
        "Injured, on average": [f"{injured:.2f}" for injured in found.injured],
        "Left behind, on average": [f"{sum(u.left for u in units):.2f}" for units in found.home],
        "Points left standing": [percent(share) for share in found.standing],
    }


def _spread(title: str, losses: Mapping[str, Losses]) -> Picture:
    """Long spreads are gathered into bands, and the far tails are left off."""
    fewest = min(side.at_most(1 - _TAIL) for side in losses.values())
    most = max(side.at_most(_TAIL) for side in losses.values())
    band = (most - fewest) // _MOST_COLUMNS + 1
    starts = range(fewest, most + 1, band)
    series = {
        name: [sum(side.spread[start : start + band]) for start in starts]
        for name, side in losses.items()
    }
    top = max(max(chances) for chances in series.values())
    plain = "\n".join(
        f"{fewest} {''.join(_SPARKS[round(8 * chance / top)] for chance in chances)} {most}  {name}"
        for name, chances in series.items()
    )
    chart = column_chart(title, [str(start) for start in starts], series, percent)
    return Picture(chart, f"{title}{f', in bands of {band}' * (band > 1)}.", plain)


def _units(home: Sequence[Homecoming], side: int) -> list[Block]:
    units = sorted(home, key=lambda unit: unit.each)[:MOST_UNITS]
    bars = []
    for unit in units:
        text = percent(unit.anyone)
        if unit.size > 1:
            text = f"each {percent(unit.each)}, unit {text}"
        bars.append(Bar(unit.name, unit.each, text, ink=side))
    caption = (
        "Each soldier's chance to be neither killed nor left behind. "
        "A unit comes home if anybody in it does."
    )
    if len(units) < len(home):
        caption += f" These are the {len(units)} of {len(home):,} most at risk."
    widest = max(len(bar.label) for bar in bars)
    plain = "\n".join(f"{bar.label:<{widest}}  {bar.text}" for bar in bars)
    return [Picture(bar_chart("Chance to come home", bars, 1), caption, plain)]
