"""Simulated players, and one game played by them through the real rules."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from lonegeneral.engine import headless
from lonegeneral.engine.cards import Card
from lonegeneral.engine.dealer import Dealer
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.prompts import Draw, Roll, Rolled
from lonegeneral.lab.pool import advisor
from lonegeneral.lab.pool.rehearsal import Race, rehearse
from lonegeneral.rules.pool import actions, outcomes
from lonegeneral.rules.pool.field import Field
from lonegeneral.rules.pool.loop import DECK
from lonegeneral.rules.pool.missions.trials import contact_dice
from lonegeneral.rules.pool.rules import Change, PoolRules, unlocked
from lonegeneral.rules.pool.state import Declaration, PoolSetup, PoolState


@dataclass
class Player:
    """Takes the offered declaration, and rolls what the built-in player would."""

    rules: PoolRules

    def act(self, state: PoolState, tie_breaks: Stream) -> str:
        if state.phase == "declare":
            return self.declare(state)
        if state.phase == "soften":
            return self.rules.usual_softening(state)
        return str(min(self.dice(state), unlocked(state)))

    def declare(self, state: PoolState) -> str:
        return ""

    def dice(self, state: PoolState) -> int:
        return self.rules.usual_dice(state)


@dataclass
class Fixed(Player):
    count: int

    def dice(self, state: PoolState) -> int:
        return self.count


@dataclass
class Advised(Player):
    """Follows the advisor, but rehearses only every few exchanges, and counts down between."""

    race: Race | None = None
    since: PoolState | None = None

    def dice(self, state: PoolState) -> int:
        if self.race and self.since and state.drawn - self.since.drawn < 8:
            needed = self.race.needed - (state.successes - self.since.successes)
            fatal = self.race.fatal - (state.failures - self.since.failures)
            if min(needed, fatal) > 0:
                return self._choose(state, Race(needed, fatal))
        goal = self.rules.setup.goal
        needed_now, declared = goal and goal - state.successes, replace(state, phase="card")
        self.race = rehearse(self.rules.setup, declared, needed_now, 1).races[0]
        self.since = state
        return self._choose(state, self.race)

    def _choose(self, state: PoolState, race: Race) -> int:
        near = [Race(max(1, race.needed + a), max(1, race.fatal - a)) for a in (-1, 0, 1)]
        return advisor.best_dice(advisor.chances_by_dice(state, near))


@dataclass
class Banker(Player):
    """Pairs its most harmless action with the enemy's, for one die, until the pool holds `bank`.

    Then it takes the offered declaration with up to `spend` dice. It stops banking when the deck
    or the clock is within `spare` of its end. A `sly` one always picks the enemy's mildest answer.
    """

    bank: int = 12
    spend: int = 12
    spare: int = 4
    sly: bool = False
    banking: bool = False

    def declare(self, state: PoolState) -> str:
        scenario = self.rules.setup.scenario
        assert scenario, "only figures have harmless actions"
        time = min(len(state.cards) // 2, scenario.clock.limit - state.clock)
        self.banking = state.pool < self.bank and time > self.spare
        if not (self.banking or (self.sly and time > self.spare)):
            return ""
        field = Field(self.rules.setup, state)
        mine = _mildest(field, True) if self.banking else ""
        return f"{mine} | {_mildest(field, False)}"

    def dice(self, state: PoolState) -> int:
        return 1 if self.banking else self.spend or super().dice(state)


def _mildest(field: Field, mine: bool) -> Declaration | str:
    """A guard for a figure that lacks one, or else whatever does least. Nothing for a setback."""

    def harm(declared: Declaration) -> tuple[int, bool]:
        act, figure = field.setting.acts[declared.action], field.figure(declared.figure)
        if act.does == "attack":
            return 3 + outcomes.rung_dealt(field, figure, act, field.figure(declared.target)), False
        return int(act.does != "guard"), figure.guarded == mine

    choices = (declared for figure in field.side(mine) for declared in actions.legal(field, figure))
    return min(choices, key=harm, default="")


class _ShuffledDeck(Dealer):
    """All of a game's chance from one stream, which is quicker than seeding one for each roll."""

    def __init__(self, stream: Stream, cards: Iterable[Card], setup: PoolSetup) -> None:
        self.stream, self.deck = stream, stream.shuffled(cards)
        super().__init__(contact_dice(setup, stream))

    def roll(self, prompt: Roll) -> Rolled:
        return Rolled(tuple(map(self.stream.die, prompt.dice)))

    def draw(self, prompt: Draw) -> Card:
        return self.deck.pop()


def play(player: Player, stream: Stream, start: PoolState | None = None) -> PoolState:
    """One game, from its `start` or its opening to its end. All its chance comes from `stream`."""
    dealer = _ShuffledDeck(stream, start.cards if start else DECK, player.rules.setup)
    rules = _Resumed(player.rules.setup, start) if start else player.rules
    return headless.play(rules, dealer, player.act)[0]


class _Resumed(PoolRules):
    def __init__(self, setup: PoolSetup, state: PoolState) -> None:
        super().__init__(setup)
        self.state = state

    def start(self, dice: Dice) -> Change:
        return self.state, ()
