"""Names, promotions, scars, deeds and honours."""

from dataclasses import replace

import pytest

from lonegeneral.lab.battle.forecast import playtest
from lonegeneral.rules.battle import events as battle
from lonegeneral.rules.battle.rules import BattleRules
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.deployment import battle_setup, deploy
from tests.campaign.helpers import Game, setup_for

BENEFITS = setup_for().content.benefits


def test_no_name_comes_twice_in_a_long_war():
    game = Game(setup_for("moths-250", battles=30)).until()
    names = [soldier.name for event in game.of(facts.Enlisted) for soldier in event.soldiers]
    assert len(set(names)) == len(names) > len(game.setup.ours.names.given)


def test_soldiers_and_squads_can_be_renamed():
    game = Game(setup_for())
    game.do("rename", game.soldiers[0].name, "Big", "Jim").do("rename", "s1", "The Old Guard")
    squad = deploy(game.setup, game.state)[0].squads[0]
    assert (squad.title, squad.soldiers[0].name) == ("The Old Guard", "Big Jim")


def test_every_enemy_death_is_somebodys_kill():
    game = Game(setup_for("briar-750", events="off")).until()
    everyone = [*game.soldiers, *(lost.soldier for lost in game.of(facts.Lost))]
    dead = sum(fought.fight.sides[1].count("dead") for fought in game.of(battle.FightResolved))
    assert sum(soldier.kills for soldier in everyone) == dead > 0


def test_a_promotion_is_a_choice_between_two_benefits():
    game = Game(setup_for()).until(lambda state: state.phase == "promotion")
    first, second = game.prompt.options
    soldier = game.state.to_promote[0]
    assert first.label != second.label
    assert game.act("2").state.find(soldier)[1].benefits == (second.label,)


@pytest.mark.parametrize("benefit", BENEFITS, ids=lambda benefit: benefit.name)
def test_every_benefit_changes_the_dice_for_the_better(benefit):
    game = Game(setup_for())
    soldier = max(game.state.squads, key=lambda squad: len(squad.soldiers)).soldiers[0]
    without = battle_setup(game.setup, 1, deploy(game.setup, game.state))
    game.change({soldier.id}, benefits=(benefit.name,))
    blessed = battle_setup(game.setup, 1, deploy(game.setup, game.state))
    if benefit.aftermath:
        assert BattleRules(blessed).compiled.sides[0].bonus("aftermath") == benefit.aftermath
        return
    before, after = (playtest(setup, games=6000) for setup in (without, blessed))
    assert after.wins[0] > before.wins[0] + 0.02 or after.dead[0] < 0.9 * before.dead[0]


def test_a_benefit_counts_once_and_only_while_its_soldier_takes_the_field():
    game = Game(setup_for("vigil-750")).change({2, 3}, benefits=("Tactician",))
    assert [m.amount for m in deploy(game.setup, game.state)[0].modifiers] == [1]
    game.do("reserve", 2).do("reserve", 3)
    assert not deploy(game.setup, game.state)[0].modifiers


def test_a_scar_marks_a_death_die_that_missed_by_one():
    game = Game(setup_for("moths-750", events="off")).until()
    close = {
        hurt.soldier
        for fought in game.of(battle.FightResolved)
        for hurt in fought.fight.sides[0].casualties
        if hurt.death_dice == (hurt.dies_on + 1,)
    }
    assert set() < {scarred.soldier for scarred in game.of(facts.Scarred)} <= close


def test_honours_outlive_a_squads_members():
    game = Game(setup_for("vigil-750"))
    first, squad, *others = game.state.squads
    game.set(squads=(first, replace(squad, honours=("Old Glory",), soldiers=()), *others))
    rebuilt = game.set(purse=500).do("refill", "s2").state.squads[1]
    assert (rebuilt.honours, len(rebuilt.soldiers)) == (("Old Glory",), len(squad.soldiers))
