"""Playing a whole game that nobody watches: the one loop behind every playtest."""

from collections.abc import Callable
from typing import Any

from lonegeneral.engine.commands import Action, Do
from lonegeneral.engine.dealer import Dealer
from lonegeneral.engine.dice import Stream, tie_breaks_at
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Over
from lonegeneral.engine.rules import Rules, State

Policy = Callable[[State, Stream], Action]
"""A simulated player, shaped like `Rules.bot`. Its action is not checked, so it must be legal."""


def play(
    rules: Rules[Any, State], dealer: Dealer, policy: Policy[State] | None = None
) -> tuple[State, list[Event]]:
    """The last state and every event. With no policy it is the game of `Runner.play_out`."""
    dice, policy, number = dealer.dice, policy or rules.bot, 0
    state, opening = rules.start(dice)
    events = list(opening)
    while not isinstance(prompt := rules.headless_prompt(state), Over):
        answer = dealer.answer(rules, state, prompt) if prompt else None
        if answer is not None:
            state, more = rules.answer(state, answer, dice)
        else:
            action = policy(state, tie_breaks_at(dice.seed, number))
            number += 1
            if isinstance(action, Do):
                state, more = rules.do(state, action.name, action.args, dice)
            else:
                state, more = rules.answer(state, action, dice)
        events += more
    return state, events
