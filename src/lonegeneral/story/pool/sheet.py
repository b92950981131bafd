"""A scenario as it starts, on one page to print, with boxes to tick."""

from lonegeneral.engine.text import counted
from lonegeneral.rules.pool.field import Field, Figure, deploy
from lonegeneral.rules.pool.scenario import Scenario
from lonegeneral.rules.pool.state import PoolSetup
from lonegeneral.story.blocks import Block, Bullets, Heading, Paragraph, Table
from lonegeneral.story.pool import briefing, words

_MARGIN = 4


def sheet(setup: PoolSetup) -> dict[str, list[Block]]:
    """Its parts, by where they go on the page."""
    scenario = setup.scenario
    assert scenario
    figures = [figure for figure in Field(setup, deploy(setup)).figures if not figure.unseen]
    names = {figure.name: figure.name for figure in figures}
    stages = [
        f"{stage.name}: {words.stage_text(stage, names)}. {_boxes(stage.total)}"
        for stage in scenario.stage
    ]
    rules = briefing.extras(setup) + _contacts(scenario) + briefing.special_rules(setup, figures)
    header = ("Figure", "Move", "Fight", "Range", "Wounds", "Rules", "Starts")
    return {
        "story": briefing.story(scenario),
        "table": [briefing.sketch(setup), Paragraph(_measures(scenario))],
        "objective": [
            Heading("Objective"),
            Bullets(stages),
            Paragraph(f"{briefing.clock_text(scenario)} {_boxes(scenario.clock.limit)}"),
        ],
        "forces": [Table(header, [_row(setup, scenario, figure) for figure in figures])],
        "rules": [Bullets(rules)] if rules else [],
        "balance": [Paragraph(briefing.balance_text(setup))],
    }


def _boxes(count: int) -> str:
    return " ".join("☐" * min(5, count - start) for start in range(0, count, 5))


def _measures(scenario: Scenario) -> str:
    wide, deep = (max(getattr(zone, axis) for zone in scenario.zone) + _MARGIN for axis in "xy")
    places = "; ".join(f"{zone.name} {zone.x}, {zone.y}" for zone in scenario.zone)
    return f"It needs {wide}″ by {deep}″. Inches from the left and far edges: {places}."


def _contacts(scenario: Scenario) -> list[str]:
    """How to draw a contact with no app, which says nothing of who it may be."""
    if not scenario.contacts:
        return []
    hidden = [placed for placed in scenario.enemy if placed.hidden]
    most = max((placed.wounds or 0 for placed in hidden), default=0)
    return [
        f"With no app, draw a contact from a cup of {counted(scenario.false_alarms, 'blank')} and "
        f"a token for each enemy that is not listed ({len(hidden)})."
        + (f" It is out at {most} at the most." if most else "")
    ]


def _row(setup: PoolSetup, scenario: Scenario, figure: Figure) -> tuple[str, ...]:
    profile = figure.profile
    return (
        f"{'●' if figure.mine else '■'} {figure.name}",
        f"{profile.move}″",
        str(profile.fight),
        f"{profile.range}″" if profile.range else "–",
        _boxes(figure.out_at),
        ", ".join(profile.rules + profile.skills if setup.special_rules else profile.skills),
        words.entrance_text(scenario, figure.placed),
    )
