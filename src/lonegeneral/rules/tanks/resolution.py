"""What follows from each answer, in the rulebook's order, on hexes and on a table alike.

Manual: tanks.md, "A turn", "Actions", "Shots", "Morale", "Winning".
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Answer, Rolled
from lonegeneral.rules.tanks import events as ev
from lonegeneral.rules.tanks import shots, victory
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.hexes import Hex
from lonegeneral.rules.tanks.scenario import Moment
from lonegeneral.rules.tanks.state import Damage, Result, Status, Tank, TanksState
from lonegeneral.rules.tracks import activation
from lonegeneral.rules.tracks.attempt import Attempt, CardMeaning, read_outcome
from lonegeneral.rules.tracks.combat import margin, morale_failures
from lonegeneral.rules.tracks.events import Activated, Drew, TurnEnded
from lonegeneral.rules.tracks.field import Model


def outcome(shot: shots.Shot, die: int, other_die: int) -> tuple[shots.ShotResult, Damage | None]:
    """What a shot does with these dice: the shooter's, then the target's."""
    beaten_by = margin(die, shots.total(shot.attack), other_die, shots.total(shot.defence))
    effect = shots.result(beaten_by, shot.damaged)
    return effect, None if effect != "damaged" else "gun" if die == 6 else "tracks"


class Resolution(ABC):
    """One answer being worked through: `state` and `events` are its outcome so far."""

    def __init__(self, battlefield: Battlefield, state: TanksState) -> None:
        self.battlefield = battlefield
        self.state = state
        self.events: list[Event] = []

    def change(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def change_tank(self, tank: Tank, **changes: Any) -> None:
        self.state = self.state.with_tank(tank.name, **changes)

    # What depends on where the tanks stand

    @abstractmethod
    def carry_out(self, answer: str) -> None:
        """Follow an order to the acting tank."""

    @abstractmethod
    def place_reserve(self, tank: Tank) -> Hex:
        """Where a reserve arrives."""

    @abstractmethod
    def place_behind(self, tank: Tank) -> Hex:
        """The hex that a tank reverses to, or "" where the app does not move it."""

    @abstractmethod
    def find_blast(self, tank: Tank, friends: Sequence[Tank]) -> None:
        """Those of its friends that are near an exploding tank come to owe a morale test."""

    @abstractmethod
    def find_holders(self, ended: TurnEnded) -> None:
        """Learn who holds each flag, and then `close_turn`."""

    # Activation

    def activate(self, answer: Answer) -> None:
        """Pass an answer to the activation rules."""
        state = self.state
        bonus = self.battlefield.leader_bonus(state, state.acting) if state.field.attempt else 0
        self.follow(activation.answer(state.field, answer, bonus))

    def follow(self, change: activation.Change) -> None:
        """Take on a change to the order of play, and whatever it sets off."""
        self.change(field=change[0])
        for event in change[1]:
            if isinstance(event, TurnEnded):
                self.find_holders(event)
            else:
                self.events.append(event)
            if isinstance(event, Drew):
                self._drew(event.attempt)
            elif isinstance(event, Activated):
                self._activated(event.attempt)

    def _drew(self, attempt: Attempt) -> None:
        assert attempt.reading and attempt.card
        if attempt.card.is_joker or attempt.side not in self.state.bots:
            self.teach(attempt.reading.value)
            if attempt.reading == CardMeaning.OFF_TRACK and attempt.card.is_face:
                self.teach("face_card")
        if attempt.reading == CardMeaning.FIRST_JOKER:
            self._bring_on_reserves((0, 1))

    def _activated(self, attempt: Attempt) -> None:
        """A turnover exposes the tank until it next rolls. A rattled tank must rally first."""
        tank = self.state.acting
        rallies = tank.rattled and attempt.actions > 0
        if rallies or tank.exposed != attempt.turnover:
            self.change_tank(tank, exposed=attempt.turnover, rattled=tank.rattled and not rallies)
        self.change(actions=attempt.actions - rallies, fired=False)
        if attempt.turnover:
            self.events.append(ev.Exposed(tank.name))
            self.teach("turnover")
        if rallies:
            self.events.append(ev.Rallied(tank.name))
        if self.state.actions and tank.side not in self.state.bots:
            self.teach("orders")

    def _bring_on_reserves(self, sides: tuple[int, ...]) -> None:
        for tank in self.state.tanks:
            if tank.status == "reserve" and tank.side in sides:
                spot = self.place_reserve(tank)
                self.events.append(ev.Arrived(tank.name, spot))
                self.bring_on(tank, spot)

    def bring_on(self, tank: Tank, spot: Hex) -> None:
        self.change_tank(tank, status="active", at=spot)
        model = Model(tank.name, tank.side, self.battlefield.members[tank.name].quality)
        self.follow(activation.add(self.state.field, model))

    # Actions

    def spend(self, actions: int) -> None:
        self.change(actions=self.state.actions - actions)

    @property
    def smoke_ends(self) -> int:
        """The turn at whose end smoke that is laid now clears."""
        return self.state.field.turn + 1

    def lay_smoke(self, tank: Tank, spot: Hex) -> None:
        self.change_tank(tank, has_smoke=False)
        self.change(smoke={**self.state.smoke, spot or tank.name: self.smoke_ends})
        self.events.append(ev.Smoked(tank.name, spot))

    def repair(self, tank: Tank, friend: str) -> None:
        self.change_tank(self.state.tank(friend), crippled=False)
        self.events.append(ev.Repaired(friend, tank.name))

    def escape(self, tank: Tank) -> None:
        self.events.append(ev.Escaped(tank.name))
        self.change(actions=0)
        self.remove(tank, "escaped")

    def fire(self, rolled: Rolled) -> None:
        state, shot = self.state, self.battlefield.pending_shot(self.state)
        tank, target = state.acting, state.tank(shot.target)
        effect, damage = outcome(shot, *rolled.faces)
        line = () if state.table else (tank.at, target.at)
        self.change(aim=None)
        self.change_tank(tank, target=target.name)
        self.events.append(ev.Fired(shot, line, rolled.faces, effect, damage))
        self.teach("shot")
        if effect == "rattled":
            self.change_tank(target, rattled=True)
        elif effect == "damaged":
            self.change_tank(target, damage=damage)
        elif effect != "none":
            self.lose(target, "wrecked", exploded=effect == "exploded")

    # Losses and morale

    def remove(self, tank: Tank, status: Status) -> None:
        self.change_tank(tank, status=status, rattled=False, exposed=False)
        self.follow(activation.remove(self.state.field, tank.name))
        if self.state.result:
            return
        if result := victory.decided(self.battlefield, self.state):
            self.end(result)
        elif not self.state.active(tank.side):
            self._bring_on_reserves((tank.side,))

    def lose(self, tank: Tank, status: Status, exploded: bool = False) -> None:
        """An explosion tests the friends nearby. A lost leader tests all, and costs a suit."""
        friends = [f for f in self.state.active(tank.side) if f.name != tank.name]
        self.remove(tank, status)
        if self.state.result:
            return
        if tank.name == self.battlefield.leaders[tank.side]:
            field = self.state.field
            suits = field.units[tank.side].suits
            self.change(field=field.with_suits(tank.side, suits[:-1]))
            self.events.append(ev.LeaderLost(tank.side, "".join(suits[-1:])))
            self.teach("leader_lost")
            self.owe_tests(friend.name for friend in friends)
        elif exploded:
            self.find_blast(tank, friends)

    def owe_tests(self, names: Iterable[str]) -> None:
        self.change(testing=tuple(dict.fromkeys((*self.state.testing, *names))))

    def test_morale(self, rolled: Rolled) -> None:
        """One failure rattles, two also reverse the tank a hex, and on three the crew bails out."""
        state = self.state
        tank = state.tank(state.testing[0])
        if rolled.faces:
            failures = morale_failures(rolled.faces, self.battlefield.members[tank.name].quality)
        else:
            _, failures = read_outcome(rolled.outcome)
        reversed_to = self.place_behind(tank) if failures == 2 and not tank.crippled else ""
        self.change(testing=state.testing[1:], tests=state.tests + 1)
        self.events.append(ev.MoraleTested(tank.name, rolled.faces, failures, reversed_to))
        if failures == 3:
            self.lose(tank, "abandoned")
        elif failures:
            self.change_tank(tank, rattled=True, at=reversed_to or tank.at)

    # The end of an activation, of a turn and of the battle

    def settle(self) -> tuple[TanksState, list[Event]]:
        """End the activation if nothing is left of it."""
        state = self.state
        blast = state.table and state.table.unmeasured
        busy = state.actions or state.aim or blast or state.testing or state.result
        if state.field.phase == "act" and not busy:
            self.follow(activation.finish(state.field))
        return self.state, self.events

    def close_turn(self, ended: TurnEnded, holders: dict[Hex, int | None]) -> None:
        turn, points = ended.turn, list(self.state.points)
        for side, goal in enumerate(self.battlefield.goals):
            flags = goal.hexes if goal.kind == "hold" else ()
            if held := tuple(flag for flag in flags if holders[flag] == side):
                points[side] += len(held)
                self.events.append(ev.Scored(side, held, points[side]))
        self.change(points=tuple(points))
        result = victory.decided(self.battlefield, self.state)
        if result or turn >= self.battlefield.scenario.turns:
            self.change(field=replace(self.state.field, turn=turn))
            self.end(result or victory.at_time(self.battlefield, self.state))
        else:
            self.take_snapshot(turn)
            self.change(smoke={at: last for at, last in self.state.smoke.items() if last > turn})
            self.teach("turn")
            self.events.append(ended)

    def end(self, result: Result) -> None:
        self.change(result=result, actions=0, aim=None, testing=())
        self.events.append(ev.Ended(result))
        self.take_snapshot(self.state.field.turn)

    def take_snapshot(self, turn: int) -> None:
        self.events.append(ev.Snapshot(turn, self.state.tanks, tuple(self.state.smoke)))

    def teach(self, moment: Moment) -> None:
        """A tutorial's lesson is given once, when its moment first comes."""
        lessons = self.battlefield.scenario.lesson
        if moment not in self.state.taught and any(lesson.when == moment for lesson in lessons):
            self.change(taught=(*self.state.taught, moment))
            self.events.append(ev.Taught(moment))
