from dataclasses import replace

import pytest

from lonegeneral.engine.dice import Dice
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Over
from lonegeneral.engine.runner import Runner
from lonegeneral.rules.battle.aftermath import aftermath_result
from lonegeneral.rules.battle.compiled import compile_battle
from lonegeneral.rules.battle.events import Chose
from lonegeneral.rules.battle.forces import RollModifier
from lonegeneral.rules.battle.options import HOUSE_RULES, read_options
from lonegeneral.rules.battle.rules import BattleRules, play_battle
from lonegeneral.rules.battle.state import Casualty, Fight, FightSide, SideState
from lonegeneral.rules.battle.tables import recon_modifiers
from tests.battle.field import ORIGINAL, REFINED, Table, battle, force, unit, weapon

SQUAD = unit(30, weapon(24, count=30))


def table(red=SQUAD, blue=SQUAD):
    return Table(battle(red, blue, ORIGINAL)).say("go")


@pytest.mark.parametrize(
    ("total", "stance", "modifiers"),
    [
        (10, None, (1, 1)),
        (9, "none", (0, 0)),
        (7, "attack", (1, -1)),
        (8, "defense", (-1, 1)),
        (6, None, (-1, -1)),
    ],
)
def test_the_recon_table(total, stance, modifiers):
    assert recon_modifiers(total, stance) == modifiers


@pytest.mark.parametrize(("rolls", "first"), [((7, 8), "Red"), ((9, 8), "Blue"), ((8, 8), "Blue")])
def test_the_lower_roller_chooses_first_and_the_enemy_on_a_tie(rolls, first):
    assert table().say(*rolls).prompt.question.startswith(first)


@pytest.mark.parametrize(
    ("recon", "combat"), [((11, 10), (6, 5)), ((2, 3), (5, 6)), ((4, 4), (5, 5))]
)
def test_the_higher_recon_gets_one_on_combat_and_a_tie_gives_nobody_it(recon, combat):
    state = table().say(*recon, "go", 5, 5).state
    assert tuple(side.combat for side in state.sides) == combat


def test_modifiers_count_for_the_row():
    assert table().say(11, 10, "go", 6, 2).prompt.id == "combat"


@pytest.mark.parametrize(
    ("answers", "rates"),
    [
        ((10, 10), (3, 3)),
        ((10, 6), (2, 4)),
        ((7, 7, "none", "none"), (2, 2)),
        ((7, 7, "gamble", "none"), (3, 3)),
        ((7, 7, "gamble", "gamble"), (4, 4)),
        ((6, 9, "gamble"), (4, 3)),
    ],
)
def test_both_armies_combat_results_stack_on_the_death_rate(answers, rates):
    fight = table().say(4, 4, "go", *answers).state.fight
    assert tuple(side.death_rate for side in fight.sides) == rates


def test_the_combat_choice_comes_before_any_soldiers_dice():
    played = table().say(4, 4, "go", 7, 3)
    assert (played.prompt.id, played.state.fight) == ("combat", None)


def test_a_named_modifier_changes_one_roll():
    red = force(SQUAD, modifiers=(RollModifier("Fog", "recon", -2),))
    state = table(red).say(8, 6, "go", 5, 5).state
    assert (state.sides[0].recon, state.sides[0].combat) == (6, 5)


def after(options, won, total, reward=None, rules=()):
    """Soldier 0 is downed and injured, 1 dead, 2 injured but standing, 3 has an old injury."""
    red = force(unit(5, rules=rules))
    squad = red.squads[0]
    soldiers = tuple(replace(s, injured=s.id in (1, 3)) for s in squad.soldiers)
    red = replace(red, squads=(replace(squad, soldiers=soldiers),))
    hurt = tuple(
        Casualty(n, fate, 1, down, (), 2, 0, "", "combat")
        for n, (fate, down) in enumerate([("injured", True), ("dead", True), ("injured", False)])
    )
    side = FightSide(0.5, 0, 2, 7, (), hurt)
    fight = Fight(0 if won else 1, "score", (), (side, side))
    compiled = compile_battle(battle(red, SQUAD, options))
    got = aftermath_result(compiled, fight, 0, SideState(aftermath=total, reward=reward))
    return got.rp, got.healed, got.left_behind


@pytest.mark.parametrize(
    ("won", "total", "reward", "expected"),
    [
        (True, 10, None, (1, True, ())),
        (True, 9, "rp", (1, False, ())),
        (True, 7, "heal", (0, True, ())),
        (True, 6, None, (0, False, ())),
        (False, 10, None, (1, False, ())),
        (False, 9, "rp", (1, False, (0, 2, 3))),
        (False, 7, "neither", (0, False, ())),
        (False, 6, None, (0, False, (0, 2, 3))),
    ],
)
def test_the_aftermath_tables(won, total, reward, expected):
    assert after(ORIGINAL, won, total, reward) == expected


def test_a_refined_battle_pays_one_rp_and_abandons_only_the_downed_and_injured():
    assert after(REFINED, False, 6) == (1, False, (0,))


def test_the_more_mobile_are_never_left_behind():
    assert after(REFINED, False, 6, rules=["Strider"]) == (1, False, ())


def test_when_both_lose_both_roll_on_the_losers_table_and_the_result_is_a_draw():
    harmless = unit(3, quality=6)
    played = table(harmless, harmless).say(4, 4, "go", 5, 5, "go", 8, 12)
    assert [option.value for option in played.prompt.options] == ["rp"]
    assert played.prompt.question == "Red has nobody to leave behind."
    assert played.say("neither").prompt == Over("draw", played.prompt.reason)


@pytest.mark.parametrize(
    ("doctrine", "choices"),
    [
        ("steady", ["none", "none", "neither"]),
        ("aggressive", ["attack", "gamble", "rp"]),
        ("defensive", ["defense", "none", "neither"]),
    ],
)
def test_the_enemy_chooses_by_its_doctrine(doctrine, choices):
    played = table(blue=force(SQUAD, name="Blue", doctrine=doctrine, automatic=True))
    made = []
    for answers in ((12, 8), ("go", 12, 8), ("go", 12, 8)):
        made += [e.choice for e in played.say(*answers).step.events if isinstance(e, Chose)]
    assert made == choices


@pytest.mark.parametrize("options", [ORIGINAL, REFINED])
def test_the_quick_engine_plays_the_same_battle_as_a_saved_game_in_at_most_nine_taps(options):
    setup = battle(SQUAD, SQUAD, options)
    for seed in range(30):
        runner = Runner(BattleRules(setup), seed)
        steps = list(runner.play_out(runner.start()))
        events = tuple(event for step in steps for event in step.events)
        assert (steps[-1].state, events) == play_battle(setup, Dice(seed))
        assert len(steps) <= 9


def test_battles_at_different_places_have_different_dice():
    setup = battle(SQUAD, SQUAD)
    elsewhere = replace(setup, place=("battle", 2))
    assert play_battle(setup, Dice(1))[0].fight != play_battle(elsewhere, Dice(1))[0].fight


def test_the_house_rules_together_turn_one_preset_into_the_other():
    later = {key: rule.values[1] for key, rule in HOUSE_RULES.items()}
    assert read_options("original", later) == read_options("command")
    assert read_options("original", later | {"orders": "off", "operations": "off"}) == REFINED
    changed = read_options("original", {"Success": "MEETS"})
    assert changed.title == "original with rolls that need only meet the stat"
    assert changed.typed == "original with success=meets"


@pytest.mark.parametrize(
    ("changes", "message"),
    [({"sucess": "meets"}, 'Did you mean "success"'), ({"pay": "2"}, "Use off or on")],
)
def test_a_bad_house_rule_says_what_would_do(changes, message):
    with pytest.raises(InputError, match=message):
        read_options("refined", changes)


def test_one_rp_is_150_points_or_a_fifth_of_the_starting_size():
    assert (ORIGINAL.rp_points(250), REFINED.rp_points(250), REFINED.rp_points(750)) == (
        150,
        50,
        150,
    )
