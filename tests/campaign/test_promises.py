"""A button's promise is kept, and a choice that can no longer matter is not offered."""

from dataclasses import replace

import pytest

from lonegeneral.armies.model import Army, Rule, Unit, Weapon
from lonegeneral.engine.errors import InputError
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.deployment import deploy
from lonegeneral.rules.campaign.enemy import enemy_army, message
from lonegeneral.rules.campaign.state import FollowUp, Scene
from lonegeneral.story.campaign import briefing, lines
from lonegeneral.story.campaign.chronicle import debrief
from lonegeneral.story.campaign.phrasebook import Phrasebook
from tests.campaign.helpers import COMPANY, RIFLES, Game, setup_for


def in_camp(army=COMPANY, battles=5):
    """At the muster after a first battle, with no story told and the purse full."""
    setup = setup_for(army, battles=battles)
    game = Game(replace(setup, extras=replace(setup.extras, events=False)))
    game.until(lambda state: state.fought and state.phase == "muster")
    game.change({soldier.id for soldier in game.soldiers}, injured=False)
    return game.set(purse=500, scenes_left=0)


def routed():
    """At the debrief of a first battle that left somebody of the first squad behind."""
    games = (Game(setup_for(COMPANY), seed, True).fight(combat=(2, 6)) for seed in range(50))
    return next(game for game in games if any(m.squad_id == 1 for m in game.state.missing))


def play(game, story, **cast):
    return game.set(phase="story", scene=Scene(story, {role: s.id for role, s in cast.items()}))


def values(game):
    return [option.value for option in game.prompt.options]


def test_replacements_for_a_squad_in_quarantine_stay_with_it():
    game = in_camp()
    a, b, c, *_ = game.state.squads[0].soldiers
    play(game.remove({c.id}), "fever", a=a, b=b)
    assert game.prompt.options[0].detail == "Fight without the Rifles"
    game.act("1", "replace")
    assert len(game.state.squads[0].soldiers) == 10
    assert [squad.name for squad in deploy(game.setup, game.state)[0].squads] == ["2nd Rifles"]
    for command in ("reserve", "disband"):
        with pytest.raises(InputError, match="Somebody must fight"):
            game.do(command, "s2")


def test_the_only_squad_is_never_promised_away():
    game = in_camp(Army("Few", (RIFLES,)))
    play(game, "loan-due", a=game.soldiers[0], b=game.soldiers[1])
    assert "without" not in game.prompt.options[1].detail
    only = replace(game.setup, stories=(game.setup.story["depot"],))
    game = Game(replace(only, extras=replace(only.extras, events=True))).until()
    assert not game.of(facts.Told)


def test_a_second_plus_one_to_hit_adds_to_the_first():
    game = in_camp()
    for _ in range(2):
        play(game, "song", a=game.soldiers[0]).act("1")
    effects = deploy(game.setup, game.state)[0].squads[0].effects
    assert sum(effect.size for effect in effects if effect.source == "Inspired") == 2
    assert "+2 to hit: the Rifles" in briefing.modifiers(game.setup, game.state)


def test_a_button_asks_no_more_than_the_purse_holds_and_promotes_no_legend():
    game = in_camp().set(purse=7)
    game.change({game.soldiers[0].id}, benefits=("Killer", "Hard to Kill", "Not Today"))
    assert (
        play(game, "last-fight-lived", a=game.soldiers[0]).prompt.options[0].detail == "−7 points"
    )


def test_a_storys_death_rate_is_on_the_combat_buttons():
    def stakes(death):
        game = in_camp().do("dice", "real")
        game.change({soldier.id for soldier in game.soldiers}, benefits=())
        game.set(modifiers=replace(game.state.modifiers, death=death))
        game.act("march", "total:10", "total:10", "go", "total:8", "total:2")
        return game.prompt.options[0].detail.partition(",")[0]

    assert (stakes(0), stakes(1)) == ("death rate 2", "death rate 3")


def test_rest_is_not_offered_before_the_last_battle_but_a_script_may_ask_for_it():
    early, last = (in_camp(battles=battles) for battles in (3, 2))
    for game in (early, last):
        game.change({game.soldiers[0].id}, injured=True).set(purse=0)
    assert (values(early), values(last)) == (["rest", "march"], ["march"])
    assert last.act("rest").soldiers[0].orders == "reserve"


@pytest.mark.parametrize(("combat", "left"), [((12, 2), "heal"), ((2, 12), "neither")])
def test_the_last_aftermath_offers_no_supplies(combat, left):
    game = Game(setup_for(COMPANY, "original", 1), real_dice=True).fight(combat, aftermath=8)
    assert values(game) == [left]
    assert game.act("rp").prompt.id == "debrief"


def test_the_last_promotion_offers_only_what_can_help_in_the_last_battle():
    offered = {battles: set() for battles in (2, 3)}
    for battles, names in offered.items():
        game = in_camp(battles=battles)
        for soldier in game.soldiers:
            game.set(phase="promotion", to_promote=(soldier.id,))
            for benefits in ((), ("Killer",)):
                game.change({s.id for s in game.soldiers}, benefits=())
                names |= {
                    o.label for o in game.change({soldier.id}, benefits=benefits).prompt.options
                }
    assert offered[3] - offered[2] == {"Scrounger", "Bonesetter", "Bring Them Home"}


def test_two_promoted_on_one_day_are_not_both_offered_an_army_benefit():
    game = in_camp()
    ids = [soldier.id for soldier in game.soldiers]
    game.change(set(ids), benefits=("Killer",)).set(phase="promotion", to_promote=tuple(ids[:8]))
    taken = [event.benefit for _ in range(8) for event in game.act("1").last.events[:1]]
    assert max(map(taken.count, ("Pathfinder", "Tactician", "Scrounger"))) == 1


@pytest.mark.parametrize(
    ("gaps", "told"),
    [
        (0, "rejoined the Rifles"),
        (1, "had no place to go back to, and joined the 2nd Rifles"),
        (None, "had no place to go back to, and became the first of a new squad, the 3rd Rifles"),
    ],
)
def test_the_rescued_rejoin_only_their_own_squad(gaps, told):
    game = routed()
    absent = next(m.soldier for m in game.state.missing if m.squad_id == 1)
    game.set(phase="muster", current_battle=None, to_promote=(), purse=500).act("replace")
    if gaps is not None:
        game.remove({game.state.squads[gaps].soldiers[0].id})
    play(game, "straggler", a=absent).act("1")
    assert (
        lines.returned(Phrasebook(game.setup), game.of(facts.Returned)[0])
        == f"{absent.name} {told}."
    )


def test_a_rescue_that_is_under_way_is_not_forgotten():
    game = routed()
    absent = replace(game.state.missing[0], battle=-5)
    cast = {"a": absent.soldier.id, "b": game.soldiers[0].id}
    game.set(phase="muster", current_battle=None, to_promote=(), missing=(absent,))
    game.set(follow_ups=(FollowUp(("rescue-alone",), cast, 2),)).do("dice", "app")
    assert game.until(lambda state: state.scene).state.scene.story == "rescue-alone"


def test_a_dead_commander_holds_no_field():
    game = Game(setup_for(battles=1)).until()
    game.set(last=replace(game.state.last, won=False))
    assert (
        "holds the last field"
        in game.set(commander=replace(game.state.commander, dead=False)).prompt.reason
    )
    game.set(commander=replace(game.state.commander, dead=True))
    assert "is dead, but the last battle is lost" in game.prompt.reason


def test_the_commander_speaks_of_a_soldier_by_their_latest_name():
    game = Game(setup_for("briar-750", events="off")).until(lambda state: state.commander.nemesis)
    assert "Ada Quill" in message(
        game.do("rename", game.state.commander.nemesis, "Ada Quill").state
    )


def test_the_commander_brings_the_points_that_were_foretold():
    game = Game(setup_for("vigil-750"))
    met = enemy_army(game.setup, replace(game.state, fought=4))
    assert f"brings {met.points:,} points" in briefing.threat(game.setup, game.state)


def test_nobody_is_healed_where_nobody_was_injured():
    game = Game(setup_for(COMPANY, "original"), real_dice=True).fight(aftermath=12)
    assert "All the injured are healed" in str(debrief(game.setup, game.state, game.events))
    unhurt = [
        replace(e, result=replace(e.result, ours=())) if isinstance(e, facts.Fought) else e
        for e in game.events
    ]
    assert "healed" not in str(debrief(game.setup, game.state, unhurt))


def test_the_built_in_player_buys_a_trifle_only_a_few_times_a_muster():
    hero = Unit("Hero", 1, 4, 4, 700, (Rule("Hero"), Rule("Tough", 12)), (Weapon("Gun", 1, 24, 6),))
    rat = Unit("Rat", 1, 6, 6, 1, weapons=(Weapon("Bite", 1, 0, 1),))
    game = Game(setup_for(Army("Odd", (hero, rat)))).until()
    assert 0 < sum(event.how == "bought" for event in game.of(facts.Enlisted)) <= 3 * 4
