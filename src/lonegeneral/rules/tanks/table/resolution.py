"""A battle with miniatures: where a rule needs a distance, play waits for the player's word.

Manual: tanks.md, "With miniatures".
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lonegeneral.rules.tanks import events as ev
from lonegeneral.rules.tanks.hexes import Hex
from lonegeneral.rules.tanks.orders import AIMED_SHOT_ACTIONS
from lonegeneral.rules.tanks.resolution import Resolution
from lonegeneral.rules.tanks.state import PendingShot, Result, Table, Tank
from lonegeneral.rules.tanks.table.questions import BACK, DONE, NOBODY, read_call
from lonegeneral.rules.tracks.events import TurnEnded


class TableResolution(Resolution):
    def change_table(self, **changes: Any) -> None:
        self.change(table=replace(self.state.on_table, **changes))

    def carry_out(self, answer: str) -> None:
        (verb, _, name), tank = answer.partition(" "), self.state.acting
        self.spend({"fire": 0, DONE: self.state.actions}.get(verb, 1))
        match verb:
            case "fire":
                self.change_table(target=name)
            case "move":
                self.events.append(ev.MovedOnTable(tank.name))
            case "exit":
                self.escape(tank)
            case "smoke":
                self.lay_smoke(tank, "")
            case "repair":
                self.repair(tank, name)

    def sight(self, answer: str) -> None:
        """A target costs nothing until the shot is called: it may turn out to be hidden."""
        target = self.state.on_table.target
        self.change_table(target="")
        if answer != BACK:
            call = read_call(answer)
            self.spend(AIMED_SHOT_ACTIONS if call.aimed else 1)
            self.change(fired=True, aim=PendingShot(target, call.aimed, call.sighting))

    def place_reserve(self, tank: Tank) -> Hex:
        return tank.at

    def place_behind(self, tank: Tank) -> Hex:
        return ""

    def find_blast(self, tank: Tank, friends: Sequence[Tank]) -> None:
        self.change_table(unmeasured=tuple(friend.name for friend in friends))

    def measure_blast(self, answer: str) -> None:
        near = () if answer == DONE else (answer.partition(" ")[2],)
        rest = (name for name in self.state.on_table.unmeasured if name not in near)
        self.change_table(unmeasured=tuple(rest) if near else ())
        owed = {*self.state.testing, *near}
        self.change(testing=tuple(tank.name for tank in self.state.tanks if tank.name in owed))

    def find_holders(self, ended: TurnEnded) -> None:
        if self.battlefield.scenario.flags:
            self.change_table(closing=ended)
        else:
            self.close_turn(ended, {})

    def name_holder(self, answer: str) -> None:
        scenario, table = self.battlefield.scenario, self.state.on_table
        holders = (*table.holders, None if answer == NOBODY else scenario.names.index(answer))
        if len(holders) < len(scenario.flags):
            self.change_table(holders=holders)
            return
        assert table.closing
        self.change_table(closing=None, holders=())
        self.close_turn(table.closing, dict(zip(scenario.flags, holders, strict=True)))

    def close_turn(self, ended: TurnEnded, holders: dict[Hex, int | None]) -> None:
        """The player has to take the smoke away, so its end is news."""
        clouds = self.state.smoke
        super().close_turn(ended, holders)
        self.events += [ev.SmokeCleared(name) for name in clouds if name not in self.state.smoke]

    def end(self, result: Result) -> None:
        state = self.state
        self.change(field=replace(state.field, turn=state.turn), table=Table(state.on_table.led))
        super().end(result)
