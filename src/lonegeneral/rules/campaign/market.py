"""Wargear and hirelings: what each muster has for sale, and who carries what.

Manual: campaign.md, "Wargear and hirelings".
"""

from collections.abc import Collection
from dataclasses import replace

from lonegeneral.engine.dice import Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote
from lonegeneral.rules.campaign.events import Equipped, Issue
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.missions.system import system_of
from lonegeneral.rules.campaign.roster import cost_of, fielded
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, Soldier, Squad

OPENING_RP = 1
WARGEAR_FOR_SALE = 3
HIRELINGS_IN_CAMP = 2
MOST_CARRIED = 2


def bearers(state: CampaignState) -> dict[str, Soldier]:
    """Who on the roster has each piece of wargear."""
    return {name: soldier for _, soldier in state.roll_call() for name in soldier.wargear}


def unowned(setup: CampaignSetup, state: CampaignState) -> list[str]:
    """That for which somebody has room, and a use. What the missing carry may yet come back."""
    owned = {*bearers(state), *(name for m in state.missing for name in m.soldier.wargear)}
    free = [pair for pair in state.mounted() if len(pair[1].wargear) < MOST_CARRIED]
    return [
        name
        for name in setup.price
        if name not in owned and any(_serves(setup, state, name, *pair) for pair in free)
    ]


def _serves(
    setup: CampaignSetup, state: CampaignState, name: str, squad: Squad, soldier: Soldier
) -> bool:
    """An army's wargear serves anybody."""
    benefit = setup.benefit[name]
    return not setup.has_missions or system_of(setup).adds(state, squad, soldier, benefit)


def unhired(setup: CampaignSetup, state: CampaignState) -> list[int]:
    """The recruits' indexes of the hirelings who are not on the roster, and could be fielded."""
    hired = {squad.recruit for squad in state.squads} | {m.recruit for m in state.missing}
    return [
        index
        for index, recruit in enumerate(setup.recruits)
        if recruit.hireling and index not in hired and recruit.unit.cost <= setup.size
    ]


def in_camp(setup: CampaignSetup, state: CampaignState) -> list[int]:
    """The hirelings who wait at this muster."""
    waiting = state.war.hirelings if state.phase == "muster" else ()
    return [index for index in waiting if index in unhired(setup, state)]


def restock(ledger: Ledger) -> None:
    """The operation's own reward is not for sale."""
    setup, state = ledger.setup, ledger.state
    stream, offer = (
        Stream((state.shuffle_seed, "market", state.battle)),
        state.war.chosen(state.battle),
    )
    assert offer
    wargear = stream.shuffled(name for name in unowned(setup, state) if name != offer.wargear)
    hirelings = stream.shuffled(n for n in unhired(setup, state) if n != offer.hireling)
    if state.battle == setup.battles:
        wargear = [name for name in wargear if setup.benefit[name].helps_to_win]
    war = replace(
        state.war,
        wargear=tuple(wargear[:WARGEAR_FOR_SALE]),
        hirelings=tuple(hirelings[:HIRELINGS_IN_CAMP]),
    )
    ledger.set(war=war)


def within_reach(setup: CampaignSetup, state: CampaignState) -> list[str]:
    """The wargear that the purse would buy, if anybody can carry it."""
    free = unowned(setup, state)
    return [name for name in state.war.wargear if name in free and setup.price[name] <= state.purse]


def best_bearer(setup: CampaignSetup, state: CampaignState, name: str) -> Soldier | None:
    """One who will fight: in the costliest squad for what a squad shares, else the costliest model.

    After that, the most deserving. One who has no use for it comes last.
    """
    field, shared = fielded(setup, state), bool(setup.benefit[name].squad)

    def claim(pair: tuple[Squad, Soldier]) -> tuple[int, ...]:
        squad, soldier = pair
        worth = cost_of(setup, squad, -1) * (len(squad.soldiers) if shared else 1)
        serves = _serves(setup, state, name, squad, soldier)
        return (
            serves,
            soldier.id in field,
            -len(soldier.wargear),
            worth,
            soldier.rank,
            soldier.merit,
        )

    free = [pair for pair in state.mounted() if len(pair[1].wargear) < MOST_CARRIED]
    return max(free, key=claim)[1] if free else None


def equip(
    ledger: Ledger, name: str, soldier: Soldier, how: Issue, giver: Soldier | None = None
) -> None:
    paid = ledger.setup.price[name] if how == "bought" else 0
    ledger.change({soldier.id}, wargear=(*soldier.wargear, name))
    war = ledger.state.war
    left = replace(war, wargear=tuple(other for other in war.wargear if other != name))
    ledger.set(purse=ledger.state.purse - paid, war=left)
    event = Equipped(soldier.id, soldier.name, name, how, paid)
    ledger.log(replace(event, giver=giver.name, giver_id=giver.id) if giver else event)


def issue(ledger: Ledger, name: str, soldier: Soldier | None) -> None:
    """Buy a piece for a soldier or, if the army has it, hand it over."""
    bearer = bearers(ledger.state).get(name)
    if soldier is None and bearer:
        raise InputError(f"{quote(bearer.name)} carries that. Say who is to have it.")
    soldier = soldier or best_bearer(ledger.setup, ledger.state, name)
    assert soldier
    squad = next((q for q, other in ledger.state.mounted() if other.id == soldier.id), None)
    if squad is None:
        raise InputError(f"{quote(soldier.name)} has no tank to put that in.")
    if name in soldier.wargear:
        raise InputError(f"{quote(soldier.name)} already carries that.")
    if len(soldier.wargear) >= MOST_CARRIED:
        raise InputError(
            f"{quote(soldier.name)} carries {MOST_CARRIED} pieces already. Choose somebody else."
        )
    if not (bearer or _serves(ledger.setup, ledger.state, name, squad, soldier)):
        raise InputError(f"That would add nothing to {quote(soldier.name)}. Choose somebody else.")
    if bearer:
        ledger.change({bearer.id}, wargear=tuple(n for n in bearer.wargear if n != name))
    equip(ledger, name, soldier, "handed" if bearer else "bought", bearer)


def recover(ledger: Ledger, dead: Collection[Soldier]) -> None:
    """An army that holds the field takes up the wargear of its dead."""
    for soldier in dead:
        for name in soldier.wargear:
            if heir := best_bearer(ledger.setup, ledger.state, name):
                equip(ledger, name, heir, "inherited", soldier)
