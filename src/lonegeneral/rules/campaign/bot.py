"""The built-in player. It fills its gaps, buys up to the limit, and weighs what is at stake.

Manual: campaign.md, "The gauntlet", "The refined economy".
"""

from collections import Counter

from lonegeneral.armies.heroes import is_hero
from lonegeneral.engine.commands import Action, Do
from lonegeneral.engine.dice import Stream
from lonegeneral.rules.battle.aftermath import left_behind
from lonegeneral.rules.battle.rules import BattleRules
from lonegeneral.rules.battle.state import BattleState
from lonegeneral.rules.battle.tables import row
from lonegeneral.rules.campaign import market, muster
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.roster import fielded, worth
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, Scene, Squad
from lonegeneral.rules.campaign.story_events import ALL, StoryChoice, StoryOutcome

FEW_INJURED = 0.1
"""The share of the field's points that it will do without, so that they heal."""
OVERSHOOT = 1.3
MOST_BOUGHT = 3
"""The squads of one kind that it buys at a muster, unless a fifth of those it has is more."""
MOST_HEROES = 2
"""The copies of one hero that it keeps, where there are other things to spend on."""
FULL = 0.9
"""The share of the limit that it fills with soldiers before it buys wargear."""
VETERAN_RP = 0.5
"""What it would pay to keep one rank of promotion."""


def at_muster(setup: CampaignSetup, state: CampaignState, tie_breaks: Stream) -> Action:
    if muster.replacements(setup, state, state.purse):
        return "replace"
    if (recruit := _purchase(setup, state, tie_breaks)) is not None:
        return Do("buy", (str(recruit + 1),))
    if wargear := _wargear(setup, state):
        return Do("equip", (str(list(setup.price).index(wargear) + 1), ""))
    return once_spent(setup, state)


def spend(ledger: Ledger, tie_breaks: Stream) -> None:
    """All that it would buy at this muster, at once."""
    setup = ledger.setup
    muster.fill_gaps(
        ledger, muster.replacements(setup, ledger.state, ledger.state.purse), "replaced"
    )
    while (recruit := _purchase(setup, ledger.state, tie_breaks)) is not None:
        muster.buy(ledger, recruit)
    while wargear := _wargear(setup, ledger.state):
        market.issue(ledger, wargear, None)


def _wargear(setup: CampaignSetup, state: CampaignState) -> str | None:
    """The costliest piece, once the ranks are full or there is nothing left to save for."""
    if not state.war.wargear:
        return None
    full = worth(setup, state) >= FULL * (setup.limit(state.battle) or setup.size)
    pieces = market.within_reach(setup, state) if full or state.battle == setup.battles else []
    return max(pieces, key=setup.price.__getitem__, default=None)


def once_spent(setup: CampaignSetup, state: CampaignState) -> str:
    """It rests the injured if it can spare them, and marches."""
    field = fielded(setup, state)
    if not field:
        return "retire"
    if injured := muster.restable(setup, state):
        few = worth(setup, state, injured) <= FEW_INJURED * worth(setup, state, field)
        if state.battle != setup.battles and (few or setup.options.winner == "roll"):
            return "rest"
    return "march"


def _purchase(setup: CampaignSetup, state: CampaignState, tie_breaks: Stream) -> int | None:
    """A unit that would mostly be fielded, of a kind that the army began with if it can."""
    fit = {s.id for _, s in state.roll_call() if not s.injured and s.orders != "away"}
    room = (setup.limit(state.battle) or setup.size) - worth(setup, state, fit)
    costs = {index: setup.recruits[index].unit.cost for index in muster.affordable(setup, state)}
    copies = Counter(squad.recruit for squad in state.squads)
    fresh = Counter(squad.recruit for squad in state.squads if _is_fresh(state, squad))
    wanted = [
        index
        for index, cost in costs.items()
        if (cost <= OVERSHOOT * room or not fit)
        and fresh[index] < max(MOST_BOUGHT, (copies[index] - fresh[index]) // 5)
    ]
    own = [index for index in wanted if setup.recruits[index].source == setup.army.name]
    if setup.theatre:
        heroes = {index for index in wanted if is_hero(setup.recruits[index].unit)}
        wanted = [n for n in wanted if n not in heroes or copies[n] < MOST_HEROES or not fit]
    else:
        wanted = own or wanted
    weights = (costs[index] / (1 + copies[index]) ** 2 for index in wanted)
    return wanted[tie_breaks.weighted(weights)] if wanted else None


def _is_fresh(state: CampaignState, squad: Squad) -> bool:
    """Whether all its soldiers have enlisted since the last battle."""
    return bool(squad.soldiers) and all(s.joined == state.fought for s in squad.soldiers)


def in_battle(
    setup: CampaignSetup, state: CampaignState, rules: BattleRules, battle: BattleState
) -> str:
    """It gambles when Recon has given it the upper hand, and never sells its wounded cheaply."""
    ours, theirs = battle.sides
    due = rules.waiting(battle)
    if due == ("combat", 0):
        ahead = row(ours.recon or 0) < row(theirs.recon or 0)
        return "gamble" if ahead and setup.extras.salvage else "none"
    if due == ("aftermath", 0) and battle.fight:
        if battle.fight.winner == 0:
            return "rp"
        left = set(left_behind(rules.compiled, battle.fight, 0))
        ranks = sum(soldier.rank for _, soldier in state.roll_call() if soldier.id in left)
        price = worth(setup, state, left) + ranks * VETERAN_RP * setup.rp_points
        return "rp" if price < setup.rp_points else "neither"
    return rules.by_doctrine(battle)


def in_story(setup: CampaignSetup, state: CampaignState, scene: Scene) -> str:
    def value(choice: StoryChoice) -> float:
        if choice.fail is None:
            return _value(setup, state, scene, choice)
        chance = (7 - choice.needs) / 6
        good, bad = (_value(setup, state, scene, outcome) for outcome in (choice, choice.fail))
        return chance * good + (1 - chance) * bad

    choices = setup.story[scene.story].choice
    return str(1 + max(range(len(choices)), key=lambda index: value(choices[index])))


def _value(
    setup: CampaignSetup, state: CampaignState, scene: Scene, outcome: StoryOutcome
) -> float:
    """Roughly what an outcome is worth, in RP. In the last battle only that battle counts."""
    last = state.battle == setup.battles

    def cost(roles: tuple[str, ...], squads: bool = False) -> float:
        cast = [state.named(scene.cast[role]) for role in roles if role != ALL]
        ids = {who.squad_id if squads else who.id for who in cast}
        those = [s for squad, s in state.roll_call() if (squad.id if squads else s.id) in ids]
        points = worth(setup, state, {soldier.id for soldier in those})
        return points / setup.rp_points + VETERAN_RP * sum(soldier.rank for soldier in those)

    next_battle = (
        0.5 * (outcome.recon + outcome.combat)
        - 0.06 * outcome.enemy
        - (0 if last else 0.7) * outcome.death
        + 0.3 * cost(outcome.inspire, squads=True)
        + 0.3 * (cost(outcome.heal) + (1 if ALL in outcome.heal else 0) - cost(outcome.injure))
        + 0.3 * (len(outcome.repair) - len(outcome.damage))
        - cost(outcome.away)
        - cost(outcome.detach, squads=True)
    )
    lasting = (
        outcome.rp
        + outcome.volunteers
        - 0.08 * outcome.commander
        + VETERAN_RP * len(outcome.promote)
        + (0.2 * len(state.missing) if ALL in outcome.rescue else 0.2 * len(outcome.rescue))
        - cost(outcome.kill + outcome.discharge)
    )
    return next_battle * (1.5 if last else 0.6) + lasting
