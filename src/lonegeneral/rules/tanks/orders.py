"""The orders that an activated tank can be given, and how they are typed.

Manual: tanks.md, "Actions".
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, cast

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Choice, Option, match_option
from lonegeneral.engine.text import counted, fold, listing, percent, quote
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.hexes import FACINGS, Facing, centre
from lonegeneral.rules.tanks.shots import Shot
from lonegeneral.rules.tanks.state import TanksState

Verb = Literal["fire", "aim", "repair", "move", "smoke", "done"]
AIMED_SHOT_ACTIONS = 2
_USAGE = {"move": "move HEX [FACING]", "smoke": "smoke HEX"}
_OFFERS = {
    "fire": "fire at",
    "aim": "aim at",
    "repair": "repair",
    "move": "move to",
    "smoke": "lay smoke in",
}
_REFUSALS = {
    "fire": "It fires once an activation, at an enemy that it can see.",
    "aim": "An aimed shot takes two actions and an enemy in sight, once an activation.",
    "repair": "It repairs a crippled friend in the next hex.",
    "move": "It is crippled until a friend in the next hex repairs it.",
    "smoke": "It lays smoke once a game, in a neighbouring hex that has none.",
}


@dataclass(frozen=True)
class Order:
    """`what` is a tank or a hex. A move with no `facing` ends on the suggested one."""

    verb: Verb
    what: str = ""
    facing: Facing | None = None

    def __str__(self) -> str:
        return " ".join(filter(None, (self.verb, self.what, self.facing)))


def parse_order(answer: str) -> Order:
    """An answer that `OrderChoice.read` has accepted."""
    verb, _, what = answer.partition(" ")
    if verb != "move":
        return Order(cast(Verb, verb), what)
    spot, _, facing = what.partition(" ")
    return Order("move", spot, cast(Facing, facing) or None)


@dataclass(frozen=True)
class OrderChoice(Choice):
    """A choice of orders. A move may add a facing, and may leave out the word "move"."""

    def read(self, text: str) -> str:
        if option := match_option(self.options, text):
            return option.value
        verb, *rest = fold(text).split() or [""]
        if verb[1:].isdigit():
            verb, rest = "move", [verb, *rest]
        offered = [o.value.partition(" ")[2] for o in self.options if o.value.split()[0] == verb]
        if verb == "move" and rest and rest[0].upper() in offered:
            return str(Order("move", rest[0].upper(), _facing(" ".join(rest[1:]))))
        begun = [what for what in offered if fold(what).startswith(" ".join(rest))]
        if verb in ("fire", "aim", "repair") and len(begun) == 1:
            return f"{verb} {begun[0]}"
        if any(offered):
            cause = f"It can {_OFFERS[verb]} {listing(offered, 'or')}."
        else:
            cause = f"{_REFUSALS.get(verb, '')} Use {listing(self.usage, 'or')}.".strip()
        raise InputError(f"{quote(text)} is not an order that this tank can follow now. {cause}")

    def describe(self, value: str) -> str:
        order = parse_order(value)
        return super().describe(str(Order(order.verb, order.what)))

    @property
    def usage(self) -> list[str]:
        """The orders in short, with one entry for all the moves."""
        return list(dict.fromkeys(_USAGE.get(o.value.split()[0], o.value) for o in self.options))


def _facing(typed: str) -> Facing | None:
    if typed and typed.upper() not in FACINGS:
        raise InputError(f"{quote(typed)} is not a facing. Use {listing(FACINGS, 'or')}.")
    return cast(Facing, typed.upper()) or None


def shots_on_offer(battlefield: Battlefield, state: TanksState) -> list[Shot]:
    """A tank fires once in an activation. To aim first takes one more action."""
    tank = state.acting
    targets = [] if state.fired else battlefield.targets(state, tank)
    aiming = (False, True) if state.actions >= AIMED_SHOT_ACTIONS else (False,)
    return [battlefield.shot(state, tank, target, aimed) for target in targets for aimed in aiming]


def shot_order(shot: Shot) -> Order:
    return Order("aim" if shot.aimed else "fire", shot.target)


def stakes(shot: Shot) -> str:
    return f"{percent(shot.hit_chance)} hit, {percent(shot.kill_chance)} kill"


def orders_prompt(battlefield: Battlefield, state: TanksState) -> OrderChoice:
    tank = state.acting
    question = f"{tank.name} in {tank.at} has {counted(state.actions, 'action')} left."
    return OrderChoice(
        "order", question, tuple(_options(battlefield, state)), None, tank.side in state.bots
    )


def _options(battlefield: Battlefield, state: TanksState) -> Iterator[Option]:
    tank = state.acting
    for shot in shots_on_offer(battlefield, state):
        label = f"{'Aim and fire' if shot.aimed else 'Fire'} at {shot.target}"
        yield Option(str(shot_order(shot)), label, stakes(shot))
    for friend in battlefield.repairable(state, tank):
        yield Option(f"repair {friend.name}", f"Repair {friend.name}")
    for spot in sorted(battlefield.moves(state, tank), key=centre):
        yield Option(f"move {spot}", f"{'Turn in' if spot == tank.at else 'Move to'} {spot}")
    for spot in battlefield.smoke_hexes(state, tank):
        yield Option(f"smoke {spot}", f"Smoke in {spot}")
    yield Option("done", f"End {tank.name}'s go")
