"""The numbers in docs/rules/campaign.md."""

from dataclasses import fields, replace

from lonegeneral.armies.kinds import EXAMPLES, HARM, KINDS
from lonegeneral.armies.model import Army
from lonegeneral.lab.campaign.matching import MOST_SQUADS
from lonegeneral.play.campaign import IMPORTED_RATE, SKIRMISH, SKIRMISH_RATE, CampaignRequest
from lonegeneral.play.seen import REMEMBERED
from lonegeneral.rules.campaign import enemy, honours, promotion
from lonegeneral.rules.campaign.content import RANKS
from lonegeneral.rules.campaign.deployment import VETERANS
from lonegeneral.rules.campaign.events import Marched
from lonegeneral.rules.campaign.ledger import KEPT_HONOURS
from lonegeneral.rules.campaign.market import MOST_CARRIED
from lonegeneral.rules.campaign.muster import ROSTER_CAP
from lonegeneral.rules.campaign.next_scene import NO_REPEAT
from lonegeneral.rules.campaign.operations.field import target_name
from lonegeneral.rules.campaign.operations.offers import STRIKES
from lonegeneral.rules.campaign.operations.sequels import APPROACH
from lonegeneral.rules.campaign.settling import EMPTY_FOR, SALVAGE
from lonegeneral.rules.campaign.setup import GROWTH, Extras, starting_size
from lonegeneral.rules.campaign.table import missions
from lonegeneral.rules.campaign.table.events import FatesRolled
from lonegeneral.rules.tracks.forces import MOST_MODELS
from tests.battle.field import ORIGINAL, REFINED, unit
from tests.campaign.helpers import COMPANY, Game, setup_for
from tests.manual import battle
from tests.manual.section import Checks, only

section = Checks()
BATTLES = CampaignRequest(setup_for().army).battles


@section("Grimdark Warfare: a campaign")
def opening(page):
    page.says("Each of those {}", len(fields(Extras)))


@section("The gauntlet")
def the_gauntlet(page):
    page.says("has {} to attack and defence", battle.injury(ORIGINAL))
    page.says("One RP is worth {} points", ORIGINAL.rp_points(1000))
    page.says("at the next {} musters", EMPTY_FOR)
    page.says("a gauntlet is {} battles", BATTLES)
    page.says("up to the next {}", starting_size(Army("Few", (unit(cost=1),))))


@section("The refined economy")
def economy(page):
    page.says("pays {} RP", battle.pay())
    page.says("a {} of the starting size", REFINED.rp_points(1000) / 1000)
    page.says("at most {} the limit", ROSTER_CAP)


@section("Matched enemies")
def matched_enemies(page):
    sizes = (enemy.DIFFICULTY[level] for level in ("easy", "normal", "hard"))
    page.says("have {} of that size, **normal** {} and **hard** {}", *sizes)
    page.says("more than {} squads", MOST_SQUADS)
    battles = range(1, len(GROWTH) + 1)
    page.says("| Battle" + " | {}" * len(battles) + " and later |", *battles)
    page.table("Battle", {"Size": map(setup_for().growth, battles)})
    game = Game(setup_for(battles=None)).set(fought=max(enemy.HARDENING.values()))
    modifiers = game.act("march").of(Marched)[-1].forces[1].modifiers
    page.says(
        "{} to Recon from battle {}, to Combat from battle {}, to hit from battle {}, and to saves "
        "from battle {}.",
        only(modifier.amount for modifier in modifiers),
        *(enemy.HARDENING[gain] for gain in ("recon", "combat", "hit", "save")),
    )


@section("The commander")
def the_commander(page):
    usual = setup_for(battles=BATTLES)
    setup = replace(usual, enemies=tuple(replace(one, even_points=10**6) for one in usual.enemies))
    state = Game(usual).state

    def points(**worn):
        worn_state = replace(state, commander=replace(state.commander, **worn))
        return enemy.points_in(setup, worn_state, BATTLES)

    ordinary = enemy.points_in(setup, replace(state, commander=None), BATTLES)
    page.says("an army {} as large again", points() / ordinary - 1)
    page.says("a campaign of {} battles", BATTLES)
    page.says("takes off {} of an", (points() - points(defeats=1)) / ordinary)
    page.says(
        "Each {} points that you kill take off {}", 600 / (points() - points(killed_points=600)), 1
    )
    page.says("below {} an ordinary", points(story_percent=-99) / ordinary)
    page.says("in every {} battle", setup_for(battles=None).showdown(1))


@section("Salvage")
def salvage(page):
    page.says("pay {} their points", SALVAGE)


def in_words(benefit):
    """A benefit's effects, as the manual's table puts them."""
    own = {effect.kind: effect.amount for effect in benefit.own}
    squad = {effect.kind: effect.amount for effect in benefit.squad}
    rolls = {"recon": "Recon", "combat": "Combat", "aftermath": "the Aftermath"}
    parts = [f"The army has {n:+} to {rolls[roll]}" for roll, n in benefit.rolls.items() if n]
    if better := {
        word: squad.pop(k) for k, word in (("hit", "hit"), ("save", "saves")) if k in squad
    }:
        parts.append(f"The squad has {only(better.values()):+} to {' and to '.join(better)}")
    if squad:
        kept = squad.pop("slippery", False)
        who = "The squad is never left behind, and its" if kept else "The squad's"
        parts.append(f"{who} death rate is {squad.pop('survive')} lower")
    if "attacks" in own:
        parts.append(f"{own.pop('hit'):+} to hit, and {own.pop('attacks')} more attacks")
    words = {"tough": "{} more wounds", "slippery": "never left behind"}
    words["survive"] = "own death rate {} lower"
    assert not squad, f"no words for {squad}"
    return "; ".join(parts + [words[kind].format(amount) for kind, amount in own.items()])


@section("Your army")
def your_army(page):
    fates = ("dead", "injured", "shaken", "wounded")
    page.table("Kind", {k.title(): [EXAMPLES[k], *map(HARM[k].word, fates)] for k in KINDS})
    game = Game(setup_for(Army("Seasoned", (replace(unit(cost=123), xp=5),))))
    page.says("is {} merit for each", game.soldiers[0].merit / 5)


@section("The chronicle")
def the_chronicle(page):
    page.says("the last {} that you played", REMEMBERED)


@section("Soldiers")
def soldiers(page):
    merit = promotion.merit_for
    page.says("earns {} merit for each battle, and {} for", merit(0), merit(1) - merit(0))
    page.says("the first {} kills", promotion.KILLS_COUNTED)
    ranks = (item for pair in zip(RANKS[1:], promotion.MERIT, strict=True) for item in pair)
    page.says("{} takes {} merit, {} {} and {} {}.", *ranks)
    game = Game(setup_for()).until(lambda state: state.phase == "promotion")
    page.says("one of {} benefits", len(game.prompt.options))
    benefits = game.setup.content.benefits
    page.table("Benefit", {b.name: [RANKS[b.rank], in_words(b)] for b in benefits})
    page.says("{} a battle at most", honours.SCARS_A_BATTLE)
    page.says("for {} kills in a battle", honours.KILLS_FOR_A_DEED)
    page.says("more than {} of it down", honours.SHARE_DOWN)
    squad = replace(game.state.squads[0], honours=("The Stand",))
    each = promotion.total_merit(squad, replace(game.soldiers[0], merit=0))
    page.says("the last {} counts as {} merit", KEPT_HONOURS, each)


@section("Operations")
def operations(page):
    game = Game(setup_for(rules="command"))
    theatre = game.setup.theatre
    page.says("with {} operations", len(game.prompt.options))
    page.table("Ground", {ground.name: [ground.text] for ground in theatre.grounds.values()})
    aims = theatre.objectives.values()
    page.table(
        "Objective", {aim.name: [aim.text.format(target=target_name(aim, None))] for aim in aims}
    )
    worth = only(aim.worth for aim in aims if aim.worth)
    page.says('"±{} to win" is {} more', worth, worth)
    page.says("as {} of one of theirs, or {} … under {}", IMPORTED_RATE, SKIRMISH_RATE, SKIRMISH)
    page.says("{} promoted soldiers bring", VETERANS)


@section("The commander's assets")
def assets(page):
    page.says("is {} larger", enemy.BONUS_BESIDE_ASSETS)
    page.says("has {} named assets", len(Game(setup_for(rules="command")).state.war.assets))
    page.says("the last {} turns", APPROACH)
    page.says("time for {} strikes", STRIKES)


@section("Wargear and hirelings")
def wargear_and_hirelings(page):
    game = Game(setup_for(rules="command"))
    page.says("sets out with {} RP", game.state.purse / game.setup.rp_points)
    war = game.act("1").state.war
    page.says("has {} pieces of wargear for sale, and {}", len(war.wargear), len(war.hirelings))
    page.says("can carry {} pieces", MOST_CARRIED)


@section("Story events")
def story_events(page):
    game = Game(setup_for(battles=None), seed=1)
    while game.state.phase != "fortune":
        risky = game.state.scene and [
            way.fail for way in game.setup.story[game.state.scene.story].choice
        ]
        if risky and any(risky):
            game.do("dice", "real").act(str(1 + [bool(fail) for fail in risky].index(True)))
        else:
            game.act(game.runner.suggest(game.last))
    page.says("hang on a d{}", *game.prompt.dice)
    page.says("within {} battles", NO_REPEAT)


@section("On the table")
def on_the_table(page):
    (small, (small_size, _)), (usual, (usual_size, _)), (_, large) = missions.TABLES.items()
    page.says("is {}″ square up to {} points", small_size, small)
    page.says("side, {}″ square up to {}, and {}″ by {}″", usual_size, usual, *large)
    led, unled = (
        Game(setup_for(army)).do("table", "tracks").state.current_battle.table.tracks.field
        for army in ("vigil-750", COMPANY)
    )
    page.says("has {} suit, or {} if", len(unled.units[0].suits), len(led.units[0].suits))
    page.says("aggressiveness {}", only(side.aggressiveness for side in led.sides))
    page.excuse("second wave")
    page.says("up to {} squads", MOST_MODELS)
    (rolled,) = Game(setup_for(COMPANY)).do("table").do("down", 1).act("won").of(FatesRolled)
    page.says("death rate of {}", rolled.fight.sides[0].casualties[0].dies_on)
