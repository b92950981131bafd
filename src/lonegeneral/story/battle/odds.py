"""A forecast in a few words. These calls load the lab, so a page runs them in the worker."""

from lonegeneral.engine.text import percent
from lonegeneral.rules.battle.forces import BattleSetup
from lonegeneral.rules.battle.rules import BattleRules
from lonegeneral.rules.battle.state import BattleState
from lonegeneral.story.battle.account import Account
from lonegeneral.story.battle.situation import Situation

MOST_GAMES, FEWEST_GAMES = 20_000, 200
_MODELS_TO_SIMULATE = 2_000_000


def outlook(setup: BattleSetup, state: BattleState) -> str:
    """The player's chance from here, and the dead to expect."""
    from lonegeneral.lab.battle.forecast import forecast
    from lonegeneral.lab.battle.ordered import ordered_odds

    if state.engagement:
        chance = Situation(Account(setup, ()), state).unordered()
        return f"Forecast: with no order now, you win {chance} of the time."
    if setup.options.orders:
        won, dead = ordered_odds(setup, state)
        forecast_is = f"with the best orders, you win about {percent(won)}"
    else:
        odds = forecast(setup, state, games=_games(setup))
        forecast_is, dead = f"you win {percent(odds.wins[0])}", odds.dead
    return (
        f"Forecast: {forecast_is} of the time. "
        f"Expect {dead[0]:.1f} {setup.forces[0].harm.dead}, and {dead[1]:.1f} of the enemy."
    )


def stakes(setup: BattleSetup, state: BattleState) -> dict[str, str]:
    """What each answer to the Recon or Combat choice now due would change, for its chooser."""
    from lonegeneral.lab.battle.forecast import choice_forecasts

    due = BattleRules(setup).waiting(state)
    if due is None or setup.options.orders:
        return {}
    phase, side = due
    dead = setup.forces[side].harm.dead
    winning = phase == "recon" and setup.options.winner == "weighed"
    return {
        value: (f"win {percent(odds.wins[side])} · " if winning else "")
        + f"{odds.dead[side]:.1f} {dead}, kill {odds.dead[1 - side]:.1f}"
        for value, odds in choice_forecasts(setup, state, games=_games(setup)).items()
    }


def _games(setup: BattleSetup) -> int:
    """Fewer battles for vast armies, so that the answer still comes while it is wanted."""
    size = sum(len(f.by_id) + sum(len(u.weapons) for u in f.units) for f in setup.forces)
    return max(FEWEST_GAMES, min(MOST_GAMES, _MODELS_TO_SIMULATE // size))
