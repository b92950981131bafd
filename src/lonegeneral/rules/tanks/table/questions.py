"""What the player is asked about the table, and the built-in player's guesses.

Manual: tanks.md, "With miniatures".
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from lonegeneral.engine.dice import Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Choice, Option, match_option
from lonegeneral.engine.text import counted, fold, listing, quote
from lonegeneral.rules.tanks.battlefield import BLAST_RANGE, Battlefield
from lonegeneral.rules.tanks.hexes import Arc
from lonegeneral.rules.tanks.orders import AIMED_SHOT_ACTIONS, stakes
from lonegeneral.rules.tanks.shots import RANGE_BANDS, Shot, Sighting
from lonegeneral.rules.tanks.state import TanksState
from lonegeneral.rules.tanks.victory import FLAG_RANGE

ARMOURS: dict[str, Arc] = {"front": "front", "hill": "front", "side": "side", "rear": "rear"}
"""What may face the shooter. A hill thickens only the front, so "hill" is a front on a hill."""
BACK, DONE, NOBODY = "back", "done", "none"


@dataclass(frozen=True)
class Call:
    """A shot as the player calls it: "long side cover aimed"."""

    band: str
    armour: str
    cover: bool = False
    aimed: bool = False

    def __str__(self) -> str:
        extras = (word for word in ("cover", "aimed") if getattr(self, word))
        return " ".join((self.band, self.armour, *extras))

    @property
    def sighting(self) -> Sighting:
        arc = ARMOURS[self.armour]
        return Sighting(RANGE_BANDS[self.band], arc, self.cover, self.armour == "hill")


def read_call(text: str) -> Call:
    """The words may come in any order."""
    words = set(fold(text).replace(",", " ").split())
    bands, armours = words & RANGE_BANDS.keys(), words & ARMOURS.keys()
    if "hill" in armours and len(armours) > 1:
        armours.remove("front" if "front" in armours else "hill")
    strange = words - {*RANGE_BANDS, *ARMOURS, "cover", "aimed"}
    if strange or len(bands) != 1 or len(armours) != 1:
        raise InputError(
            f"{quote(text)} is not a shot. Give one range ({listing(RANGE_BANDS, 'or')}) and one "
            f"armour ({listing(ARMOURS, 'or')}), then cover and aimed if they apply. "
            f"{quote(BACK)} picks another order."
        )
    return Call(bands.pop(), armours.pop(), "cover" in words, "aimed" in words)


@dataclass(frozen=True)
class SightingChoice(Choice):
    def read(self, text: str) -> str:
        if option := match_option(self.options, text):
            return option.value
        if option := match_option(self.options, str(read_call(text))):
            return option.value
        raise InputError("An aimed shot takes two actions, and this tank has one left.")


def shots_at_target(battlefield: Battlefield, state: TanksState) -> dict[Call, Shot]:
    """Every shot that the acting tank could have at the target that was picked."""
    tank, target = state.acting, state.tank(state.on_table.target)
    aiming = (False, True) if state.actions >= AIMED_SHOT_ACTIONS else (False,)
    calls = (Call(*parts) for parts in product(RANGE_BANDS, ARMOURS, (False, True), aiming))
    return {c: battlefield.sighted_shot(tank, target, c.sighting, c.aimed) for c in calls}


def prompt(battlefield: Battlefield, state: TanksState, due: str) -> Choice:
    table, scale = state.on_table, battlefield.scale
    match due:
        case "sighting":
            shots = shots_at_target(battlefield, state).items()
            options = [Option(str(c), str(c).capitalize(), stakes(shot)) for c, shot in shots]
            question = f"How does {state.acting.name} see {table.target}?"
            return SightingChoice(due, question, (*options, Option(BACK, "No shot")))
        case "blast":
            options = [Option(f"near {name}", name) for name in table.unmeasured]
            who = "Who else" if state.testing else "Who"
            question = f"{who} is within {scale.of(BLAST_RANGE)} of the explosion?"
            last = Option(DONE, "Nobody else" if state.testing else "Nobody")
            return Choice(due, question, (*options, last))
        case "flag":
            scenario = battlefield.scenario
            flag = scenario.flag_name(scenario.flags[len(table.holders)])
            question = f"The turn ends. Who has more tanks within {scale.of(FLAG_RANGE)} of {flag}?"
            return Choice(due, question, (*map(Option, scenario.names), Option(NOBODY, "Neither")))
    question = f"{state.acting.name} has {counted(state.actions, 'action')} left."
    return Choice("order", question, tuple(_orders(battlefield, state)))


def _orders(battlefield: Battlefield, state: TanksState) -> Iterator[Option]:
    tank, scale = state.acting, battlefield.scale
    for enemy in () if state.fired else state.active(1 - tank.side):
        yield Option(f"fire {enemy.name}", f"Fire at {enemy.name}")
    if move := battlefield.move(tank):
        yield Option("move", "Move", f"up to {scale.of(move)}")
        if battlefield.goals[tank.side].lets_out(tank.name):
            yield Option("exit", "Exit", "move onto it")
    if tank.has_smoke:
        yield Option("smoke", "Smoke", "once a game")
    for friend in state.active(tank.side):
        if friend.crippled and friend.name != tank.name:
            yield Option(f"repair {friend.name}", f"Repair {friend.name}", f"within {scale.of(1)}")
    yield Option(DONE, f"End {tank.name}'s go")


def guess(choice: Choice, tie_breaks: Stream) -> str:
    """The built-in player cannot see the table, so it makes up what it would have to measure."""
    return choice.default or tie_breaks.pick([o.value for o in choice.options if o.value != BACK])
