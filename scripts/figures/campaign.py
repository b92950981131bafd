"""Whole campaigns, by the built-in player and by players with one habit changed."""

import tempfile
from dataclasses import replace
from statistics import mean

from lonegeneral.lab.campaign.playtest import playtest
from lonegeneral.play.campaign import CampaignRequest, playtest_setups
from lonegeneral.rules.campaign import bot
from lonegeneral.rules.campaign.rules import CampaignRules
from lonegeneral.saves.store import Store
from lonegeneral.story.blocks import Paragraph, Table
from scripts.figures.battle import STANDARD
from scripts.figures.sample import margin

SEED = 1
NORMAL_GAMES, OTHER_GAMES = 200, 100


class Hoarder(CampaignRules):
    """The built-in player, except that it buys nobody at the muster."""

    def bot(self, state, tie_breaks):
        if state.phase == "muster":
            return bot.once_spent(self.setup, state)
        return super().bot(state, tie_breaks)


def gambler(answer):
    class Gambler(CampaignRules):
        """The built-in player, except that it always gives one answer to the Combat gamble."""

        def bot(self, state, tie_breaks):
            prompt = self.prompt(state)
            ours = prompt.id == "combat" and not prompt.automatic
            return answer if ours else super().bot(state, tie_breaks)

    return Gambler


RUNS = {
    "Easy": ("easy", CampaignRules),
    "Normal": ("normal", CampaignRules),
    "Hard": ("hard", CampaignRules),
    "Never spends": ("normal", Hoarder),
    "Always gambles": ("normal", gambler("gamble")),
    "Never gambles": ("normal", gambler("none")),
}


def shares(army, usual, fewer):
    """One army's row of the table, by column."""
    with tempfile.TemporaryDirectory() as home:
        setups = playtest_setups(Store(home), CampaignRequest(army), fewer, SEED)
    runs = {}
    for name, (level, rules) in RUNS.items():
        games = usual if name == "Normal" else fewer
        runs[name] = playtest(
            [replace(s, difficulty=level) for s in setups], games, SEED, rules=rules
        )
    rest = {"Wiped out": runs["Normal"].wiped_out, "Early promotion": runs["Normal"].promoted}
    return {name: run.win_rate for name, run in runs.items()} | rest


def win_rates(sample):
    usual, fewer = sample.games(NORMAL_GAMES), sample.games(OTHER_GAMES)
    rows = {army.name: shares(army, usual, fewer) for army in STANDARD}
    columns = {name: [row[name] for row in rows.values()] for name in rows[STANDARD[0].name]}
    means, pooled = {name: mean(column) for name, column in columns.items()}, fewer * len(rows)
    sample.target("Each army's wins at normal", columns["Normal"], usual, 0.35, 0.65)
    sample.target("Each army is wiped out", columns["Wiped out"], usual, high=0.1)
    sample.target("Each army has an early promotion", columns["Early promotion"], usual, 0.9)
    for better, worse in (("Easy", "Normal"), ("Normal", "Hard"), ("Normal", "Never spends")):
        gap = means[better] - means[worse]
        sample.bounds(f"Mean wins, {better} less {worse}", [gap], 0.15, 1, "{:.1%}")
    yield Paragraph(
        "The share of refined campaigns of the usual length that the built-in player wins with "
        f"each 750-point demo army, with seed {SEED}. Normal and the last two columns have "
        f"{usual:,} campaigns an army ({margin(usual)}). The others have {fewer:,} "
        f"({margin(fewer)}), so compare their means ({margin(pooled)})."
    )
    yield Paragraph(
        'All but Easy and Hard are at normal difficulty. "Never spends" buys nobody at a muster. '
        'The two gambling columns always give one answer to the Combat 7 to 9. "Early promotion" '
        "is one before the third battle."
    )
    rows["Mean"] = means
    cells = [(name, *(f"{value:.1%}" for value in row.values())) for name, row in rows.items()]
    yield Table(("Army", *means), cells)
