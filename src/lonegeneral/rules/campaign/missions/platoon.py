"""A platoon's campaign: tank battles, crews that may outlive their tanks, and lasting damage.

Manual: histories.md, "A platoon".
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lonegeneral.engine.commands import Command, Param
from lonegeneral.engine.dice import Dice
from lonegeneral.engine.events import Event
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import a, counted, listing
from lonegeneral.rules.campaign import enemy, market, muster
from lonegeneral.rules.campaign.content import Benefit, Perk
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.missions import crews, tank_battle
from lonegeneral.rules.campaign.missions.events import Remounted, TankHarmed
from lonegeneral.rules.campaign.missions.state import Blow, Mission, TankGame
from lonegeneral.rules.campaign.missions.system import Brief, System
from lonegeneral.rules.campaign.operations.field import terms_of
from lonegeneral.rules.campaign.result import EnemyCasualty, Winner
from lonegeneral.rules.campaign.roster import cost_of
from lonegeneral.rules.campaign.state import CampaignState, Soldier, Squad, TankState
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.events import Fired
from lonegeneral.rules.tanks.platoons import CREWS
from lonegeneral.rules.tanks.rules import TanksRules
from lonegeneral.rules.tanks.scale import Scale, read_scale
from lonegeneral.rules.tanks.scenario import TanksSetup
from lonegeneral.rules.tanks.state import Damage, Tank
from lonegeneral.rules.tracks.track import GEAR, MOST_SUITS, filled_boxes

PAY_FOR_A_WIN, PAY_FOR_A_LOSS = 2, 3
EXPLODED, BAILED_OUT = -1, 2
"""What each adds to a crew's fate roll."""
_STEEPNESS = 3


class PlatoonSystem(System):
    rules = TanksRules
    ways = (
        Command("table", "Play it with miniatures", (Param("scale", optional=True),)),
        Command("both", "Play both sides"),
    )

    def brief(self, state: CampaignState) -> Brief:
        theirs = tank_battle.their_platoon(self.setup, state)
        ground, aim = terms_of(self.setup, state.operation)
        kinds = Counter(member.design for member in theirs.tank)
        tanks = listing(f"{count} {kind}" for kind, count in kinds.items())
        against = f"{theirs.name}: {tanks}, {counted(theirs.price, 'point')}"
        return Brief(against, ground.name, ground.text, aim.name, aim.text)

    def chance(self, state: CampaignState) -> float:
        size = enemy.points_in(self.setup, state, state.battle) / self.setup.enemies[0].even_points
        return round(1 / (1 + math.pow(size, _STEEPNESS)), 2)

    def crews(self, state: CampaignState) -> list[tuple[Squad, Soldier]]:
        """Those in the field, the leader's first."""
        return crews.leader_first(self.setup, self.in_the_field(state))

    def game(self, state: CampaignState) -> TanksSetup:
        """The next battle, on screen against the bot."""
        ranks = self.crews(state)
        room = MOST_SUITS - filled_boxes(*crews.command(self.setup, ranks))
        scenario = tank_battle.scenario(self.setup, state, ranks, self.edges(state, room))
        damaged: list[tuple[str, Damage]] = [
            (member.name, squad.tank)
            for member, (squad, _) in zip(scenario.side[0].tank, ranks, strict=True)
            if squad.tank in ("tracks", "gun")
        ]
        return TanksSetup(scenario, bots=(1,), damaged=tuple(damaged))

    def begin(
        self, state: CampaignState, way: str, args: tuple[str, ...], dice: Dice
    ) -> tuple[Mission, Sequence[Event]]:
        game = self.game(state)
        if way:
            scale = (read_scale(args[0]) if args[0] else Scale()) if way == "table" else None
            game = replace(game, bots=(), scale=scale)
        opening, events = TanksRules(game).start(dice)
        ours, theirs = game.scenario.side
        mission = Mission(
            state.battle,
            theirs.name,
            theirs.price,
            {m.name: s.id for m, (_, s) in zip(ours.tank, self.crews(state), strict=True)},
            theirs.tank[0].name if enemy.is_showdown(self.setup, state.battle) else "",
            tanks=TankGame(game, opening),
        )
        return mission, events

    # Reading its result

    def blows(self, events: Sequence[Event]) -> Iterator[Blow]:
        for event in events:
            if isinstance(event, Fired) and event.effect in ("knocked_out", "exploded"):
                yield Blow(event.shot.target, event.shot.shooter, event.effect == "exploded")

    def winner(self, mission: Mission) -> Winner:
        assert mission.tanks and mission.tanks.state.result
        side = mission.tanks.state.result.winner
        return "nobody" if side is None else "enemy" if side else "us"

    def down(self, mission: Mission) -> dict[str, int]:
        return {
            tank.name: BAILED_OUT
            if tank.status == "abandoned"
            else EXPLODED * mission.blow(tank.name).exploded
            for tank in _tanks(mission, 0)
            if tank.lost
        }

    def fallen_foes(self, mission: Mission) -> list[str]:
        return [tank.name for tank in _tanks(mission, 1) if tank.lost]

    def called(self, mission: Mission, foe: str) -> str:
        assert mission.tanks
        if not foe or foe in mission.ours:
            return ""
        design = Battlefield(mission.tanks.setup).designs[foe]
        return inline(foe) if foe == mission.commander else a(design.name)

    def enemy_losses(self, mission: Mission) -> Iterator[EnemyCasualty]:
        """One that was abandoned is ours only if we hold the field."""
        assert mission.tanks
        battlefield, won = Battlefield(mission.tanks.setup), self.winner(mission) == "us"
        for tank in _tanks(mission, 1):
            wrecked = tank.status == "wrecked"
            if wrecked or (tank.lost and won):
                yield EnemyCasualty(
                    battlefield.designs[tank.name].name,
                    battlefield.prices[tank.name],
                    "dead",
                    mission.ours.get(mission.blow(tank.name).by) if wrecked else None,
                    commander=wrecked and tank.name == mission.commander,
                )

    def pay(self, won: bool) -> int:
        return PAY_FOR_A_WIN if won else PAY_FOR_A_LOSS

    def carry_over(self, ledger: Ledger, mission: Mission) -> None:
        """Damage stays. An abandoned tank is towed home from a field that is held."""
        for tank in _tanks(mission, 0):
            if not (found := ledger.find(mission.ours[tank.name])):
                continue
            squad, soldier = found
            towed = tank.status == "abandoned" and self.winner(mission) == "us"
            now: TankState = tank.damage or ("tracks" if towed else "sound")
            event = TankHarmed(soldier.id, soldier.name, squad.name, now, towed)
            if tank.lost and not towed:
                worth = cost_of(self.setup, squad, 0)
                event = replace(event, state="lost", worth=worth, wargear=soldier.wargear)
                ledger.change({soldier.id}, wargear=())
            elif any(perk.repairs for perk in self.setup.perks(soldier)):
                event = replace(event, state="sound")
            if event.state != squad.tank or towed:
                ledger.change_squad(squad.id, tank=event.state)
                ledger.log(event)

    # Advancement

    def found(self, ledger: Ledger) -> None:
        """The platoon's gear is radios, which begin in its first tanks."""
        setup = self.setup
        assert setup.platoon
        radios = [name for name in setup.price if (setup.benefit[name].perk or Perk()).radios]
        for number, name in enumerate(radios[: GEAR[setup.platoon.platoon.gear]]):
            soldiers = [soldier for _, soldier in ledger.state.roll_call()]
            market.equip(ledger, name, soldiers[number % len(soldiers)], "founded")

    def gains(self, state: CampaignState, squad: Squad, soldier: Soldier, perk: Perk) -> bool:
        """A platoon has use for one gifted leader, and for as many radios as make its gear."""
        setup, everyone = self.setup, list(state.roll_call())
        return bool(
            perk.fate
            or (perk.quality and crews.trained_quality(setup, soldier) > min(CREWS))
            or (perk.leader and all(crews.grade(setup, s) != "gifted" for _, s in everyone))
            or (perk.radios and crews.radios(setup, everyone) < max(GEAR.values()))
            or (perk.repairs and not any(other.repairs for other in setup.perks(soldier)))
        )

    def in_order(self, state: CampaignState, benefits: list[Benefit]) -> list[Benefit]:
        """Better Quality is one of the two, where it is to be had."""
        drills = [benefit for benefit in benefits if benefit.perk and benefit.perk.quality]
        return drills[:1] + [benefit for benefit in benefits if benefit not in drills]

    def recruit(self, ledger: Ledger, recruit: int, vacancy: Squad | None = None) -> None:
        """The most experienced crew on foot has the first claim on a new tank."""
        setup = self.setup
        waiting = [pair for pair in ledger.state.roll_call() if pair[0].tank == "lost"]
        if vacancy and not vacancy.soldiers:
            ledger.remove_squad(vacancy.id)
        if not waiting:
            muster.buy(ledger, recruit)
            return
        squad, soldier = min(
            waiting, key=lambda p: (p[0] != vacancy, crews.trained_quality(setup, p[1]), p[1].id)
        )
        unit, name = setup.recruits[recruit].unit, ledger.fresh_name(recruit)
        ledger.change_squad(squad.id, recruit=recruit, name=name, tank="sound")
        ledger.set(purse=ledger.state.purse - unit.cost)
        ledger.log(Remounted(soldier.id, soldier.name, name, unit.name, unit.cost))


def _tanks(mission: Mission, side: int) -> list[Tank]:
    assert mission.tanks
    return [tank for tank in mission.tanks.state.tanks if tank.side == side]
