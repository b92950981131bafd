"""The numbers in docs/rules/histories.md."""

from dataclasses import replace

from lonegeneral.play.histories import READY_ENEMIES
from lonegeneral.rules.campaign import enemy, honours, settling
from lonegeneral.rules.campaign.missions import crews, fates, mending, platoon, tank_battle, warband
from lonegeneral.rules.campaign.missions.system import system_of
from lonegeneral.rules.campaign.state import StoryModifiers
from lonegeneral.rules.campaign.vocabulary import VOCABULARIES
from lonegeneral.rules.pool.setting import RANGES
from lonegeneral.rules.tanks.platoons import CREWS
from lonegeneral.rules.tracks.track import GEAR, MOST_SUITS
from tests.campaign.helpers import Game, history_for
from tests.manual.section import Checks, only

section = Checks()
WARBAND, PLATOON = "free-company", "Ironsides"


@section("What carries over")
def what_carries_over(page):
    army, *ours = VOCABULARIES.values()
    rows = {
        getattr(army, key).title(): [getattr(words, key) for words in ours]
        for key in ("soldier", "battle", "operation", "commander", "money")
    }
    for key in ("recon", "combat"):
        rows[getattr(army, key)(1)] = [getattr(words, key)(1) for words in ours]
    page.table("An army's", rows)
    page.says("at most {} dice, and a track has at most {}", warband.FULLEST_POOL, MOST_SUITS)
    game = Game(history_for(WARBAND)).act("1").set(modifiers=StoryModifiers(combat=1))
    recon, _ = system_of(game.setup).edges(game.state, room=1)
    spare = system_of(game.setup).edges(game.state, room=0)[0] - recon
    page.says("Each {} Combat for … counts as {} Recon", 1, spare)
    page.says("A campaign is {} missions", history_for(WARBAND).battles)
    sizes = (round(100 * enemy.MISSION_DIFFICULTY[level]) for level in ("easy", "hard"))
    page.says("At easy all are {}% of that, and at hard {}%", *sizes)
    page.says("in every {} mission", history_for(WARBAND, battles=None).showdown(1))


@section("A mission")
def a_mission(page):
    page.says("{} in a mission are a deed", honours.KILLS_IN_A_MISSION)
    page.says("pay {} their price", settling.SALVAGE)


@section("Fates")
def fate_table(page):
    words = {
        "dead": "Dead",
        "taken": "Taken prisoner; after a victory, scarred",
        "scarred": "Scarred, and injured",
        "injured": "Injured",
        "shaken": "Shaken, with no lasting harm",
    }
    rows = {}
    for verdict in dict.fromkeys(fates.TABLE):
        faces = [n for n, other in enumerate(fates.TABLE, 1) if other == verdict]
        roll = " or ".join(map(str, faces))
        roll = f"{faces[-1]} or less" if faces[0] == 1 else roll
        rows[f"{faces[0]} or more" if faces[-1] == len(fates.TABLE) else roll] = [words[verdict]]
    page.says("rolls a d{}", len(fates.TABLE))
    page.table("Roll", rows)
    page.says("is at {} for somebody", fates.INJURED)
    page.says("has {} if its tank blew up, and {} if", platoon.EXPLODED, platoon.BAILED_OUT)
    page.says("in the next {} missions", settling.MISSING_FOR + 1)


@section("The muster")
def the_muster(page):
    band, tanks = history_for(WARBAND), history_for(PLATOON)
    page.says("is a {} of the starting size", band.options.rp_points(1000) / 1000)
    page.says("set out with {}", only(Game(s).state.purse / s.rp_points for s in (band, tanks)))
    page.says("costs {} RP, and a **repair** {} RP", mending.RP["heal"], mending.RP["repair"])
    page.says("At most {} figures or {} tanks", band.most_fielded, tanks.most_fielded)


@section("A warband")
def a_warband(page):
    page.says("last {} ready figures", READY_ENEMIES)
    setup = history_for(WARBAND)
    bare = replace(setup.warband.figures[0], wounds=1, rules=(), skills=(), range=0)

    def price(**changes):
        return warband.price(setup.warband.setting, replace(bare, **changes))

    wound = price(wounds=2) - price()
    extra = only(price(**{k: v}) - price() for k, v in (("rules", ("A",)), ("skills", ("A",))))
    page.says("With more than {} of those", warband.FEWEST_HENCHMEN)
    page.says("wins about {} of the time", warband.EVEN_CHANCE)
    page.says("costs {} loot, and {} more for each … and {} for", price() - wound, wound, extra)
    assert price(range=12) - price() == extra
    system, (squad, fit) = system_of(setup), next(Game(setup).state.roll_call())
    page.says("A victory pays {} RP", system.pay(True))
    assert not system.pay(False)
    hurt = system.profile(squad, replace(fit, injured=True))
    lost = system.profile(squad, fit).wounds - hurt.wounds
    page.says("take {} wound fewer, but always at least {}", lost, RANGES["wounds"][0])
    page.says("at least {} steps", warband.SHORTEST_CLOCK)


@section("A platoon")
def a_platoon(page):
    setup = history_for(PLATOON)
    sizes = tank_battle.FEWEST_ENEMIES, tank_battle.MOST_ENEMIES
    page.says("has {} to {} standard tanks with crews of Quality {}", *sizes, crews.NEW_CREW)
    page.says("The ace has Quality {}", tank_battle.ACE)
    page.says("the middle for {} turns", tank_battle.FLAG_POINTS)
    page.says("edge in {} turns", tank_battle.TURNS_TO_ESCAPE)
    page.says("edge for {} turns", tank_battle.TURNS_TO_ESCAPE)
    page.table("Objective", {aim.name: [aim.text] for aim in setup.theatre.objectives.values()})
    page.says("last {} turns", tank_battle.TURNS)
    page.says("pays {} RP, and a defeat or a draw {}", *map(system_of(setup).pay, (True, False)))
    page.says("has a crew of Quality {}", crews.NEW_CREW)
    page.says("The best is Quality {}", min(CREWS))
    page.says("is a suit, up to {}", max(GEAR.values()))
