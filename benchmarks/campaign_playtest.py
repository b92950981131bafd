"""How long 500 campaigns take, for the smallest and the largest 750-point demo army.

python -m benchmarks.campaign_playtest
"""

import sys
import tempfile
import time

from lonegeneral.content.factions import demo_armies
from lonegeneral.play.campaign import CampaignRequest, playtest_campaign
from lonegeneral.saves.store import Store

LIMIT = 60

if __name__ == "__main__":
    armies = sorted((a for a in demo_armies().values() if a.points == 750), key=lambda a: a.models)
    times = []
    with tempfile.TemporaryDirectory() as home:
        for army in (armies[0], armies[-1]):
            started = time.process_time()
            playtest_campaign(Store(home), CampaignRequest(army), 500, 1)
            times.append(time.process_time() - started)
            print(f"{army.name} ({army.models} soldiers): {times[-1]:.1f} s (under {LIMIT})")
    sys.exit(max(times) >= LIMIT)
