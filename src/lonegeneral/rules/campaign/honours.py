"""What a battle leaves on those who fought it: deeds, scars and a squad's honours."""

from lonegeneral.rules.campaign.enemy import is_showdown
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.naming import nth
from lonegeneral.rules.campaign.roster import on_foot, unit_of
from lonegeneral.rules.campaign.setup import LARGE
from lonegeneral.rules.campaign.state import Squad
from lonegeneral.rules.campaign.tally import Tally

KILLS_FOR_A_DEED = 3
FULL_SQUAD = 3
SHARE_DOWN = 0.5
"""A squad that wins with more than this share of it down has held on."""
SCARS_A_BATTLE = 2
_FOR_KILLING = ("The Terror of {}", "The Harvest at {}", "The Hammer of {}")
_FOR_HOLDING_ON = ("The Stand at {}", "Unbroken at {}", "The Anvil of {}", "Not a Step at {}")


def award(ledger: Ledger, tally: Tally, place: str) -> None:
    _deeds(ledger, tally, place)
    _scars(ledger, tally, place)
    _honour(ledger, tally, place)


def _deeds(ledger: Ledger, tally: Tally, place: str) -> None:
    setup, state = ledger.setup, ledger.state
    for soldier, kills in tally.kills.most_common(1):
        if kills >= KILLS_FOR_A_DEED:
            ledger.distinguish(soldier, "reaper", place, str(kills))
    small = {soldier.id for squad, soldier in state.roll_call() if on_foot(setup, squad)}
    for blow in tally.felled:
        unit, foe = tally.foes[blow.soldier]
        if foe is tally.leader and is_showdown(setup, tally.number):
            ledger.distinguish(blow.by, "commander", place, foe.name)
        elif unit.size == 1 and unit.tough > LARGE and blow.by in small:
            ledger.distinguish(blow.by, "giant", place, unit.name)
    for squad in state.squads:
        fought = [soldier.id for soldier in squad.soldiers if soldier.id in tally.fielded]
        standing = [soldier for soldier in fought if soldier not in tally.down]
        if tally.won and len(fought) > FULL_SQUAD and len(standing) == 1:
            ledger.distinguish(standing[0], "alone", place, squad.name)


def _scars(ledger: Ledger, tally: Tally, place: str) -> None:
    """Those whose death die missed by one are marked by it, the best known first."""
    state = ledger.state
    close = {
        hurt.soldier
        for hurt in tally.casualties.values()
        if hurt.fate == "injured" and min(hurt.death_dice, default=0) == hurt.dies_on + 1
    } - set(tally.spoils.left_behind)
    spared = [soldier for _, soldier in state.roll_call() if soldier.id in close]
    spared.sort(key=lambda soldier: (-soldier.rank, -soldier.fame, -soldier.merit))
    for number, soldier in enumerate(spared[:SCARS_A_BATTLE], SCARS_A_BATTLE * tally.number):
        scar = nth(ledger.setup.lore.scars, state, number)
        if scar not in soldier.scars:
            ledger.scar(soldier, scar, place)


def _honour(ledger: Ledger, tally: Tally, place: str) -> None:
    """One squad a battle: for killing its own worth or, in a victory, for bearing the brunt."""
    setup = ledger.setup

    def fought(squad: Squad) -> set[int]:
        return {soldier.id for soldier in squad.soldiers} & tally.fielded

    def share_killed(squad: Squad) -> float:
        ids = fought(squad)
        killed = sum(tally.foe_cost(blow.soldier) for blow in tally.slain if blow.by in ids)
        return killed / max(1, unit_of(setup, squad).cost)

    def share_down(squad: Squad) -> float:
        return len(fought(squad) & tally.down) / len(fought(squad))

    squads = [squad for squad in ledger.state.squads if fought(squad)]
    if share_killed(deadliest := max(squads, key=share_killed)) >= 1:
        ledger.honour(deadliest, _FOR_KILLING[tally.number % len(_FOR_KILLING)].format(place))
    elif tally.won:
        held = [
            squad
            for squad in squads
            if len(fought(squad)) >= FULL_SQUAD and share_down(squad) > SHARE_DOWN
        ]
        if held:
            ledger.honour(
                max(held, key=share_down),
                _FOR_HOLDING_ON[tally.number % len(_FOR_HOLDING_ON)].format(place),
            )
