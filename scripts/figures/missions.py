"""Deck and Pool's generated missions, each played again with other seeds through the real rules."""

from dataclasses import replace
from statistics import fmean

from lonegeneral.engine.dice import Stream
from lonegeneral.play import pool, pool_lab, pool_missions
from lonegeneral.rules.pool.missions.balancing import generate
from lonegeneral.rules.pool.scenario import WIN_RATES
from lonegeneral.rules.pool.setting import Profile, Warband
from lonegeneral.story.blocks import Paragraph, Table
from scripts.figures.sample import margin

SEED = 1600
MISSIONS, GAMES = 60, 400


def random_warband(setting_name, seed, size):
    """Figures with any likely numbers, special rules and skills."""
    setting, stream = pool.find_setting(setting_name), Stream(("warband", seed))
    figures = tuple(
        Profile(
            f"Stranger {n + 1}",
            move=3 + stream.below(8),
            fight=1 + stream.below(6),
            wounds=1 + stream.below(6),
            range=stream.pick((0, 0, 6, 12, 24)),
            rules=tuple(stream.shuffled(setting.rules)[: stream.below(3)]),
            skills=tuple(stream.shuffled(setting.skills)[: stream.below(2)]),
        )
        for n in range(size)
    )
    return Warband(f"{size} random figures", setting_name, figures)


def requests(count, seed=SEED):
    """The shipped warbands and three of random figures take turns, at each difficulty."""
    sizes = zip(pool.settings(), (2, 5, 8), strict=True)
    strangers = [random_warband(setting, seed + size, size) for setting, size in sizes]
    bands, levels = [*pool.warbands().values(), *strangers], list(WIN_RATES)
    for n in range(count):
        band = bands[n % len(bands)]
        shipped = next(k for k, b in pool.warbands().items() if b.setting == band.setting)
        level = levels[(n + n // len(bands)) % len(levels)]
        request = pool_missions.request(seed + n, shipped, difficulty=level)
        yield replace(request, warband=band, enemy=pool_missions.usual_enemy(band))


def missions(sample):
    count, games = max(len(WIN_RATES), round(MISSIONS * sample.scale)), sample.games(GAMES)
    found = {level: [] for level in WIN_RATES}
    for request in requests(count):
        setup = generate(request)
        rate = pool_lab.playtest(setup, "share", games, SEED).win_rate
        found[request.difficulty].append((rate, setup.balance.win_rate))
    rows, inside = [], 0
    for level, (low, high) in WIN_RATES.items():
        rates = [rate for rate, _ in found[level]]
        within = sum(low <= rate <= high for rate in rates)
        inside += within
        gap = fmean(abs(rate - said) for rate, said in found[level])
        spread = f"{min(rates):.0%} to {max(rates):.0%}"
        band = f"{low:.0%} to {high:.0%}"
        rows.append((level, band, f"{within} of {len(rates)}", spread, f"{100 * gap:.1f}"))
    won = sum(rate > 0 for runs in found.values() for rate, _ in runs)
    sample.target("Missions in their band", [inside / count], count, 0.85)
    sample.target("Missions that were won at all", [won / count], count, 1)
    yield Paragraph(
        f"{count} missions with seeds from {SEED} up, for the six ready-made warbands and three of "
        f"random figures, in all three settings. The built-in player plays {games} games of each "
        f"({margin(games)}), with none of the seeds that balanced it. The last column is the mean "
        "gap, in points, between that and what the briefing says."
    )
    yield Table(("Difficulty", "Band", "In the band", "Won", "Gap"), rows)
