import pytest

from lonegeneral.engine.errors import InputError
from lonegeneral.rules.pool.setting import Profile
from lonegeneral.rules.pool.specials import SpecialRule
from tests.pool.games import skirmish

WARRIOR = Profile("Warrior", rules=("Devastate",))
BLOWS = "Warrior strike Barbarian | Barbarian strike Warrior"


def wounds(game):
    return [figure.wounds for figure in game.state.figures]


def with_rule(rule, mine=True, stats=False):
    """Ann and Bo against Orc and Imp, with the rule on Ann or on Orc."""
    ann, orc = (
        Profile(name, rules=(rule.name,) * has, skills=("tend",))
        for name, has in (("Ann", mine), ("Orc", not mine))
    )
    return skirmish([ann, "Bo"], [orc, "Imp"], [rule], stats)


def test_the_warrior_with_devastate_deals_a_heavy_wound():
    game = skirmish([WARRIOR], ["Barbarian"]).exchange(BLOWS, True)
    assert wounds(game) == [0, 2]
    assert "Barbarian takes a heavy wound" in game.story()


def test_on_a_failure_the_barbarian_who_lacks_it_deals_a_light_one():
    game = skirmish([WARRIOR], ["Barbarian"]).exchange(BLOWS, False)
    assert wounds(game) == [1, 0]
    assert "Warrior takes a light wound" in game.story()


@pytest.mark.parametrize(("success", "taken"), [(True, [0, 1]), (False, [2, 0])])
def test_special_rules_serve_the_enemy_too(success, taken):
    game = skirmish(["Barbarian"], [WARRIOR]).exchange("Barbarian strike Warrior", success)
    assert wounds(game) == taken


def test_special_rules_have_their_own_switch():
    game = skirmish([WARRIOR], ["Barbarian"], special_rules=False).exchange(BLOWS, True)
    assert wounds(game) == [0, 1]


@pytest.mark.parametrize(("die", "taken"), [("4", 2), ("5", 0), ("hit", 2), ("miss", 0)])
def test_with_stats_an_attack_hits_at_or_under_fight(die, taken):
    game = skirmish([WARRIOR], ["Barbarian"], stats=True).exchange(BLOWS, True, die)
    assert wounds(game) == [0, taken]


def test_the_fight_die_is_not_from_the_pool_and_a_miss_hands_nothing_over():
    game = skirmish([WARRIOR], ["Barbarian"], stats=True).answer(BLOWS, "2H", "3", "six")
    assert (game.prompt.id, game.state.pool) == ("fight", 9)
    game.answer("6")
    assert (game.state.pool, game.state.successes, game.state.failures) == (9, 1, 0)


def test_the_enemy_rolls_against_its_own_fight_even_after_a_lock_out():
    game = skirmish([WARRIOR], [Profile("Barbarian", fight=2)], stats=True).answer(BLOWS, "10S")
    assert "2 or under" in game.prompt.question
    assert wounds(game.answer("2")) == [1, 0]


def test_with_stats_a_move_goes_at_most_the_figures_move():
    game = skirmish([Profile("Ann", move=5)], ["Orc"], stats=True).exchange("Ann run", True)
    assert "Ann moves up to 5″." in game.story()


@pytest.mark.parametrize(("profile", "blows"), [(None, 3), (1, 1), (5, 5)])
def test_a_figure_is_out_at_three_unless_its_profile_says_otherwise(profile, blows):
    game = skirmish(["Ann"], [Profile("Orc", wounds=profile)])
    for _ in range(blows):
        assert game.figure("Orc").status == "active"
        game.exchange("Ann strike Orc", True)
    assert game.figure("Orc").status == "out"


def test_the_player_loses_when_none_of_their_figures_can_act():
    game = skirmish([Profile("Ann", wounds=1)], ["Orc"]).exchange("", False)
    assert (game.prompt.result, game.state.ending) == ("lost", "wiped")


def test_with_no_enemy_left_the_enemys_action_is_a_setback():
    game = skirmish(["Ann"], [Profile("Orc", wounds=1)]).exchange("", True)
    assert game.prompt.hint == "Ann toil | setback"
    assert game.exchange("", False).figure("Orc").status == "active"
    game.exchange("Ann strike Orc", True).do("pool", "20").answer("", "10D", "1", "none")
    assert game.state.pool == 20 + 10 - 1 - 1
    assert wounds(game.exchange("", False)) == [1, 1]


def test_a_guard_softens_one_blow():
    game = skirmish(["Barbarian"], [WARRIOR]).exchange("Barbarian brace", True)
    assert wounds(game.exchange("Barbarian strike", False)) == [1, 0]
    assert wounds(game.exchange("again", False)) == [3, 0]


@pytest.mark.parametrize(
    ("parts", "success", "expected"),
    [
        (("hits", "soften"), True, [0, 0, 0, 0]),
        (("hits", "worsen", 5), True, [0, 0, 2, 0]),
        (("hits", "splash", 2), True, [0, 0, 1, 2]),
        (("hits", "hurt_self"), True, [1, 0, 1, 0]),
        (("hits", "worsen", 1, "wounded"), True, [0, 0, 1, 0]),
        (("hits", "worsen", 1, "foe_unhurt"), True, [0, 0, 2, 0]),
        (("hits", "worsen", 1, "together"), True, [0, 0, 2, 0]),
        (("hits", "worsen", 1, "alone"), True, [0, 0, 1, 0]),
        (("hits", "worsen", 1, "always", "shoot"), True, [0, 0, 1, 0]),
        (("kills", "splash"), True, [0, 0, 1, 0]),
        (("is_hit", "soften"), False, [0, 0, 0, 0]),
        (("is_hit", "worsen"), False, [2, 0, 0, 0]),
        (("is_hit", "hurt_foe"), False, [1, 0, 1, 0]),
    ],
)
def test_a_rule_is_its_trigger_its_condition_and_its_effect(parts, success, expected):
    game = with_rule(SpecialRule("Test", *parts)).exchange("Ann strike Orc", success)
    assert wounds(game) == expected


@pytest.mark.parametrize(("mine", "change"), [(True, 2), (False, -2)])
def test_a_rule_that_gives_dice_takes_them_away_when_it_is_the_enemys(mine, change):
    game = with_rule(SpecialRule("Test", "hits", "dice", 2), mine)
    assert (
        game.answer("Ann strike Orc", "AH", "1", "six" if mine else "none").state.pool
        == 10 + change
    )


@pytest.mark.parametrize(("when", "mine", "amount", "needed"), [
    ("attacks", True, 1, 5), ("attacks", True, 5, 6), ("is_attacked", False, -5, 1),
])  # fmt: skip
def test_rules_change_fight_but_only_between_one_and_six(when, mine, amount, needed):
    game = with_rule(SpecialRule("Test", when, "fight", amount), mine, stats=True)
    assert f"{needed} or under" in game.exchange("Ann strike Orc", True).prompt.question


def test_a_once_only_rule_is_used_up():
    game = with_rule(SpecialRule("Test", "falls", "recover", once=True), mine=False)
    game.do("wounds", "Orc", "2").exchange("Ann strike Orc", True)
    assert (game.figure("Orc").status, game.figure("Orc").wounds) == ("active", 2)
    assert game.exchange("again", True).figure("Orc").status == "out"


def test_a_once_only_rule_that_would_change_nothing_is_kept():
    game = with_rule(SpecialRule("Test", "hits", "recover", once=True))
    game.exchange("Ann strike Orc", True).exchange("again", False)
    assert wounds(game.exchange("again", True)) == [0, 0, 2, 0]


def test_two_figures_that_strike_as_they_fall_both_fall_once():
    rule = SpecialRule("Test", "falls", "hurt_foe")
    ann, orc = (Profile(name, wounds=1, rules=("Test",)) for name in ("Ann", "Orc"))
    game = skirmish([ann, "Bo"], [orc], [rule]).exchange("Ann strike Orc", True)
    assert [figure.status for figure in game.state.figures] == ["out", "active", "out"]


def test_healing_needs_the_skill_and_a_wound():
    game = with_rule(SpecialRule("Test", "heals", "mend")).do("wounds", "Bo", "2")
    for barred in ("Bo tend Bo", "Ann tend Ann"):
        with pytest.raises(InputError, match="not possible now"):
            game.answer(barred)
    assert wounds(game.exchange("Ann tend Bo", True)) == [0, 0, 0, 0]


@pytest.mark.parametrize(
    "typed", ["Ann strike Imp", "ann STRIKES the imp", "ann imp", " Ann imp |"]
)
def test_a_declaration_is_any_words_that_pick_out_one_deed(typed):
    state = skirmish(["Ann", "Bo"], ["Orc", "Imp"]).answer(typed).state
    assert (state.mine, state.theirs) == ("Ann strike Imp", "Imp strike Ann")


def test_the_player_can_change_the_enemys_equivalent():
    game = skirmish(["Ann", "Bo"], ["Orc", "Imp"]).exchange("Ann strike Imp | Orc strike Bo", False)
    assert wounds(game) == [0, 1, 0, 0]
    assert game.prompt.hint == "Ann strike Imp | Orc strike Bo"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Ann strike", "could be Ann strike Orc or Ann strike Imp"),
        ("Ann shoot Orc", "not possible now"),
        ("Orc strike Ann", "your figures that can act: Ann"),
        ("Ann run | Ann run", "the enemy's figures that can act: Orc or Imp"),
    ],
)
def test_a_declaration_that_is_not_one_deed_is_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        skirmish(["Ann"], ["Orc", "Imp"]).answer(typed)


def test_same_again_is_refused_once_its_target_is_out():
    game = skirmish(["Ann"], [Profile("Orc", wounds=1), "Imp"]).exchange("Ann strike Orc", True)
    with pytest.raises(InputError, match="no longer possible"):
        game.answer("again")


def test_wounds_and_names_can_be_corrected():
    game = skirmish(["Ann"], ["Orc"]).exchange("", True).do("wounds", "orc", "3")
    assert game.figure("Orc").status == "out"
    game.do("wounds", "Orc", "1").do("rename", "Orc", "Big", "Orc")
    assert game.prompt.hint == "Ann strike Big Orc | Big Orc strike Ann"
    assert "Corrected the wounds of Orc from 3 to 1." in game.story()
    with pytest.raises(InputError, match="Two figures"):
        game.do("rename", "Ann", "big orc")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Mr. Ash confronts the Ghoul", "Mr. Ash confront Ghoul"),
        ("mr ash confronts ghoul 2!", "Mr. Ash confront Ghoul 2"),
        ("Mr. Ash: confront Ghoul", "Mr. Ash confront Ghoul"),
        ("Ash hurries", "Mr. Ash hurry"),
    ],
)
def test_a_declaration_is_read_as_it_is_shown_or_spoken(typed, meant):
    game = skirmish(["Mr. Ash"], ["Ghoul", "Ghoul 2"], setting="gaslight")
    assert game.answer(typed).state.mine == meant


def test_the_story_counts_what_a_figure_has_left_as_its_hearts_do():
    game = skirmish(["Ann"], ["Orc"]).exchange("Ann strike Orc", True)
    assert "Orc takes a light wound (2 of 3 left)." in game.story()
