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
from lonegeneral.rules.tanks.hex_resolution import HexResolution
from lonegeneral.rules.tanks.hexes import bearings
from lonegeneral.rules.tanks.orders import orders_prompt
from lonegeneral.rules.tanks.resolution import Resolution
from lonegeneral.rules.tanks.scenario import TanksSetup
from lonegeneral.rules.tanks.state import Result, Table, Tank, TanksState
from lonegeneral.rules.tanks.table import corrections, questions
from lonegeneral.rules.tanks.table.resolution import TableResolution
from lonegeneral.rules.tracks import activation
from lonegeneral.rules.tracks.attempt import outcome_options, splits
from lonegeneral.rules.tracks.combat import MORALE_DICE
from lonegeneral.rules.tracks.field import Model, Side, Unit

Phase = Literal[
    "model", "card", "dice", "roll", "order", "shot", "morale", "over", "sighting", "blast", "flag"
]
MID_RESULT: tuple[Phase, ...] = ("sighting", "shot", "blast", "morale", "flag")
"""While one of these is due, the way to correct the app is to undo."""
Change = tuple[TanksState, Sequence[Event]]
MORALE_OUTCOMES = outcome_options(splits(MORALE_DICE))


def phase(state: TanksState) -> Phase:
    """The id of the prompt that is due."""
    if state.result:
        return "over"
    if state.aim:
        return "shot"
    table = state.table
    if table and (table.target or table.unmeasured):
        return "sighting" if table.target else "blast"
    if state.testing:
        return "morale"
    if table and table.closing:
        return "flag"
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
            dict(battlefield.setup.damaged).get(member.name),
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

    def _resolution(self, state: TanksState) -> Resolution:
        return (TableResolution if state.table else HexResolution)(self.battlefield, state)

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
        state = TanksState(opening[0], tanks, self.setup.bots)
        if self.setup.scale:
            led = (tank.name for tank in tanks if self.battlefield.leader_bonus(state, tank))
            state = replace(state, table=Table(tuple(led)))
        resolution = self._resolution(state)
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
        if state.table and (due := phase(state)) in ("order", "sighting", "blast", "flag"):
            return questions.prompt(self.battlefield, state, due)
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
        resolution = self._resolution(state)
        match phase(state), answer, resolution:
            case "shot", Rolled() as rolled, _:
                resolution.fire(rolled)
            case "morale", Rolled() as rolled, _:
                resolution.test_morale(rolled)
            case "order", str() as order, _:
                resolution.carry_out(order)
            case "sighting", str() as call, TableResolution() as table:
                table.sight(call)
            case "blast", str() as near, TableResolution() as table:
                table.measure_blast(near)
            case "flag", str() as holder, TableResolution() as table:
                table.name_holder(holder)
            case _:
                resolution.activate(answer)
        return resolution.settle()

    def commands(self, state: TanksState) -> Sequence[Command]:
        if state.result:
            return ()
        sides = tuple(Option(name) for name in self.setup.scenario.names)
        concede = Command("concede", "Concede", (Param("side", sides, optional=True),))
        if not state.table:
            side = Param("side", (*sides, Option("none")))
            return Command("bot", "Give a side to the bot", (side,)), concede
        end = Command("end", "End the battle", (Param("winner", (*sides, Option("draw"))),))
        if phase(state) in MID_RESULT:
            return concede, end
        return *corrections.offered(self.battlefield, state), concede, end

    def do(self, state: TanksState, name: str, args: tuple[str, ...], dice: Dice) -> Change:
        sides = {side: number for number, side in enumerate(self.setup.scenario.names)}
        resolution = self._resolution(state)
        match name:
            case "bot":
                bots = (sides[args[0]],) if args[0] in sides else ()
                return replace(state, bots=bots), [BotsChanged(bots)]
            case "concede":
                player = 1 - state.bots[0] if state.bots else state.field.side
                resolution.end(Result(1 - sides.get(args[0], player), "conceded"))
            case "end":
                resolution.end(Result(sides.get(args[0]), "agreed"))
            case _:
                resolution = corrections.Correction(self.battlefield, state)
                resolution.apply(name, args)
        return resolution.settle()

    def bot(self, state: TanksState, tie_breaks: Stream) -> str:
        if state.table:
            asked = self.prompt(state)
            assert isinstance(asked, Choice)
            return questions.guess(asked, tie_breaks)
        match phase(state):
            case "model":
                return bot.choose_tank(self.battlefield, state)
            case "dice":
                return str(bot.choose_dice(self.battlefield, state))
        return str(bot.choose_order(self.battlefield, state))

    def summary(self, state: TanksState) -> dict[str, object]:
        names = self.setup.scenario.names
        keys = ("at", "facing", "status", "damage", "rattled", "exposed")
        unknown = dict.fromkeys(keys[:2]) if state.table else {}
        return {
            **state.field.summary(),
            "turn": state.turn,
            "actions": state.actions,
            "points": list(state.points),
            "smoke": list(state.smoke),
            "tanks": [
                {"name": t.name, "side": names[t.side], **{k: getattr(t, k) for k in keys}}
                | unknown
                for t in state.tanks
            ],
        }
