"""A scenario's briefing, and the forces of any game with figures."""

from lonegeneral.art.zones import sketch_svg, sketch_text
from lonegeneral.engine.text import listing, percent
from lonegeneral.rules.pool.field import Field, Figure, deploy
from lonegeneral.rules.pool.loop import STARTING_POOL
from lonegeneral.rules.pool.scenario import WIN_RATES, Scenario
from lonegeneral.rules.pool.state import PoolSetup, PoolState
from lonegeneral.story.blocks import Block, Bullets, Details, Heading, Paragraph, Picture, Table
from lonegeneral.story.pool import words


def briefing(setup: PoolSetup, state: PoolState | None = None) -> list[Block]:
    """The scenario as it starts, with the objective's progress if a `state` is given."""
    scenario = setup.scenario
    assert scenario
    names = _names(setup, state)
    stages = [
        f"{stage.name}{f' ({state.progress[n]} of {stage.total})' if state else ''}: "
        f"{words.stage_text(stage, names)}."
        for n, stage in enumerate(scenario.stage)
    ]
    return [
        *story(scenario),
        sketch(setup, state),
        Heading("Objective"),
        Bullets(stages),
        Paragraph(clock_text(scenario)),
        *map(Paragraph, extras(setup)),
        Paragraph(balance_text(setup)),
    ]


def story(scenario: Scenario) -> list[Block]:
    twist = [Paragraph(f"The twist: {scenario.twist}")] if scenario.twist else []
    return [Paragraph(scenario.briefing), *twist]


def clock_text(scenario: Scenario) -> str:
    clock = scenario.clock
    return (
        f"The clock, {clock.name}, advances whenever the enemy acts and wounds nobody. You lose "
        f"if it reaches {clock.limit}, if none of your figures can act, or if the deck runs out."
    )


def extras(setup: PoolSetup) -> list[str]:
    """Whatever a scenario has that the game as written does not."""
    scenario, lines = setup.scenario, []
    assert scenario
    if scenario.pool != STARTING_POOL:
        lines.append(f"Your pool starts at {scenario.pool}.")
    if scenario.contacts:
        lines.append(
            f"Something waits at {listing(scenario.contacts)}, marked “?”. When one of your "
            "figures gets there, the app draws it: an enemy that is not listed, or a false alarm."
        )
    return lines + optional_rules(setup)


def optional_rules(setup: PoolSetup) -> list[str]:
    rules = [
        (setup.outnumbering, f"Outnumbering (optional rule): {words.OUTNUMBERING}"),
        (setup.softening, f"Softening (optional rule): {words.SOFTENING}"),
    ]
    return [text for on, text in rules if on]


def balance_text(setup: PoolSetup) -> str:
    """What a scenario is balanced for or, for a generated mission, how hard it came out."""
    scenario, balance = setup.scenario, setup.balance
    assert scenario
    if not balance:
        rules = (scenario.stats, scenario.special_rules, scenario.outnumbering, scenario.softening)
        return f"It is balanced as {scenario.difficulty} with {words.layers_text(*rules)}."
    low, high = WIN_RATES[scenario.difficulty]
    verdict: str = scenario.difficulty
    if not low <= balance.win_rate <= high:
        verdict = f"{'harder' if balance.win_rate < low else 'easier'} than {verdict}"
    return (
        f"It came out {verdict}: the built-in player won {percent(balance.win_rate)} of "
        f"{balance.games} simulated games, with {words.rules_text(setup)}. Seed {balance.seed}."
    )


def sketch(setup: PoolSetup, state: PoolState | None = None) -> Picture:
    """A scenario's table as it starts, under the names that the figures have by now."""
    scenario = setup.scenario
    assert scenario
    figures, names = Field(setup, deploy(setup)).figures, _names(setup, state)
    for figure in figures:
        figure.name = names[figure.name]
    goals = [stage.zone for stage in scenario.stage]
    drawing = sketch_svg(scenario, figures, goals, contacts=scenario.contacts)
    caption = "The table at the start. Your figures are round, and the enemy’s square."
    return Picture(drawing, caption, sketch_text(scenario, figures, scenario.contacts))


def forces(setup: PoolSetup, state: PoolState | None = None) -> list[Block]:
    """Both sides' profiles, and what their special rules do. A contact is there once it is met."""
    scenario = setup.scenario
    blocks: list[Block] = []
    names = _names(setup, state)
    known = [p for p in Field(setup, state or deploy(setup)).figures if not p.unseen]
    for title, mine in (("Your figures", True), ("The enemy", False)):
        lines = []
        for member in (member for member in known if member.mine == mine):
            figure, placed = member.profile, member.placed
            called = names[figure.name]
            kind = f" ({placed.figure})" if placed.figure != called else ""
            extras = figure.rules + figure.skills if setup.special_rules else figure.skills
            facts = [words.profile_text(figure, member.out_at), ", ".join(extras)]
            facts += [words.entrance_text(scenario, placed)] if scenario else []
            lines.append(f"{called}{kind}: {'. '.join(filter(None, facts))}.")
        blocks += [Heading(title), Bullets(lines or ["Nobody has been seen yet."])]
    if rules := special_rules(setup, known):
        blocks.append(Details("Their special rules", [Bullets(rules)]))
    if not scenario:
        blocks += map(Paragraph, optional_rules(setup))
    return blocks


def special_rules(setup: PoolSetup, figures: list[Figure]) -> list[str]:
    """What each of these figures' special rules does, if that layer is on."""
    setting, rules = setup.setting, []
    assert setting
    used = {(name, figure.mine) for figure in figures for name in figure.profile.rules}
    for name in sorted({name for name, _ in used if setup.special_rules}):
        side = None if {(name, True), (name, False)} <= used else (name, True) in used
        rules.append(f"{name}: {words.rule_text(setting, setting.rules[name], side)}")
    return rules


def _names(setup: PoolSetup, state: PoolState | None) -> dict[str, str]:
    """What each figure of the set-up is called by now."""
    figures = (state or deploy(setup)).figures
    return {m.profile.name: now.name for m, now in zip(setup.members, figures, strict=True)}


def standing_text(figure: Figure) -> str:
    """How a figure stands, apart from its wounds."""
    if figure.status != "active":
        return {"waiting": "not yet on the table", "out": "out", "left": "got away"}[figure.status]
    heading = f"{figure.gone}″ towards {figure.toward}" if figure.toward else ""
    guard = "on guard" if figure.guarded else ""
    return ", ".join(filter(None, (figure.zone, heading, guard))) or "standing"


def fates(setup: PoolSetup, state: PoolState) -> Table:
    rows = [
        (p.name, "yours" if p.mine else "enemy", f"{p.wounds} of {p.out_at}", standing_text(p))
        for p in Field(setup, state).figures
        if not p.unseen
    ]
    return Table(("Figure", "Side", "Wounds taken", "Now"), rows)
