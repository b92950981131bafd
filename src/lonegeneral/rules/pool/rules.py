"""The loop: declare, draw, choose dice, roll, and carry out whichever action happens.

Manual: pool.md, "An exchange".
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from lonegeneral.engine.cards import Card, without
from lonegeneral.engine.commands import Action, Command
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import (
    Answer,
    Choice,
    Draw,
    Option,
    Over,
    Prompt,
    Roll,
    Rolled,
    Text,
)
from lonegeneral.engine.rules import Rules
from lonegeneral.engine.text import counted, percent
from lonegeneral.rules.pool import contacts, corrections, declaring, loop, optional, outcomes
from lonegeneral.rules.pool.events import Decided, Declared, Drew, Ended
from lonegeneral.rules.pool.field import Field, deploy
from lonegeneral.rules.pool.state import WINS, Ending, PoolSetup, PoolState

Change = tuple[PoolState, Sequence[Event]]
_REASONS: dict[Ending, str] = {
    "goal": "You reached your goal.",
    "claimed": "You completed your objective.",
    "objective": "The objective is complete.",
    "deck": "The deck ran out before the objective was complete.",
    "conceded": "You conceded.",
    "wiped": "None of your figures can act.",
    "clock": "The enemy ran out the clock.",
    "failed": "The objective needed a figure that is now out.",
}
_SIX = (Option("six", "A six"), Option("none", "No six"))
_OBJECTIVE = Command("objective", "Objective done")


class PoolRules(Rules[PoolSetup, PoolState]):
    setup_type = PoolSetup
    state_type = PoolState

    def start(self, dice: Dice) -> Change:
        return deploy(self.setup), ()

    def prompt(self, state: PoolState) -> Prompt | Over:
        if state.ending:
            return Over("won" if state.ending in WINS else "lost", reason(self.setup, state.ending))
        match state.phase:
            case "declare":
                return self._ask_declaration(state)
            case "card":
                place = ("card", state.drawn + 1)
                return Draw("card", "Which card did you draw?", state.cards, loop.DECK, place)
            case "dice":
                options = _dice_options(state.pool, unlocked(state), state.free)
                return Choice("dice", "How many dice?", options, str(self.usual_dice(state)))
            case "roll":
                dice = counted(state.rolling + state.free, "die", "dice")
                free = f" ({state.free} free)" if state.free else ""
                return _roll_prompt(state, f"Roll {dice}{free}. Any six?", _SIX)
            case "soften":
                return self._ask_softening(state)
        declared = state.happening
        needed = outcomes.fight_needed(Field(self.setup, state), declared)
        assert declared and needed
        options = (
            Option("hit", "Hit", f"{needed} or under"),
            Option("miss", "Miss", f"over {needed}"),
        )
        question = f"Roll one die for {declared.figure}: it hits on {needed} or under."
        return _roll_prompt(state, question, options[: 1 + (needed < 6)])

    def headless_prompt(self, state: PoolState) -> Prompt | Over | None:
        if state.ending or state.phase == "card":
            return self.prompt(state)
        return _roll_prompt(state) if state.phase in ("roll", "fight") else None

    def _ask_declaration(self, state: PoolState) -> Text:
        if not self.setup.setting:
            return Text("declare", "Declare your action and the enemy's.", "Draw", "mine | theirs")
        mine, theirs = declaring.offered(Field(self.setup, state), state)
        hint = f"{mine} | {theirs or declaring.SETBACK}"
        return Text("declare", "Declare a figure, an action and a target.", "Draw", hint)

    def _ask_softening(self, state: PoolState) -> Choice:
        field, theirs = Field(self.setup, state), state.their_deed
        rung = optional.blow_to_soften(field, theirs, state.fight)
        assert theirs and rung is not None
        figure = field.figure(theirs.target)

        def result(rung: int) -> str:
            if rung < 0:
                return "no wound" + (", but the clock advances" if field.scenario else "")
            wound = field.setting.wound[rung]
            left = figure.health - wound.counts
            return f"{wound.name}, {f'{left} of {figure.out_at} left' if left > 0 else 'out'}"

        options = (
            Option("take", "Take it", result(rung)),
            Option("soften", f"Spend {loop.SOFTENING_DICE} dice", result(rung - 1)),
        )
        question = f"{theirs.figure} hits {theirs.target}. Soften the blow?"
        return Choice("soften", question, options, self.usual_softening(state))

    def answer(self, state: PoolState, answer: Answer, dice: Dice) -> Change:
        if isinstance(answer, Card):
            return self._draw(state, answer, dice)
        if isinstance(answer, Rolled):
            return (self._roll if state.phase == "roll" else self._strike)(state, answer, dice)
        if state.phase == "soften":
            return self._carry_out(state, state.fight, dice, softened=answer == "soften")
        if state.phase == "dice":
            return replace(state, phase="roll", rolling=int(answer)), ()
        state = declaring.declare(self.setup, state, answer)
        pair = (state.my_deed, state.their_deed)
        return state, [Declared(state.drawn + 1, state.mine, state.theirs, *pair)]

    def _draw(self, state: PoolState, card: Card, dice: Dice) -> Change:
        """With no die unlocked or free, the action fails with no roll and nothing is spent."""
        pool, cards = state.pool + loop.added(card), without(state.cards, card)
        free = self.free_dice(state)
        state = replace(state, phase="dice", card=card, pool=pool, cards=cards, free=free)
        drew = Drew(card, pool, unlocked(state), free)
        if drew.unlocked or free:
            return state if drew.unlocked else replace(state, phase="roll"), [drew]
        state, events = self._roll(state, Rolled(), dice)
        return state, [drew, *events]

    def free_dice(self, state: PoolState) -> int:
        """What outnumbering adds to the roll for the action that has been declared."""
        if not (self.setup.outnumbering and state.my_deed):
            return 0
        return optional.free_dice(Field(self.setup, state), state.my_deed)

    def _roll(self, state: PoolState, rolled: Rolled, dice: Dice) -> Change:
        """A six decides whose action happens. Every die rolled leaves the pool."""
        success = rolled.outcome == "six" or loop.succeeds(rolled.faces)
        state = replace(
            state,
            phase="fight",
            pool=state.pool - state.rolling,
            faces=rolled.faces,
            success=success,
            successes=state.successes + success,
            failures=state.failures + (not success),
        )
        action = state.mine if success else state.theirs
        decided = Decided(state.rolling + state.free, rolled.faces, success, state.pool, action)
        if self.setup.stats and outcomes.fight_needed(Field(self.setup, state), state.happening):
            return state, [decided]
        state, events = self._strike(state, None, dice)
        return state, [decided, *events]

    def _strike(self, state: PoolState, fight: Rolled | None, dice: Dice) -> Change:
        """An enemy's blow that dice could soften waits for the player's word."""
        if self.setup.softening and not state.success:
            field = Field(self.setup, state)
            if optional.blow_to_soften(field, state.their_deed, fight) is not None:
                return replace(state, phase="soften", fight=fight), ()
        return self._carry_out(state, fight, dice)

    def _carry_out(
        self, state: PoolState, fight: Rolled | None, dice: Dice, softened: bool = False
    ) -> Change:
        """The action happens. The 40th card is played out in full, and can win."""
        ending: Ending | None = None
        events: list[Event] = []
        if state.my_deed:
            field, pair = Field(self.setup, state, dice), (state.my_deed, state.their_deed)
            ending = outcomes.resolve(field, *pair, bool(state.success), fight, softened)
            state, events = field.store(state), field.events
        if state.successes == self.setup.goal:
            ending = "goal"
        if not state.cards:
            ending = ending or "deck"
        return _close(replace(state, phase="declare", ending=ending, fight=None), events)

    def commands(self, state: PoolState) -> Sequence[Command]:
        if state.ending:
            # Only the player knows whether a success on the last card finished the job.
            may_claim = state.ending == "deck" and state.success and self.setup.own_objective
            return [_OBJECTIVE] if may_claim else []
        fixes = corrections.commands(self.setup, state) if state.phase == "declare" else []
        return [_OBJECTIVE, Command("concede", "Concede"), *fixes]

    def do(self, state: PoolState, name: str, args: tuple[str, ...], dice: Dice) -> Change:
        if name in ("objective", "concede"):
            return _close(replace(state, ending="claimed" if name == "objective" else "conceded"))
        return _close(*corrections.correct(self.setup, state, name, args, dice))

    def bot(self, state: PoolState, tie_breaks: Stream) -> Action:
        if state.phase == "soften":
            return self.usual_softening(state)
        return "" if state.phase == "declare" else str(self.usual_dice(state))

    def usual_dice(self, state: PoolState) -> int:
        assert state.card
        return usual_dice(self.setup, state.clock, state.pool, state.card, state.cards, state.free)

    def usual_softening(self, state: PoolState) -> str:
        softens = optional.usually_softens(Field(self.setup, state), state.their_deed, state.fight)
        return "soften" if softens else "take"

    def summary(self, state: PoolState) -> dict[str, object]:
        summary: dict[str, object] = {
            "pool": state.pool,
            "cards_left": len(state.cards),
            "successes": state.successes,
            "failures": state.failures,
        }
        if self.setup.setting:
            summary["figures"] = [
                {
                    "name": figure.name,
                    "side": "player" if figure.mine else "enemy",
                    "status": figure.status,
                    "wounds": figure.wounds,
                    "zone": figure.zone or None,
                }
                for figure in Field(self.setup, state).figures
                if not figure.unseen
            ]
        if scenario := self.setup.scenario:
            summary["clock"] = state.clock
            summary["objective"] = [
                {"name": stage.name, "done": done, "total": stage.total}
                for stage, done in zip(scenario.stage, state.progress, strict=True)
            ]
            if scenario.contacts:
                summary["contacts"] = contacts.unmet(Field(self.setup, state))
        if self.setup.balance:
            summary["mission"] = mission_summary(self.setup)
        return summary


def mission_summary(setup: PoolSetup) -> dict[str, object]:
    """What a generated mission is, and how hard it came out."""
    scenario, balance = setup.scenario, setup.balance
    assert scenario and balance
    told = {
        key: getattr(scenario, key) for key in ("title", "kind", "difficulty", "briefing", "twist")
    }
    return told | {"seed": balance.seed, "win_rate": balance.win_rate, "games": balance.games}


def reason(setup: PoolSetup, ending: Ending) -> str:
    if ending == "claimed" and not setup.own_objective:
        return f"You called the game won, short of its {'goal' if setup.goal else 'objective'}."
    return _REASONS[ending]


def routed(setup: PoolSetup, state: PoolState) -> bool:
    """Whether every enemy is out, in a game that goes on until the player says that it is won."""
    return bool(setup.setting and setup.own_objective and not Field(setup, state).side(False))


def out_of_reach(setup: PoolSetup, state: PoolState) -> bool:
    """Whether, between exchanges, the goal needs more successes than there are cards left."""
    return bool(setup.goal and setup.goal - state.successes > len(state.cards))


def unlocked(state: PoolState) -> int:
    """The dice that may be rolled on the card that has been drawn."""
    assert state.card
    return loop.unlocked(state.pool, state.card)


def usual_dice(
    setup: PoolSetup, clock: int, pool: int, card: Card, cards: Sequence[Card], free: int = 0
) -> int:
    """An even share of the dice, over the exchanges that the deck and the clock will allow.

    Free dice count towards the share, so the pool is saved for rolls that have none.
    """
    exchanges = len(cards) + 1
    if setup.scenario:
        exchanges = min(exchanges, loop.EXCHANGES_A_TICK * (setup.scenario.clock.limit - clock))
    return min(
        max(1, loop.even_share(pool + free, cards, exchanges) - free), loop.unlocked(pool, card)
    )


def _roll_prompt(state: PoolState, question: str = "", options: tuple[Option, ...] = ()) -> Roll:
    """The dice chosen from the pool, or the one die of a Fight roll."""
    dice = (6,) * (state.rolling + state.free if state.phase == "roll" else 1)
    return Roll(state.phase, question, dice, (state.phase, state.drawn), options)


def _close(state: PoolState, events: Sequence[Event] = ()) -> Change:
    return state, [*events, Ended(state.ending)] if state.ending else events


@lru_cache(maxsize=512)
def _dice_options(pool: int, most: int, free: int) -> tuple[Option, ...]:
    return tuple(
        Option(
            str(n),
            counted(n, "die", "dice"),
            f"{percent(float(loop.success_chance(n + free)))}, leaves {pool - n}",
        )
        for n in range(1, most + 1)
    )
