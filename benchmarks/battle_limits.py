"""A whole saved battle, its screen and its report, between armies at the limits of size.

Exits 1 if any part takes longer than the target.
"""

import sys
import tempfile
import time
from collections.abc import Callable

from lonegeneral.armies.model import Army, Rule, Unit, Weapon
from lonegeneral.play import battle
from lonegeneral.play.reports import report
from lonegeneral.play.session import AnySession, Session
from lonegeneral.rules.battle.options import PRESETS
from lonegeneral.saves.store import Store
from lonegeneral.web.games.battle.view import battle_view

TARGET_SECONDS = 20
MOST_UNDER_ORDERS = 100
"""Each order is reckoned squad by squad, so thousands of squads are played without them."""
_NASTY = (Rule("Blast", 20), Rule("Surge"), Rule("Primal"), Rule("Bane"))
ARMIES = {
    "one squad of 5,000": (Unit("Horde", 5000, 4, 4, 50_000, (), (Weapon("Gun", 5000, 30, 20),)),),
    "5,000 squads of one": (Unit("Loner", 1, 4, 4, 10, (), (Weapon("Gun", 1, 30, 20),)),) * 5000,
    "Blast(20) on Tough(20)": (
        Unit(
            "Walker", 50, 2, 2, 500, (Rule("Tough", 20, 50),), (Weapon("Gun", 50, 30, 20, _NASTY),)
        ),
    )
    * 100,
}


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure(store: Store, army: Army, preset: str) -> dict[str, float]:
    setup = battle.setup(store, army, army, PRESETS[preset])
    session: AnySession = Session.create(store, "battle", None, setup, seed=1)
    return {
        "battle": timed(session.auto),
        "screen": timed(lambda: battle_view(*battle.in_play(session))),
        "report": timed(lambda: report(session, "html")),
    }


def main() -> int:
    slowest = 0.0
    with tempfile.TemporaryDirectory() as home:
        for name, units in ARMIES.items():
            for preset in [p for p in PRESETS if len(units) <= MOST_UNDER_ORDERS or p != "command"]:
                seconds = measure(Store(home), Army("Vast", units), preset)
                slowest = max(slowest, *seconds.values())
                print(f"{name}, {preset}:", ", ".join(f"{k} {s:.1f} s" for k, s in seconds.items()))
    print(f"Slowest: {slowest:.1f} s (target {TARGET_SECONDS} s)")
    return int(slowest > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
