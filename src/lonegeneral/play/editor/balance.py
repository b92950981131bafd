"""The editor's balance check: the lab's playtests, with a verdict first."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from lonegeneral.art.charts import Bar, bar_chart
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import counted, fold, listing, percent, quote
from lonegeneral.lab.intervals import wilson
from lonegeneral.lab.pool.results import Playtest
from lonegeneral.lab.tanks import Playtest as TankPlaytest
from lonegeneral.play import pool, pool_lab, tanks
from lonegeneral.play.editor.setting import SETTING
from lonegeneral.play.editor.tank_scenario import TANK_SCENARIO
from lonegeneral.play.editor.works import Work
from lonegeneral.play.pool_lab import Progress
from lonegeneral.rules.pool.naming import join
from lonegeneral.rules.pool.scenario import WIN_RATES, Clock, Placement, Scenario, Stage, Zone
from lonegeneral.rules.pool.setting import Profile, Setting
from lonegeneral.rules.pool.state import WINS, PoolSetup
from lonegeneral.rules.tanks.board import Board
from lonegeneral.rules.tanks.scenario import Force
from lonegeneral.rules.tanks.scenario import Scenario as TankScenario
from lonegeneral.story.blocks import Block, Bullets, Heading, Paragraph, Picture
from lonegeneral.story.pool.lab import playtest_blocks
from lonegeneral.story.tanks.playtest import playtest_blocks as tank_blocks

SCENARIO_GAMES, FIGURE_GAMES, TANK_GAMES = 400, 100, 200
SEED = 0
"""Always the same, so that a change in the result comes from a change in the content."""
_REMEDIES = {
    "clock": "Most losses are to the clock: raise its limit, or ask for fewer tasks.",
    "deck": "Most losses come when the deck runs out: shorten the objective or the way to it.",
    "wiped": "Most losses come when your side is wiped out: take an enemy away, or add a figure.",
    "failed": "Most losses come when a figure that is needed falls: make it tougher.",
}


def check_of(work: Work) -> Callable[..., list[Block]]:
    """A job for the worker, which takes `progress=`."""
    if not work.is_in_play:
        raise InputError(f"{quote(work.title)} is unfinished. Put it right, and then check it.")
    store = work.store
    if work.outline is TANK_SCENARIO:
        return partial(check_tanks, work.root.loaded())
    if work.outline is not SETTING:
        return partial(check_scenario, pool.setup(scenario=work.name, store=store))
    keys = [k for k, s in pool.scenarios(store).items() if fold(s.setting) == fold(work.name)]
    setups = [pool.setup(scenario=key, store=store) for key in keys]
    return partial(check_setting, pool.find_setting(work.name, store), setups)


def check_scenario(setup: PoolSetup, progress: Progress) -> list[Block]:
    assert setup.scenario
    run = pool_lab.playtest(setup, None, SCENARIO_GAMES, SEED, progress)
    return [Paragraph(scenario_verdict(setup.scenario, run)), *playtest_blocks(setup, [run])]


def scenario_verdict(scenario: Scenario, run: Playtest) -> str:
    meant, (low, high) = scenario.difficulty, WIN_RATES[scenario.difficulty]
    facts = (
        f"The built-in player wins {percent(run.win_rate)}, and {meant} is "
        f"{percent(low)} to {percent(high)}."
    )
    if low <= run.win_rate <= high:
        return f"It plays as {meant}. {facts}"
    fitting = [name for name, (least, most) in WIN_RATES.items() if least <= run.win_rate <= most]
    facts += f" As it stands, it is {fitting[0]}." if fitting else ""
    if run.win_rate > high:
        remedy = "To toughen it, add an enemy, ask for more tasks or shorten the clock."
        return f"It is too easy. {facts} {remedy}"
    worst = max(
        (ending for ending in run.endings if ending not in WINS), key=run.endings.__getitem__
    )
    return f"It is too hard. {facts} {_REMEDIES.get(worst, '')}".strip()


def check_setting(
    setting: Setting, scenarios: Sequence[PoolSetup], progress: Progress
) -> list[Block]:
    """Each figure in the same fight, and then the setting's scenarios."""
    plain = Profile(join((*setting.figure, Profile("Plain figure")))[-1].name)
    fights = [_fight(setting, figure, plain) for figure in (*setting.figure, plain)]
    plan = [(fight, FIGURE_GAMES) for fight in fights] + [(s, SCENARIO_GAMES) for s in scenarios]
    runs: list[Playtest] = []

    def report(done: float) -> None:
        before = sum(run.games for run in runs)
        progress((before + done * plan[len(runs)][1]) / sum(games for _, games in plan))

    for setup, games in plan:
        runs.append(pool_lab.playtest(setup, None, games, SEED, report))
    bars = [
        Bar(figure.name, run.win_rate, percent(run.win_rate), run.interval, int(figure is plain))
        for figure, run in zip((*setting.figure, plain), runs, strict=False)
    ]
    verdicts = [
        f"{setup.scenario.title}: {scenario_verdict(setup.scenario, run)}"
        for setup, run in zip(scenarios, runs[len(fights) :], strict=True)
        if setup.scenario
    ]
    blocks = _figure_blocks(bars)
    return [*blocks, Heading("Its scenarios"), Bullets(verdicts)] if verdicts else blocks


def _figure_blocks(bars: Sequence[Bar]) -> list[Block]:
    """The plain figure's is last."""
    ranked = sorted(bars[:-1], key=lambda bar: -bar.value)
    if not ranked:
        return [Paragraph("The setting has no figures to compare yet.")]
    best, worst = ranked[0], ranked[-1]
    told = f"{best.label} fights best, and wins {best.text}. "
    told += f"{worst.label} fights worst, and wins {worst.text}. " if ranked[1:] else ""
    method = (
        f"Two of each figure met two plain ones, with no special rules of their own, in "
        f"{counted(FIGURE_GAMES, 'simulated game')} with both layers on. This weighs fighting "
        "alone: speed, healing and skill at tasks tell in scenarios."
    )
    chart = bar_chart("Fights won", sorted(bars, key=lambda bar: -bar.value), 1)
    return [
        Paragraph(f"{told}A plain figure wins {bars[-1].text}."),
        Picture(chart, "Fights won, with 95% intervals."),
        Paragraph(method),
    ]


def _fight(setting: Setting, figure: Profile, plain: Profile) -> PoolSetup:
    """Two against two, a move apart, until the foes are out."""
    scenario = Scenario(
        title="A fight",
        setting="",
        kind="defeat",
        difficulty="normal",
        stats=True,
        special_rules=True,
        briefing="",
        clock=Clock("Time", 40),
        zone=(Zone("Here", 0, 0, ("There",)), Zone("There", 6, 0)),
        player=tuple(Placement(figure.name, "Here", name) for name in "AB"),
        enemy=tuple(Placement(plain.name, "There", name) for name in "YZ"),
        stage=(Stage("Win", "defeat", figures=("Y", "Z")),),
    )
    with_plain = replace(setting, figure=(*setting.figure, plain))
    return PoolSetup(
        setting=with_plain, scenario=scenario, stats=True, special_rules=True, miniatures=False
    )


def check_tanks(scenario: TankScenario, progress: Progress) -> list[Block]:
    run = tanks.run_playtest(lambda seed: scenario, TANK_GAMES, SEED, progress)
    return [Paragraph(tank_verdict(scenario, run)), *tank_blocks(scenario.title, run)]


def tank_verdict(scenario: TankScenario, run: TankPlaytest) -> str:
    """A side is favoured only if chance would not explain its share of the decided games."""
    for force, enemy in (scenario.side, scenario.side[::-1]):
        if places := _out_of_reach(scenario.board, force, enemy):
            return f"{force.name} cannot drive to {places}. Paint a crossing, and check again."
    if run.draws > 0.5:
        return "Most games are drawn. Allow more turns, or give the sides a reason to meet."
    lead = run.wins.index(max(run.wins))
    share = run.wins[lead] / sum(run.wins)
    if wilson(share, round(run.games * sum(run.wins)))[0] <= 0.5:
        return "It looks fair: neither side wins more than chance would explain."
    ahead, behind = scenario.side[lead], scenario.side[1 - lead]
    return (
        f"It favours {ahead.name}, who win {percent(share)} of the decided games with "
        f"{ahead.price} points against {behind.price}. Give {behind.name} another tank, better "
        "crews, more cover or an easier goal."
    )


def _out_of_reach(board: Board, force: Force, enemy: Force) -> str:
    """The flags or exits that a side is cut off from or, if its goal is to fight, the enemy."""
    goal = force.goal
    drivers = [m for m in force.tank if goal.kind != "rescue" or goal.lets_out(m.name)]
    reached = board.drive_lengths(member.at for member in drivers)
    if goal.hexes or goal.kind == "delay":
        return listing([spot for spot in goal.hexes if spot not in reached], "or")
    return "" if any(member.at in reached for member in enemy.tank) else "the enemy"
