"""A warband's or a platoon's muster, and how the built-in player spends there.

Manual: histories.md, "The muster".
"""

from lonegeneral.engine.commands import Action, Command, Do, Param
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.prompts import Answer, Choice, Option, Prompt
from lonegeneral.engine.text import capital, counted, listing
from lonegeneral.rules.campaign import market, muster, questions
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.missions import mending, phase
from lonegeneral.rules.campaign.missions.system import system_of
from lonegeneral.rules.campaign.naming import place
from lonegeneral.rules.campaign.phases import MusterPhase
from lonegeneral.rules.campaign.roster import field_limit, fielded, unit_of, worth
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, Squad

_SERVICES = {"heal": "Pay for healing", "repair": "Repair a tank"}


def vacancies(setup: CampaignSetup, state: CampaignState) -> list[Squad]:
    """The losses that the purse would make good, like for like: crews on foot first.

    A place is kept for somebody who may yet be brought back.
    """
    kept, points = {m.squad_id for m in state.missing}, muster.headroom(setup, state, state.purse)
    empty = [q for q in state.squads if q.tank == "lost" or not (q.soldiers or q.id in kept)]
    found = []
    for squad in sorted(empty, key=lambda q: (not q.soldiers, -unit_of(setup, q).cost)):
        if (cost := unit_of(setup, squad).cost) <= points:
            points -= cost
            found.append(squad)
    return found


class MissionMuster(MusterPhase):
    def prompt(self, state: CampaignState) -> Prompt:
        setup, words, options = self.setup, self.setup.vocabulary, []
        if squads := vacancies(setup, state):
            units = [unit_of(setup, squad) for squad in squads]
            cost = words.amount(sum(unit.cost for unit in units))
            what = counted(len(units), "tank" if setup.platoon else "figure")
            options.append(Option("replace", "Replace losses", f"{what}, {cost}"))
        if needs := mending.affordable(setup, state):
            label = capital(listing(dict.fromkeys(need.service for need in needs)))
            cost = words.amount(sum(need.price for need in needs))
            options.append(Option("mend", label, f"{len(needs)} for {cost}"))
        if field := fielded(setup, state):
            detail = counted(len(field), "tank" if setup.platoon else "figure")
            where = place(setup, state, state.battle)
            options.append(Option("march", f"Set out for {where}", detail))
        else:
            options.append(Option("retire", "Give up", "Nobody can go, unless you spend"))
        question = f"The {words.army} gets ready for {words.battle} {state.battle}."
        default = None if options[0].value == "retire" else options[0].value
        return Choice("muster", question, tuple(options), default)

    def answer(self, ledger: Ledger, answer: Answer, dice: Dice) -> None:
        if answer == "replace":
            for squad in vacancies(self.setup, ledger.state):
                system_of(self.setup).recruit(ledger, squad.recruit, squad)
        elif answer == "mend":
            for need in mending.affordable(self.setup, ledger.state):
                mending.mend(ledger, need)
        elif answer == "march":
            phase.begin(ledger, "", (), dice)
        else:
            super().answer(ledger, answer, dice)

    def commands(self, state: CampaignState) -> list[Command]:
        setup = self.setup
        offered = list(system_of(setup).ways) if fielded(setup, state) else []
        needs = [need for need in mending.needs(setup, state) if need.price <= state.purse]
        for service, label in _SERVICES.items():
            who = [
                Option(str(need.soldier.id), name, setup.vocabulary.amount(need.price))
                for need in needs
                if need.service == service
                for name in [need.squad.name if service == "repair" else need.soldier.name]
            ]
            offered += [Command(service, label, (Param("who", tuple(who)),))] if who else []
        return offered + [c for c in questions.muster_commands(setup, state) if c.name != "refill"]

    def do(self, ledger: Ledger, name: str, args: tuple[str, ...], dice: Dice) -> None:
        system = system_of(self.setup)
        if any(way.name == name for way in system.ways):
            phase.begin(ledger, name, args, dice)
        elif name == "buy":
            system.recruit(ledger, int(args[0]) - 1)
        elif name in _SERVICES:
            needs = mending.needs(self.setup, ledger.state)
            wanted = (name, int(args[0]))
            mending.mend(ledger, next(n for n in needs if (n.service, n.soldier.id) == wanted))
        else:
            super().do(ledger, name, args, dice)

    def bot(self, state: CampaignState, tie_breaks: Stream) -> Action:
        """It makes good its losses, and mends. Then a warband buys gear, and a platoon tanks."""
        setup = self.setup
        if vacancies(setup, state):
            return "replace"
        if mending.affordable(setup, state):
            return "mend"
        wishes = [self._wargear(state), self._recruit(state)]
        wish = next(filter(None, wishes[::-1] if setup.platoon else wishes), None)
        return wish or ("march" if fielded(setup, state) else "retire")

    def _wargear(self, state: CampaignState) -> Do | None:
        setup = self.setup
        useful = [n for n in market.within_reach(setup, state) if setup.benefit[n].helps_to_win]
        if not (useful and fielded(setup, state)):
            return None
        dearest = max(useful, key=setup.price.__getitem__)
        return Do("equip", (str(list(setup.price).index(dearest) + 1), ""))

    def _recruit(self, state: CampaignState) -> Do | None:
        """The dearest for which there is room in the field."""
        setup = self.setup
        room = (field_limit(setup, state) or setup.size) - worth(setup, state)
        costs = {n: setup.recruits[n].unit.cost for n in muster.affordable(setup, state)}
        fitting = [n for n, cost in costs.items() if cost <= room]
        if not fitting or len(fielded(setup, state)) >= setup.most_fielded:
            return None
        return Do("buy", (str(max(fitting, key=costs.__getitem__) + 1),))
