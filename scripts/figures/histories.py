"""Warbands' and platoons' campaigns, by the built-in player and by one who never spends."""

import tempfile
from dataclasses import replace
from statistics import mean

from lonegeneral.lab.campaign.playtest import playtest
from lonegeneral.play import pool, tanks
from lonegeneral.play.campaign import playtest_setups
from lonegeneral.play.histories import HistoryRequest
from lonegeneral.rules.campaign.rules import CampaignRules
from lonegeneral.saves.store import Store
from lonegeneral.story.blocks import Paragraph, Table
from scripts.figures.sample import margin

SEED = 1
GAMES = 300


class Hoarder(CampaignRules):
    """The built-in player, except that it spends nothing at the muster."""

    def bot(self, state, tie_breaks):
        if state.phase == "muster":
            return self.prompt(state).options[-1].value
        return super().bot(state, tie_breaks)


RUNS = {
    "Easy": ("easy", CampaignRules),
    "Normal": ("normal", CampaignRules),
    "Hard": ("hard", CampaignRules),
    "Never spends": ("normal", Hoarder),
}
GAPS = (("Easy", "Normal"), ("Normal", "Hard"), ("Normal", "Never spends"))


def shipped(system, store):
    if system == "warband":
        return [HistoryRequest(warband=each) for each in pool.warbands().values()]
    return [HistoryRequest(platoon=each) for each in tanks.built_in_platoons(store).values()]


def shares(setups, games):
    """One row of the table, by column."""
    runs = {
        name: playtest([replace(s, difficulty=level) for s in setups], games, SEED, rules=rules)
        for name, (level, rules) in RUNS.items()
    }
    rest = {"Ends early": runs["Normal"].wiped_out}
    return {name: run.win_rate for name, run in runs.items()} | rest


def win_rates(system, sample):
    games = sample.games(GAMES)
    with tempfile.TemporaryDirectory() as home:
        store = Store(home)
        rows = {
            wanted.name: shares(playtest_setups(store, wanted, games, SEED), games)
            for wanted in shipped(system, store)
        }
    columns = {name: [row[name] for row in rows.values()] for name in next(iter(rows.values()))}
    sample.target(f"Each {system}'s wins at normal", columns["Normal"], games, 0.35, 0.65)
    sample.target(f"Each {system} ends early", columns["Ends early"], games, high=0.1)
    for better, worse in GAPS:
        gaps = [row[better] - row[worse] for row in rows.values()]
        sample.bounds(f"Each {system}, {better} less {worse}", gaps, 0.15, 1, "{:.1%}")
    yield Paragraph(
        f"The share of campaigns of the usual length that the built-in player wins with each "
        f"shipped {system}, on screen, from seed {SEED}, with {games:,} campaigns a cell "
        f'({margin(games)}). "Never spends" sets out from every muster at once, at normal '
        'difficulty. "Ends early" is the share of normal campaigns that never reach the last fight.'
    )
    rows["Mean"] = {name: mean(column) for name, column in columns.items()}
    cells = [(name, *(f"{value:.1%}" for value in row.values())) for name, row in rows.items()]
    yield Table((system.title(), *columns), cells)
