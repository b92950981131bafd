"""A battle from Recon to Aftermath: in each phase both armies roll 2d6, then choose on a 7 to 9.

Manual: battle.md, "The three phases".
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from lonegeneral.engine import headless
from lonegeneral.engine.commands import Action, Command
from lonegeneral.engine.dealer import Dealer
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Answer, Choice, Over, Prompt, Roll, Rolled, totals
from lonegeneral.engine.rules import Rules
from lonegeneral.rules.battle import commands
from lonegeneral.rules.battle.aftermath import aftermath_result
from lonegeneral.rules.battle.combat import resolve
from lonegeneral.rules.battle.command import Commanders
from lonegeneral.rules.battle.compiled import CompiledBattle, compile_battle
from lonegeneral.rules.battle.events import Chose, Ended, TableRolled
from lonegeneral.rules.battle.forces import SIDES, BattleSetup
from lonegeneral.rules.battle.orders import Policy
from lonegeneral.rules.battle.questions import GATES, by_doctrine, choice, orders_choice
from lonegeneral.rules.battle.state import BattleStage, BattleState, Bonus, Outcome
from lonegeneral.rules.battle.tables import MIDDLE, Phase, first_to_choose, recon_bonus, row

_OPENS: dict[BattleStage, BattleStage] = {
    "muster": "recon",
    "ready": "combat",
    "fought": "aftermath",
}
_PHASES: dict[BattleStage, Phase] = {"recon": "recon", "combat": "combat", "aftermath": "aftermath"}
_CHOICES = {"recon": "stance", "combat": "gamble", "aftermath": "reward"}
_TOTALS = totals(2)


class BattleRules(Rules[BattleSetup, BattleState]):
    setup_type = BattleSetup
    state_type = BattleState

    def __init__(self, setup: BattleSetup, rp_points: int | None = None) -> None:
        """`rp_points` is what one RP buys, where there is a campaign to spend it in."""
        super().__init__(setup)
        self.rp_points = rp_points

    @cached_property
    def compiled(self) -> CompiledBattle:
        return compile_battle(self.setup)

    @cached_property
    def commanders(self) -> Commanders:
        return Commanders(self.setup, self.compiled)

    def opening(self, ready: bool = False) -> BattleState:
        """The first state. One that is `ready` goes straight to the Recon rolls.

        Under orders a battle always is, and it never stops for a tap that decides nothing:
        doctrines make both armies' choices in Recon and Combat.
        """
        return BattleState("recon" if ready or self.setup.options.orders else "muster")

    def start(self, dice: Dice) -> tuple[BattleState, Sequence[Event]]:
        return self.opening(), ()

    def waiting(self, state: BattleState) -> tuple[Phase, int] | None:
        """The phase and the side whose roll or choice is due, if one is."""
        phase = _PHASES.get(state.phase)
        if phase is None:
            return None
        rolled = getattr(state.sides[0], phase), getattr(state.sides[1], phase)
        if None in rolled:
            return phase, rolled.index(None)
        opener = first_to_choose(rolled)
        for side in (opener, 1 - opener):
            if row(rolled[side]) == MIDDLE and getattr(state.sides[side], _CHOICES[phase]) is None:
                return phase, side
        return None

    def prompt(self, state: BattleState) -> Prompt | Over:
        if state.engagement:
            return orders_choice(self.commanders, state)
        due = self.waiting(state)
        if due is None:
            return GATES.get(state.phase) or self._over(state)
        phase, side = due
        if getattr(state.sides[side], phase) is not None:
            forces = commands.with_names(self.setup, state.renamed).forces
            asked = choice(self.compiled, forces, state, phase, side, self.rp_points)
            idle = phase != "aftermath" or len(asked.options) == 1
            return replace(asked, automatic=True) if idle and self.setup.options.orders else asked
        return self._rolls[due]

    def headless_prompt(self, state: BattleState) -> Prompt | Over | None:
        """A playtest's policy chooses for both armies, as the bot does by their doctrines."""
        due = self.waiting(state)
        if due is None:
            return None if state.phase in GATES or state.engagement else self._over(state)
        return self._rolls[due] if getattr(state.sides[due[1]], due[0]) is None else None

    @cached_property
    def _rolls(self) -> dict[tuple[Phase, int], Roll]:
        def roll(phase: Phase, side: int) -> Roll:
            question = f"Roll 2d6 for {self.setup.forces[side].name}: {phase.title()}."
            place = (*self.setup.place, phase, side)
            return Roll(f"{phase}_roll", question, (6, 6), place, _TOTALS)

        return {(phase, side): roll(phase, side) for phase in _PHASES.values() for side in SIDES}

    def answer(
        self, state: BattleState, answer: Answer, dice: Dice
    ) -> tuple[BattleState, Sequence[Event]]:
        if state.engagement:
            by_value = {use.order.value: use.order for use in self.commanders.uses(state)}
            return self.commanders.give(state, by_value[str(answer)], dice)
        due = self.waiting(state)
        if due is None:
            return replace(state, phase=_OPENS[state.phase]), ()
        phase, side = due
        event: Event
        if isinstance(answer, Rolled):
            bonuses = self.bonuses(state, phase, side)
            total = answer.total + sum(bonus.amount for bonus in bonuses)
            event = TableRolled(phase, side, answer.faces, bonuses, total)
            state = _with(state, side, phase, total)
        else:
            event = Chose(phase, side, str(answer))
            chosen = answer == "gamble" if phase == "combat" else answer
            state = _with(state, side, _CHOICES[phase], chosen)
        if self.waiting(state):
            return state, (event,)
        state, events = self._close(state, dice)
        return state, (event, *events)

    def bonuses(self, state: BattleState, phase: Phase, side: int) -> tuple[Bonus, ...]:
        """Every modifier to one 2d6 roll. The higher Recon total gives +1 to Combat."""
        named = [
            Bonus(m.name, m.amount) for m in self.compiled.sides[side].modifiers if m.roll == phase
        ]
        own, enemy = state.sides[side].recon or 0, state.sides[1 - side].recon or 0
        better = recon_bonus(own, enemy) if phase == "combat" else 0
        return (Bonus("Better Recon", better), *named) if better else tuple(named)

    def commands(self, state: BattleState) -> Sequence[Command]:
        return commands.offered(self.setup, state)

    def do(
        self, state: BattleState, name: str, args: tuple[str, ...], dice: Dice
    ) -> tuple[BattleState, Sequence[Event]]:
        if name == "rename":
            return commands.rename(self.setup, state, *args)
        return commands.concede(self.setup, state, *args)

    def bot(self, state: BattleState, tie_breaks: Stream) -> Action:
        if state.engagement:
            return self.commanders.by_manner(state, tie_breaks).value
        return self.by_doctrine(state)

    def random_order(self, state: BattleState, tie_breaks: Stream) -> str:
        """What a player who gave no thought to it would order."""
        return self.commanders.at_random(state, tie_breaks).value

    def by_doctrine(self, state: BattleState) -> str:
        """The answer of whichever army is choosing, by its doctrine."""
        if state.engagement:
            return self.commanders.by_manner(state).value
        due = self.waiting(state)
        if due is None:
            return "go"
        if (
            self.setup.options.orders
            and isinstance(asked := self.prompt(state), Choice)
            and asked.unlisted
        ):
            return asked.options[0].value
        won = state.fight is not None and state.fight.winner == due[1]
        return by_doctrine(self.setup.forces[due[1]], due[0], won)

    def summary(self, state: BattleState) -> dict[str, object]:
        fight, outcome = state.fight, state.outcome
        sides = [
            {
                "name": self.setup.forces[n].name,
                "recon": state.sides[n].recon,
                "combat": state.sides[n].combat,
                "aftermath": state.sides[n].aftermath,
                "dead": fight.sides[n].count("dead") if fight else 0,
                "injured": fight.sides[n].count("injured") if fight else 0,
                "rp": outcome.sides[n].rp if outcome else 0,
            }
            for n in SIDES
        ]
        return {"phase": state.phase, "winner": state.winner, "sides": sides}

    def _close(self, state: BattleState, dice: Dice) -> tuple[BattleState, Sequence[Event]]:
        """End a phase in which both armies have rolled and chosen."""
        orders = self.setup.options.orders
        if state.phase == "recon":
            return replace(state, phase="combat" if orders else "ready"), ()
        if state.fight is None and orders:
            return self.commanders.begin(state, dice)
        if state.fight is None:
            stream = dice.at(*self.setup.place, "fight")
            fight, events = resolve(self.compiled, state.sides, stream, state.renamed)
            return replace(state, phase="fought", fight=fight), events
        first, second = (
            aftermath_result(self.compiled, state.fight, n, state.sides[n]) for n in SIDES
        )
        outcome = Outcome((first, second))
        return replace(state, phase="over", outcome=outcome), (Ended(outcome, state.renamed),)

    def _over(self, state: BattleState) -> Over:
        if state.winner is None:
            return Over("draw", "Neither army holds the field, so both lose.")
        name, loser = (self.setup.forces[n].name for n in (state.winner, 1 - state.winner))
        gave_up = "" if state.conceded is None else f"{loser} conceded. "
        return Over(name, f"{gave_up}{name} holds the field.")


def _with(state: BattleState, side: int, key: str, value: Any) -> BattleState:
    changed = replace(state.sides[side], **{key: value})
    sides = (changed, state.sides[1]) if side == 0 else (state.sides[0], changed)
    return BattleState(state.phase, sides, state.fight, renamed=state.renamed)


def play_battle(
    setup: BattleSetup | BattleRules, dice: Dice, policy: Policy = "best"
) -> tuple[BattleState, tuple[Event, ...]]:
    """A whole battle by both doctrines. Pass the same rules again to compile them only once."""
    rules = setup if isinstance(setup, BattleRules) else BattleRules(setup)

    def careless(state: BattleState, tie_breaks: Stream) -> Action:
        ours = state.engagement and rules.commanders.due(state) == 0
        return (rules.random_order if ours else rules.bot)(state, tie_breaks)

    state, events = headless.play(rules, Dealer(dice), careless if policy == "random" else None)
    return state, tuple(events)
