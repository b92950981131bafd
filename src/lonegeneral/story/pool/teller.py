"""A game of Deck and Pool as a journal and a report."""

from collections.abc import Sequence

from lonegeneral.art.charts import line_chart
from lonegeneral.engine.events import Event
from lonegeneral.engine.runner import Step
from lonegeneral.engine.text import counted
from lonegeneral.rules.pool.events import Corrected, Decided, Declared, Drew, Ended
from lonegeneral.rules.pool.rules import reason
from lonegeneral.rules.pool.state import WINS, PoolSetup, PoolState
from lonegeneral.story.blocks import Block, Heading, Paragraph, Picture
from lonegeneral.story.pool import briefing, outcomes, turning_points, words
from lonegeneral.story.teller import Teller
from lonegeneral.story.turning import ShortReport


class PoolTeller(Teller[PoolSetup, PoolState]):
    def sides(self, state: PoolState) -> str:
        setup = self.setup
        if setup.scenario:
            return setup.scenario.title
        if setup.warbands:
            return " against ".join(setup.warbands)
        if setup.setting:
            leaders = (state.figures[0].name, state.figures[len(setup.player)].name)
            return "{}’s band against {}’s".format(*leaders)
        return f"Race to {setup.goal}" if setup.goal else "Your own objective"

    def progress(self, state: PoolState) -> str:
        score = counted(state.successes, "success", "successes")
        if self.setup.goal:
            score = f"{state.successes} of {self.setup.goal}"
        if state.ending:
            return f"{'Won' if state.ending in WINS else 'Lost'} on card {state.drawn}, {score}"
        return f"{score}, {counted(len(state.cards), 'card')} left"

    def tell(self, event: Event) -> Sequence[str]:
        match event:
            case Declared():
                told = self._declared(event)
            case Drew():
                told = _drew(event)
            case Decided():
                told = self._decided(event)
            case Corrected(_, _, was, now) if was == now:
                told = ""
            case Corrected("rename", _, was, now):
                told = f"{was} is now called {now}."
            case Corrected(what, subject, was, now):
                thing = "zone" if what == "place" else what
                told = f"Corrected the {thing}{subject and ' of '}{subject} from {was} to {now}."
            case Ended(ending):
                told = f"{'Victory' if ending in WINS else 'Defeat'}. {reason(self.setup, ending)}"
            case _:
                told = outcomes.sentence(self.setup, event)
        return [told] if told else []

    def _declared(self, event: Declared) -> str:
        start = f"Exchange {event.exchange}."
        if setting := self.setup.setting:
            mine, theirs = (
                words.declaration_text(setting, d) for d in (event.my_deed, event.their_deed)
            )
            return f"{start} {mine}, against {theirs}."
        halves = (("You", event.mine), ("The enemy", event.theirs))
        return " ".join([start, *(f"{who}: “{text}”." for who, text in halves if text)])

    def _decided(self, event: Decided) -> str:
        faces = ", ".join(map(str, event.faces)) or ("a six" if event.success else "no six")
        rolled = f"Rolled {counted(event.dice, 'die', 'dice')}: {faces}. " if event.dice else ""
        action = f": “{event.action}”" if event.action and not self.setup.setting else ""
        return f"{rolled}{'Your action happens' if event.success else 'The enemy acts'}{action}."

    def report(self, steps: Sequence[Step[PoolState]], journal: Sequence[Block]) -> Sequence[Block]:
        setup, state = self.setup, steps[-1].state
        blocks: list[Block] = [self._standing(state)]
        if setup.scenario:
            blocks += [Heading(setup.scenario.title), *briefing.briefing(setup, state)]
        if setup.setting:
            layers = words.rules_text(setup)
            played = Paragraph(f"{setup.setting.title}, played with {layers}.")
            blocks += [Heading("The figures"), played, briefing.fates(setup, state)]
        return [*blocks, *_chart(steps), Heading("Journal"), *journal]

    def short_report(self, steps: Sequence[Step[PoolState]]) -> ShortReport:
        setup, state = self.setup, steps[-1].state
        opening: list[Block] = [Paragraph(f"{self.sides(state)}.")] if setup.setting else []
        if setup.scenario:
            opening = [Paragraph(f"{setup.scenario.title}. {setup.scenario.briefing}")]
            opening.append(briefing.sketch(setup, state))
        elif setup.goal:
            opening.append(Paragraph(f"A race to {counted(setup.goal, 'success', 'successes')}."))
        heading = Heading("The end" if state.ending else "So far")
        closing = [heading, self._standing(state), *_chart(steps)]
        return ShortReport(opening, turning_points.turning_points(setup, steps), closing)

    def when(self, state: PoolState) -> str:
        return turning_points.when(state)

    def _standing(self, state: PoolState) -> Paragraph:
        verdict = reason(self.setup, state.ending) if state.ending else "The game is still going."
        return Paragraph(
            f"{verdict} Your side acted {counted(state.successes, 'time')} and the enemy "
            f"{counted(state.failures, 'time')}, with {counted(len(state.cards), 'card')} and "
            f"{counted(state.pool, 'die', 'dice')} left."
        )


def _chart(steps: Sequence[Step[PoolState]]) -> list[Block]:
    if len(course := between_exchanges(steps)) < 2:
        return []
    series = {
        "Your actions": [s.successes for s in course],
        "The enemy’s": [s.failures for s in course],
        "Dice in the pool": [s.pool for s in course],
    }
    title = "The game, card by card"
    return [Picture(line_chart(title, [str(s.drawn) for s in course], series), title)]


def between_exchanges(steps: Sequence[Step[PoolState]]) -> list[PoolState]:
    """How the game stood at the start, and after each card was played out."""
    settled = (s.state for s in steps if s.state.phase == "declare" or s.state.ending)
    return list({state.drawn: state for state in settled}.values())


def _drew(event: Drew) -> str:
    if not event.free:
        return _card(event)
    return f"{_card(event)} Outnumbering adds {counted(event.free, 'free die', 'free dice')}."


def _card(event: Drew) -> str:
    card = event.card
    if card.is_red:
        dice = counted(card.value, "die", "dice")
        return f"The {card.name} adds {dice}: {event.pool} in the pool."
    if not event.unlocked:
        cause = "locks the whole pool" if event.pool else "finds the pool empty"
        return f"The {card.name} {cause}{'.' if event.free else ': there is no roll.'}"
    return f"The {card.name} locks {card.value} of {event.pool} dice: {event.unlocked} to roll."
