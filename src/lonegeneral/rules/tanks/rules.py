"""The tank battle as a game that the engine can run.

Manual: tanks.md, "A turn".
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from lonegeneral.engine.commands import Command, Param
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Answer, Choice, Option, Over, Prompt, Roll, Rolled
from lonegeneral.engine.rules import Rules
from lonegeneral.rules.tanks import bot, victory
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.events import BotsChanged
from lonegeneral.rules.tanks.hexes import bearings
from lonegeneral.rules.tanks.orders import orders_prompt, parse_order
from lonegeneral.rules.tanks.resolution import Resolution
from lonegeneral.rules.tanks.scenario import TanksSetup
from lonegeneral.rules.tanks.state import Result, Tank, TanksState
from lonegeneral.rules.tracks import activation
from lonegeneral.rules.tracks.attempt import outcome_options, splits
from lonegeneral.rules.tracks.combat import MORALE_DICE
from lonegeneral.rules.tracks.field import Model, Side, Unit

Phase = Literal["model", "card", "dice", "roll", "order", "shot", "morale", "over"]
Change = tuple[TanksState, Sequence[Event]]
MORALE_OUTCOMES = outcome_options(splits(MORALE_DICE))


def phase(state: TanksState) -> Phase:
    """The id of the prompt that is due."""
    if state.result:
        return "over"
    if state.aim:
        return "shot"
    if state.testing:
        return "morale"
    due = state.field.phase
    return "order" if due == "act" else due


def deployment(battlefield: Battlefield) -> tuple[Tank, ...]:
    """The tanks as they start. One with no facing of its own faces the enemy's leader."""
    return tuple(
        Tank(
            member.name,
            side,
            member.at,
            member.facing or bearings(member.at, battlefield.forces[1 - side].tank[0].at)[0],
            "reserve" if member.reserve else "active",
            crippled=member.crippled,
        )
        for side, force in enumerate(battlefield.forces)
        for member in force.tank
    )


class TanksRules(Rules[TanksSetup, TanksState]):
    setup_type = TanksSetup
    state_type = TanksState

    def __init__(self, setup: TanksSetup) -> None:
        super().__init__(setup)
        self.battlefield = Battlefield(setup)

    def start(self, dice: Dice) -> Change:
        scenario, tanks = self.setup.scenario, deployment(self.battlefield)
        sides = [Side(force.name, force.aggressiveness) for force in scenario.side]
        units = [Unit(force.name, side, force.suits) for side, force in enumerate(scenario.side)]
        models = [
            Model(tank.name, tank.side, self.battlefield.members[tank.name].quality)
            for tank in tanks
            if tank.status == "active"
        ]
        first = scenario.names.index(scenario.first) if scenario.first else None
        opening = activation.start(sides, units, models, dice, first)
        resolution = Resolution(self.battlefield, TanksState(opening[0], tanks, self.setup.bots))
        resolution.take_snapshot(0)
        resolution.follow(opening)
        resolution.teach("start")
        return resolution.settle()

    def prompt(self, state: TanksState) -> Prompt | Over:
        self.battlefield.check(state)
        field = state.field
        if state.result:
            winner = state.result.winner
            result = "draw" if winner is None else field.sides[winner].name
            return Over(result, victory.reason(self.battlefield, state))
        if state.aim:
            names = (state.acting.name, state.aim.target)
            question = f"Roll a d6 for {names[0]}'s shot, then a d6 for {names[1]}."
            return Roll("shot", question, (6, 6), ("shot", field.draws), names=names)
        if state.testing:
            member = self.battlefield.members[state.testing[0]]
            question = f"Roll three d6 for {member.name}'s morale: {member.quality}+ succeeds."
            dice, place = (6,) * MORALE_DICE, ("morale", state.tests)
            return Roll("morale", question, dice, place, MORALE_OUTCOMES)
        if field.phase == "act":
            return orders_prompt(self.battlefield, state)
        bonus = self.battlefield.leader_bonus(state, state.acting) if field.attempt else 0
        asked = activation.prompt(field, bonus, automatic=field.side in state.bots)
        if isinstance(asked, Choice) and asked.id == "model":
            return replace(asked, question=f"{field.sides[field.side].name}: which tank activates?")
        return asked

    def headless_prompt(self, state: TanksState) -> Prompt | Over | None:
        choosing = phase(state) in ("model", "dice", "order")
        return None if choosing and state.field.side not in state.bots else self.prompt(state)

    def answer(self, state: TanksState, answer: Answer, dice: Dice) -> Change:
        resolution = Resolution(self.battlefield, state)
        match phase(state), answer:
            case "shot", Rolled() as rolled:
                resolution.fire(rolled)
            case "morale", Rolled() as rolled:
                resolution.test_morale(rolled)
            case "order", str() as order:
                resolution.carry_out(parse_order(order))
            case _:
                resolution.activate(answer)
        return resolution.settle()

    def commands(self, state: TanksState) -> Sequence[Command]:
        if state.result:
            return ()
        sides = tuple(Option(name) for name in self.setup.scenario.names)
        return (
            Command("bot", "Give a side to the bot", (Param("side", (*sides, Option("none"))),)),
            Command("concede", "Concede", (Param("side", sides, optional=True),)),
        )

    def do(self, state: TanksState, name: str, args: tuple[str, ...], dice: Dice) -> Change:
        names = self.setup.scenario.names
        if name == "bot":
            bots = (names.index(args[0]),) if args[0] in names else ()
            return replace(state, bots=bots), [BotsChanged(bots)]
        player = 1 - state.bots[0] if state.bots else state.field.side
        resolution = Resolution(self.battlefield, state)
        resolution.end(Result(1 - (names.index(args[0]) if args[0] else player), "conceded"))
        return resolution.settle()

    def bot(self, state: TanksState, tie_breaks: Stream) -> str:
        match phase(state):
            case "model":
                return bot.choose_tank(self.battlefield, state)
            case "dice":
                return str(bot.choose_dice(self.battlefield, state))
        return str(bot.choose_order(self.battlefield, state))

    def summary(self, state: TanksState) -> dict[str, object]:
        names = self.setup.scenario.names
        keys = ("at", "facing", "status", "damage", "rattled", "exposed")
        return {
            **state.field.summary(),
            "actions": state.actions,
            "points": list(state.points),
            "smoke": list(state.smoke),
            "tanks": [
                {"name": tank.name, "side": names[tank.side], **{k: getattr(tank, k) for k in keys}}
                for tank in state.tanks
            ],
        }
