"""What it takes to win a campaign, and whether it was won.

Manual: campaign.md, "The gauntlet", "The refined economy".
"""

from lonegeneral.engine.prompts import Over
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import counted
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState


def is_won(setup: CampaignSetup, state: CampaignState) -> bool:
    """Whether a campaign that has stopped here is won. One given up before its end is lost."""
    if state.ending == "wiped-out" or (setup.battles and state.fought < setup.battles):
        return False
    if setup.battles and setup.options.victory == "last-battle":
        return bool(state.last and state.last.won)
    return 2 * state.won > state.fought


def goal(setup: CampaignSetup, state: CampaignState) -> str:
    """What is still needed, in a sentence."""
    foe = f", against {inline(state.commander.name)}" if state.commander else ""
    battle = setup.vocabulary.battle
    if setup.battles is None:
        record = f"{state.won} of {state.fought} so far" if state.fought else "none fought yet"
        return f"To win: retire with more {battle}s won than not ({record})."
    left = setup.battles - state.fought
    if setup.options.victory == "last-battle":
        return f"To win: win {f'this {battle}' if left == 1 else f'{battle} {setup.battles}'}{foe}."
    needed = setup.battles // 2 + 1 - state.won
    if needed > left:
        return f"Too few battles are left to win {setup.battles // 2 + 1}. Fight on for honour."
    if needed <= 0:
        return f"To win: come through {counted(left, 'more battle')}. You have the victories."
    return f"To win: win {needed} of the {counted(left, 'battle')} to come."


def verdict(setup: CampaignSetup, state: CampaignState) -> Over:
    won, words = is_won(setup, state), setup.vocabulary
    record = f"{state.won} of {counted(state.fought, words.battle)} won"
    ends = f"The {words.war} ends with {record}."
    last = state.last.outcome if state.last else "lost"
    if state.ending == "wiped-out":
        reason = f"{'No tank' if setup.platoon else 'Nobody'} is left, and nothing can be bought. "
        reason += ends
    elif state.ending == "retired":
        reason = f"The {words.army} goes home with {record}."
    elif setup.options.victory == "majority":
        reason = f"The gauntlet is run, with {record}."
    elif state.commander:
        fate = "is beaten" if won else "gets away" if setup.warband else "holds the last field"
        if last == "drawn":
            fate = "is held to a draw, which is not enough"
        if state.commander.dead:
            but = "" if won else f", but the last {words.battle} is {last}"
            fate = f"is {setup.theirs.harm.dead}{but}"
        reason = f"{state.commander.name} {fate}. {ends}"
    else:
        reason = f"The last battle is {last}. {ends}"
    return Over("won" if won else "lost", reason)
