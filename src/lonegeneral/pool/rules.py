"""The loop: declare, draw, choose dice, roll."""

from collections.abc import Sequence
from dataclasses import replace

from lonegeneral.pool import loop
from lonegeneral.pool.events import Decided, Declared, Drew, Ended
from lonegeneral.pool.state import WINS, Ending, PoolSetup, PoolState
from lonegeneral.table.cards import Card, without
from lonegeneral.table.commands import Action, Command
from lonegeneral.table.dice import Dice, Stream
from lonegeneral.table.errors import InputError
from lonegeneral.table.events import Event
from lonegeneral.table.prompts import Answer, Choice, Draw, Option, Over, Prompt, Roll, Rolled, Text
from lonegeneral.table.rules import Rules
from lonegeneral.table.text import counted, fold, percent

Result = tuple[PoolState, Sequence[Event]]
_SIX = (Option("six", "A six"), Option("none", "No six"))


class PoolRules(Rules[PoolSetup, PoolState]):
    setup_type = PoolSetup
    state_type = PoolState

    def start(self, dice: Dice) -> Result:
        return PoolState(), ()

    def prompt(self, state: PoolState) -> Prompt | Over:
        if state.ending:
            return Over("won" if state.ending in WINS else "lost", state.ending)
        if state.phase == "declare":
            return Text("declare", "Declare both actions.", "Declare and draw", "mine | theirs")
        if state.phase == "card":
            return Draw("card", "Which card?", state.cards, loop.DECK, ("card", state.drawn + 1))
        if state.phase == "roll":
            question = f"Roll {counted(state.rolling, 'die', 'dice')}. Any six?"
            return Roll("roll", question, (6,) * state.rolling, ("roll", state.drawn), _SIX)
        assert state.card
        options = tuple(
            Option(
                str(n),
                counted(n, "die", "dice"),
                f"{percent(float(loop.success_chance(n)))}, leaves {state.pool - n}",
            )
            for n in range(1, loop.unlocked(state.pool, state.card) + 1)
        )
        return Choice("dice", "How many dice?", options, str(self.bot(state, Stream(()))))

    def answer(self, state: PoolState, answer: Answer, dice: Dice) -> Result:
        if isinstance(answer, Card):
            card, pool = answer, state.pool + loop.added(answer)
            drew = Drew(card, pool, loop.unlocked(pool, card))
            cards = without(state.cards, card)
            state = replace(state, phase="dice", card=card, pool=pool, cards=cards)
            if drew.unlocked:
                return state, [drew]
            state, events = self._decide(state, Rolled())
            return state, [drew, *events]
        if isinstance(answer, Rolled):
            return self._decide(state, answer)
        if state.phase == "dice":
            return replace(state, phase="roll", rolling=int(answer)), ()
        mine, _, theirs = (half.strip() for half in answer.partition("|"))
        if fold(answer) == "again":
            if not state.drawn:
                raise InputError("There is no declaration to repeat yet.")
            mine, theirs = state.mine, state.theirs
        state = replace(state, mine=mine, theirs=theirs, card=None, rolling=0, faces=())
        return replace(state, phase="card", success=None), [Declared(state.drawn + 1, mine, theirs)]

    def _decide(self, state: PoolState, rolled: Rolled) -> Result:
        success = rolled.outcome == "six" or loop.succeeds(rolled.faces)
        state = replace(
            state,
            phase="declare",
            pool=state.pool - state.rolling,
            faces=rolled.faces,
            success=success,
            successes=state.successes + success,
            failures=state.failures + (not success),
        )
        action = state.mine if success else state.theirs
        decided = Decided(state.rolling, rolled.faces, success, state.pool, action)
        ending: Ending | None = None if state.cards else "deck"
        if state.successes == self.setup.goal:
            ending = "goal"
        return replace(state, ending=ending), [decided, *([Ended(ending)] if ending else [])]

    def commands(self, state: PoolState) -> Sequence[Command]:
        if state.ending:
            return ()
        return Command("objective", "Objective done"), Command("concede", "Concede")

    def do(self, state: PoolState, name: str, args: tuple[str, ...], dice: Dice) -> Result:
        ending: Ending = "claimed" if name == "objective" else "conceded"
        return replace(state, ending=ending), [Ended(ending)]

    def bot(self, state: PoolState, whim: Stream) -> Action:
        if state.phase == "declare":
            return ""
        assert state.card
        share = loop.even_share(state.pool, state.cards, len(state.cards) + 1)
        return str(min(share, loop.unlocked(state.pool, state.card)))

    def summary(self, state: PoolState) -> dict[str, object]:
        return {
            "pool": state.pool,
            "cards_left": len(state.cards),
            "successes": state.successes,
            "failures": state.failures,
        }
