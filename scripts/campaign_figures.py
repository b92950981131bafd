"""The simulated figures in docs/reference/campaign.md. Exits 1 if one misses its target.

python scripts/campaign_figures.py [CAMPAIGNS]
"""

import sys
import tempfile
from dataclasses import replace
from statistics import mean

from lonegeneral.content.factions import demo_armies
from lonegeneral.lab.campaign.playtest import playtest
from lonegeneral.play.campaign import CampaignRequest, playtest_setups
from lonegeneral.rules.campaign import bot
from lonegeneral.rules.campaign.rules import CampaignRules
from lonegeneral.saves.store import Store

SEED = 1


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


def main(games, store):
    print("| Army |", " | ".join(RUNS), "| Wiped out | Early promotion |")
    print("|---" * (len(RUNS) + 3) + "|")
    rows = []
    for key, army in demo_armies().items():
        if army.points != 750:
            continue
        setups = playtest_setups(store, CampaignRequest(army), games, SEED)
        found = {
            name: playtest([replace(s, difficulty=level) for s in setups], games, SEED, rules=rules)
            for name, (level, rules) in RUNS.items()
        }
        normal = found["Normal"]
        rows.append([*(run.win_rate for run in found.values()), normal.wiped_out, normal.promoted])
        print(f"| {key} |", " | ".join(f"{share:.1%}" for share in rows[-1]), "|", flush=True)
    means = [mean(column) for column in zip(*rows, strict=True)]
    print("| Mean |", " | ".join(f"{share:.1%}" for share in means), "|")
    easy, normal, hard, hoarding = means[:4]
    each = all(0.35 <= row[1] <= 0.65 and row[-2] < 0.1 and row[-1] >= 0.9 for row in rows)
    return each and min(easy - normal, normal - hard, normal - hoarding) >= 0.15


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        sys.exit(not main(int(sys.argv[1]) if len(sys.argv) > 1 else 500, Store(home)))
