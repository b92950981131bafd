"""What a campaign asks between battles, and the commands on offer there.

Manual: campaign.md, "The gauntlet", "Soldiers", "Story events".
"""

from lonegeneral.engine.commands import Command, Param, somebody
from lonegeneral.engine.prompts import Choice, Option, Roll
from lonegeneral.engine.text import counted
from lonegeneral.rules.campaign import market, muster, scenes
from lonegeneral.rules.campaign.content import RANKS
from lonegeneral.rules.campaign.naming import place
from lonegeneral.rules.campaign.promotion import candidate, on_offer
from lonegeneral.rules.campaign.roster import fielded, worth
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.staging import stage
from lonegeneral.rules.campaign.state import CampaignState, Scene, Soldier, Squad

CONTINUE = "go"


def at_muster(setup: CampaignSetup, state: CampaignState) -> Choice:
    options = []
    if refills := muster.replacements(setup, state, state.purse):
        soldiers = counted(sum(len(slots) for _, slots in refills), "soldier")
        cost = muster.price(setup, refills)
        options.append(Option("replace", "Replace losses", f"{soldiers}, {counted(cost, 'point')}"))
    if injured := muster.restable(setup, state):
        harm = setup.ours.harm
        detail = f"{len(injured):,} to stay back and {harm.heal}"
        options.append(Option("rest", f"Rest the {harm.injured}", detail))
    where = place(setup, state, state.battle)
    if field := fielded(setup, state):
        detail = f"{counted(len(field), 'soldier')}, {worth(setup, state, field):,} points"
        options.append(Option("march", f"March on {where}", detail))
    else:
        options.append(Option("retire", "Give up", "Nobody is left, unless you buy somebody"))
    question = f"The army musters for battle {state.battle}."
    default = "replace" if refills else "march" if field else None
    last = state.battle == setup.battles
    idle = (Option("replace", "Replace losses"),) if last and state.modifiers.detached else ()
    choice = Choice("muster", question, tuple(options), default, unlisted=idle)
    return choice.without(["rest"]) if last else choice


def after_battle(setup: CampaignSetup, state: CampaignState) -> Choice:
    assert state.last
    result = state.last.outcome
    option = Option(CONTINUE, "Back to camp")
    question = f"The {setup.vocabulary.battle} at {state.last.place} is {result}."
    return Choice("debrief", question, (option,), CONTINUE)


def promotion(setup: CampaignSetup, state: CampaignState) -> Choice:
    soldier, benefits = candidate(state)[1], on_offer(setup, state)
    options = tuple(
        Option(str(number), name, setup.benefit[name].text)
        for number, name in enumerate(benefits, 1)
    )
    question = f"{soldier.name} is promoted to {RANKS[soldier.rank + 1]}. Choose a benefit."
    idle = [option.value for option in options if not benefits[option.label]]
    return Choice("promotion", question, options).without(idle)


def story_choice(setup: CampaignSetup, state: CampaignState, scene: Scene) -> Choice:
    staged = stage(setup, state, scene)
    options = tuple(
        Option(
            str(n), scenes.sequel(setup, staged, choice.label), scenes.stakes(setup, staged, choice)
        )
        for n, choice in enumerate(setup.story[scene.story].choice, 1)
    )
    default = options[0].value if len(options) == 1 else None
    return Choice("story", scenes.opening(setup, staged), options, default)


def story_roll(setup: CampaignSetup, state: CampaignState, scene: Scene) -> Roll:
    assert scene.choice is not None
    needs = setup.story[scene.story].choice[scene.choice].needs
    faces = tuple(Option(f"total:{face}", str(face)) for face in range(1, 7))
    where = ("fortune", state.fought, scene.story)
    return Roll("fortune", f"Roll a d6. It needs {needs} or more.", (6,), where, faces)


def key_of(who: Squad | Soldier) -> str:
    """How a command names a soldier ("12") or a squad ("s3")."""
    return f"s{who.id}" if isinstance(who, Squad) else str(who.id)


def whom(state: CampaignState, key: str) -> Squad | Soldier:
    """The squad or the soldier that a command's argument names."""
    return next(who for who in _everyone(state) if key_of(who) == key)


def muster_commands(setup: CampaignSetup, state: CampaignState) -> list[Command]:
    def command(name: str, label: str, param: Param) -> list[Command]:
        return [Command(name, label, (param,))] if param.options else []

    def with_squads(ids: set[int]) -> tuple[Option, ...]:
        squads = (q for q in state.squads if any(s.id in ids for s in q.soldiers))
        return _options(*squads, *(soldier for soldier in soldiers if soldier.id in ids))

    soldiers = [soldier for _, soldier in state.roll_call()]
    field, words = fielded(setup, state), setup.vocabulary
    free = muster.withholdable(setup, state)
    short = [squad for [(squad, _)] in muster.squad_refills(setup, state).values()]
    units = tuple(
        Option(
            str(index + 1),
            unit.name,
            ("" if setup.has_missions else f"{counted(unit.size, 'model')}, ")
            + words.amount(unit.cost),
        )
        for index in muster.affordable(setup, state)
        for unit in [setup.recruits[index].unit]
    )
    leaving = _options(*state.squads, *(soldiers if setup.has_missions else ()))
    for_sale = f"a {words.unit} that can be bought now" if setup.has_missions else ""
    dismiss = f"Dismiss a {words.squad}" if setup.has_missions else "Disband a squad"
    return [
        *command("buy", f"Buy a {words.unit}", Param(words.unit, units, noun=for_sale)),
        *_equip_command(setup, state),
        *command("refill", "Refill a squad", Param("squad", _options(*short))),
        *command("reserve", "Send to the reserve", somebody(with_squads(free & field))),
        *command("field", "Send to the field", somebody(with_squads(free - field))),
        *command("disband", dismiss, Param(words.squad, leaving)),
        end_command(setup),
    ]


def end_command(setup: CampaignSetup) -> Command:
    return Command("concede" if setup.battles else "retire", "End the campaign")


def _equip_command(setup: CampaignSetup, state: CampaignState) -> list[Command]:
    """For wargear that the purse would buy, and for handing over what the army has."""
    bearers = market.bearers(state) if setup.wargear else {}
    for_sale = market.within_reach(setup, state) if setup.wargear else []
    pieces = tuple(
        Option(str(number), name, "" if name in bearers else setup.vocabulary.amount(price))
        for number, (name, price) in enumerate(setup.price.items(), 1)
        if name in bearers or name in for_sale
    )
    if not pieces:
        return []
    who = somebody(_options(*(soldier for _, soldier in state.roll_call())), optional=True)
    gear = setup.vocabulary.wargear
    what = Param(gear, pieces, noun=f"{gear} that can be issued now" if setup.has_missions else "")
    return [Command("equip", f"Issue {gear}", (what, who), "Issue {0}")]


def rename_command(setup: CampaignSetup, state: CampaignState) -> list[Command]:
    """Nothing, once there is nobody to rename. A figure's place and a wreck have no new names."""
    who = everyone(state)
    if setup.has_missions:
        tanks = (squad for squad, _ in state.mounted() if setup.platoon)
        who = _options(*tanks, *(soldier for _, soldier in state.roll_call()))
    return [Command("rename", "Rename", (somebody(who), Param("name")))] if who else []


def everyone(state: CampaignState) -> tuple[Option, ...]:
    return _options(*_everyone(state))


def _everyone(state: CampaignState) -> list[Squad | Soldier]:
    return [*state.squads, *(soldier for _, soldier in state.roll_call())]


def _options(*everyone: Squad | Soldier) -> tuple[Option, ...]:
    return tuple(Option(key_of(who), who.name) for who in everyone)
