import re
from dataclasses import replace

import pytest

from lonegeneral.content.factions import demo_armies
from lonegeneral.engine.dice import Dice
from lonegeneral.play import battle as play
from lonegeneral.rules.battle.rules import play_battle
from lonegeneral.story.battle import Account, battle_blocks, highlights, lines
from lonegeneral.story.battle.dice import dice_blocks
from lonegeneral.story.battle.frames import conditions, frames
from lonegeneral.story.battle.mattered import mattered
from lonegeneral.story.battle.report import tough_warnings
from lonegeneral.story.markdown import markdown_document
from tests.battle.field import EVEN, ORIGINAL, Loaded, any_rules, battle, fight, unit, weapon

CROWD = unit(50)


def account(setup, dice, **sides):
    return Account(setup, fight(setup, dice, **sides)[1])


def gunner(*rules, attacks=1, reach=24):
    return unit(1, weapon(reach, *rules, attacks=attacks))


@pytest.mark.parametrize(
    ("red", "blue", "dice", "told"),
    [
        (gunner("Precise"), CROWD, (3, 6), ["Precise landed 1 attack that would have missed."]),
        (gunner("Precise"), CROWD, (4, 6), []),
        (gunner("Reliable"), CROWD, (2, 6), ["Reliable landed 1 attack that would have missed."]),
        (gunner(("AP", 4)), CROWD, (5, 4, 1), ["AP beat 1 save."]),
        (gunner(("AP", 4)), CROWD, (5, 3, 1), []),
        (gunner("Rending"), CROWD, (6, 5, 1), ["Rending beat 1 save."]),
        (gunner("Surge"), CROWD, (6, 6, 6), ["Surge added 1 hit."]),
        (gunner(("Blast", 3)), CROWD, (5, 6, 6, 6), ["Blast added 2 hits."]),
        (gunner("Lacerate"), CROWD, (5, 6, 2, 1), ["Lacerate beat 1 save."]),
        (gunner("Shred"), CROWD, (5, 1, 1, 1), ["Shred added 1 wound."]),
        (gunner(), unit(9, rules=["Stealth"]), (4,), ["Stealth made 1 attack miss."]),
        (gunner(), unit(9, rules=["Stealth"]), (3,), []),
        (gunner(), unit(9, rules=["Shielded"]), (5, 3), ["Shielded turned aside 1 hit."]),
        (gunner(), unit(rules=["Regeneration"]), (5, 1, 5), ["Regeneration shrugged off 1 wound."]),
        (
            gunner(("Deadly", 3)),
            unit(rules=[("Tough", 9)]),
            (5, 1),
            ["Deadly added 2 wounds.", "Tough kept 1 wounded model standing."],
        ),
        (
            gunner(),
            unit(9, rules=["Fearless"]),
            (5, 1, 4),
            ["Fearless left 1 soldier shaken rather than injured."],
        ),
    ],
)
def test_a_trait_is_reported_only_when_it_changed_a_die(red, blue, dice, told):
    ours, theirs = mattered(account(battle(red, blue), Loaded(*dice)))
    assert ours + theirs == told


def test_a_winner_that_bled_more_held_the_ground_at_a_price():
    told = account(battle(unit(10), gunner()), Loaded(5, 1, 1), red=replace(EVEN, combat=12))
    assert (
        lines.result_line(told)
        == "Red suffered more, but was better led: it held the ground at a price."
    )


def test_a_winner_whose_fallen_were_only_shaken_did_not_bleed():
    told = account(battle(unit(10), gunner()), Loaded(5, 1, 6), red=replace(EVEN, combat=12))
    assert lines.result_line(told) == (
        "Red had less of its strength standing, but was better led, and held the field."
    )


def test_a_winner_that_rolled_no_better_was_not_better_led():
    told = account(battle(unit(10, cost=200), gunner()), Loaded(5, 1, 1))
    assert "but had brought more to the fight" in lines.result_line(told)


def test_squads_of_one_name_are_numbered_past_a_name_that_is_taken():
    squads = [unit(name=name) for name in ("Rats", "Rats 1", "Rats")]
    assert Account(battle(squads, CROWD), ()).titles[0] == ["Rats 2", "Rats 1", "Rats 3"]


def test_the_explanation_names_each_bonus():
    told = account(battle(gunner(attacks=3), unit(10, cost=80)), Loaded(5, 5, 5, rest=1))
    assert lines.explanation(told)[0] == (
        "Red: 100% standing. Combat 7, +3 for a lead of 30 in share standing, "
        "+1 for fielding more points, making 11."
    )


def test_every_die_is_shown_with_what_it_needed():
    told = account(battle(gunner(("AP", 1), attacks=3), CROWD), Loaded(2, 6, 4, 5, 4, 3))
    text = markdown_document("", dice_blocks(told)).replace("\\", "")
    assert "(AP 1). To hit 4+: 6 4 [2]. Saves 5+: 5 [4]. 2 hits, 1 wound" in text
    assert "| 2 or less | 3 | injured |" in text


def test_a_soldier_is_drawn_wounded_then_down_then_by_its_fate():
    setup = battle(gunner(reach=30, attacks=2), unit(rules=[("Tough", 3)]))
    told = account(setup, Loaded(5, 1, 1, 5, 5, rest=1))
    assert conditions(told, 1, frames(told)) == {0: ["unhurt", "wounded", "down", "dead"]}


def test_tough_models_get_a_warning_only_where_tough_does_nothing():
    tank = unit(rules=[("Tough", 9)], name="Tank")
    (warning,) = tough_warnings(battle(tank, CROWD, ORIGINAL))
    assert "Red has Tough models (Tank)" in warning
    assert tough_warnings(battle(tank, CROWD)) == []


def test_a_turn_of_phrase_is_not_used_twice_in_one_battle():
    setup = battle(unit(1, weapon(30), weapon(0)), CROWD)
    story = lines.highlights(account(setup, Loaded(5, 1, 5, 1, rest=1)))
    assert len({re.sub(r"[A-Z]\w* \d+", "", line) for line in story[:2]}) == 2


def test_any_mix_of_house_rules_is_told_with_names_and_no_unfilled_slot(store):
    armies = list(demo_armies().values())
    for seed in range(48):
        mix = Dice(seed).at("mix")
        options = any_rules(mix)
        setup = play.setup(store, mix.pick(armies), mix.pick(armies), options, seed=seed)
        state, events = play_battle(setup, Dice(seed))
        text = markdown_document("", battle_blocks(setup, events))
        assert not re.search(r"[{}]|\bNone\b|\.\.(?!\.)", text)
        story = highlights(setup, events)
        downed = [
            setup.forces[n].by_id[casualty.soldier][0].name
            for n, side in enumerate(state.fight.sides)
            for casualty in side.casualties
            if casualty.down
        ]
        assert len(story) <= 5
        assert not downed or any(name in " ".join(story) for name in downed)
