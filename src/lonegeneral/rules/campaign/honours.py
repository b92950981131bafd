"""What a battle leaves on those who fought it: deeds, scars and a squad's honours.

Manual: campaign.md, "Soldiers".
"""

from collections import Counter

from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.naming import nth
from lonegeneral.rules.campaign.result import BattleResult
from lonegeneral.rules.campaign.roster import on_foot, unit_of
from lonegeneral.rules.campaign.state import Squad

KILLS_FOR_A_DEED, KILLS_IN_A_MISSION = 3, 2
FULL_SQUAD = 3
SHARE_DOWN = 0.5
"""A squad that wins with more than this share of it down has held on."""
SCARS_A_BATTLE = 2
_FOR_KILLING = (
    "The Terror of {}",
    "The Harvest at {}",
    "The Hammer of {}",
    "The Scourge of {}",
    "The Reckoning at {}",
    "The Storm at {}",
)
_FOR_HOLDING_ON = (
    "The Stand at {}",
    "Unbroken at {}",
    "The Anvil of {}",
    "Not a Step at {}",
    "The Rock of {}",
    "Last Off {}",
)


def award(ledger: Ledger, result: BattleResult, place: str) -> None:
    _deeds(ledger, result, place)
    _scars(ledger, result, place)
    if not ledger.setup.has_missions:
        _honour(ledger, result, place)


def _deeds(ledger: Ledger, result: BattleResult, place: str) -> None:
    setup, state = ledger.setup, ledger.state
    for soldier, kills in result.kills.most_common(1):
        if kills >= (KILLS_IN_A_MISSION if setup.has_missions else KILLS_FOR_A_DEED):
            ledger.distinguish(soldier, "kills", place, str(kills))
    small = {soldier.id for squad, soldier in state.roll_call() if on_foot(setup, squad)}
    for hurt in result.theirs:
        if hurt.by is None:
            continue
        if hurt.commander and state.commander:
            ledger.distinguish(hurt.by, "commander", place, state.commander.name)
        elif hurt.giant and hurt.by in small:
            ledger.distinguish(hurt.by, "giant", place, hurt.unit)
    for squad in state.squads:
        fought = [soldier.id for soldier in squad.soldiers if soldier.id in result.fought]
        standing = [soldier for soldier in fought if soldier not in result.down]
        if result.won and len(fought) > FULL_SQUAD and len(standing) == 1:
            ledger.distinguish(standing[0], "alone", place, squad.name)


def _scars(ledger: Ledger, result: BattleResult, place: str) -> None:
    """Those who nearly died are marked by it: in an army, only the best known."""
    setup, state = ledger.setup, ledger.state
    close = {hurt.soldier for hurt in result.ours if hurt.fate == "injured" and hurt.nearly_died}
    close -= set(result.left_behind)
    spared = [soldier for _, soldier in state.roll_call() if soldier.id in close]
    spared.sort(key=lambda soldier: (-soldier.rank, -soldier.deed_count, -soldier.merit))
    scars = setup.content.scars
    most, tries = (len(spared), len(scars)) if setup.has_missions else (SCARS_A_BATTLE, 1)
    for number, soldier in enumerate(spared[:most], SCARS_A_BATTLE * state.battle):
        drawn = (nth(setup, state, scars, number + n) for n in range(tries))
        if scar := next((scar for scar in drawn if scar not in soldier.scars), ""):
            ledger.scar(soldier, scar, place)


def _honour(ledger: Ledger, result: BattleResult, place: str) -> None:
    """One squad a battle: for killing its own worth or, in a victory, for bearing the brunt."""
    setup, battle = ledger.setup, ledger.state.battle
    killed = Counter[int | None]()
    for hurt in result.enemy_dead:
        killed[hurt.by] += hurt.points

    def fought(squad: Squad) -> set[int]:
        return {soldier.id for soldier in squad.soldiers} & result.fought

    def share_killed(squad: Squad) -> float:
        return sum(killed[s] for s in fought(squad)) / max(1, unit_of(setup, squad).cost)

    def share_down(squad: Squad) -> float:
        return len(fought(squad) & result.down) / len(fought(squad))

    squads = [squad for squad in ledger.state.squads if fought(squad)]
    if share_killed(deadliest := max(squads, key=share_killed)) >= 1:
        ledger.honour(deadliest, nth(setup, ledger.state, _FOR_KILLING, battle).format(place))
    elif result.won:
        held = [
            squad
            for squad in squads
            if len(fought(squad)) >= FULL_SQUAD and share_down(squad) > SHARE_DOWN
        ]
        if held:
            ledger.honour(
                max(held, key=share_down),
                nth(setup, ledger.state, _FOR_HOLDING_ON, battle).format(place),
            )
