"""The answers that are not the player's: rolls, draws and automatic choices."""

from dataclasses import dataclass
from typing import Any

from lonegeneral.engine.cards import Card
from lonegeneral.engine.dice import Dice, tie_breaks_at
from lonegeneral.engine.prompts import Answer, Choice, Draw, Over, Prompt, Roll, Rolled
from lonegeneral.engine.rules import Rules, State


@dataclass
class Dealer:
    """Answers for the app. It leaves real cards and real dice to the player."""

    dice: Dice
    real_cards: bool = False
    real_dice: bool = False

    def answer(
        self, rules: Rules[Any, State], state: State, prompt: Prompt | Over
    ) -> Answer | None:
        """None where the prompt is the player's, or the game is over."""
        if isinstance(prompt, Roll) and not self.real_dice:
            return self.roll(prompt)
        if isinstance(prompt, Draw) and not self.real_cards:
            return self.draw(prompt)
        if isinstance(prompt, Choice) and prompt.automatic:
            # Ties are broken by the question alone, so a note cannot change a bot's mind.
            action = rules.bot(state, tie_breaks_at(self.dice.seed, prompt.question))
            assert isinstance(action, str), "an automatic choice needs an answer"
            return prompt.read(action)
        return None

    def roll(self, prompt: Roll) -> Rolled:
        return Rolled(tuple(map(self.dice.at(*prompt.place).die, prompt.dice)))

    def draw(self, prompt: Draw) -> Card:
        """No order is stored, so none can leak."""
        return self.dice.at(*prompt.place).pick(sorted(prompt.cards))
