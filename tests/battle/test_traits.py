from dataclasses import replace
from pathlib import Path

import pytest

from lonegeneral.armies.model import Army, Rule
from lonegeneral.engine.errors import InputError
from lonegeneral.play.traits import map_trait, trait_book, unmap_trait
from lonegeneral.rules.battle.compiled import compile_battle
from lonegeneral.rules.battle.effects import EFFECT_KINDS
from lonegeneral.story.traits import army_traits
from tests.battle.field import BOOK, Loaded, battle, fight, unit, volleys, weapon

TARGET = unit(10)


def shot(attacker, target=TARGET, squad=0):
    compiled = compile_battle(battle(attacker, target))
    volley = next(volley for wave in compiled.sides[0].waves for volley in wave)
    return compiled.shot(volley, compiled.sides[1].squads[squad])


def armed(reach, *rules, **more):
    return unit(1, weapon(reach), rules=rules, **more)


def write(store, text, name="mine"):
    (store.content / "traits").mkdir(parents=True, exist_ok=True)
    (store.content / "traits" / f"{name}.toml").write_text(text)


@pytest.mark.parametrize(
    ("name", "reaches"),
    [
        ("Surge", [0, 12, 24, 30]),
        ("Furious", [0]),
        ("Relentless", [24, 30]),
        ("Surge in Melee", [0]),
        ("surge when shooting", [12, 24, 30]),
        ("Surge when Shooting Aura", [12, 24, 30]),
        ("Furious when Shooting", []),
    ],
)
def test_a_trait_works_only_when_its_name_says(name, reaches):
    assert [n for n in (0, 12, 24, 30) if shot(armed(n, name)).six_hits] == reaches


def test_a_composed_name_keeps_its_rating():
    assert shot(armed(0, ("AP in Melee", 2))).save_on == 6


def test_an_aura_reaches_the_bearers_squad_and_no_other_and_counts_once():
    priest = unit(rules=["Shielded Aura"], joined_to=0)
    army = [TARGET, priest, priest, TARGET]
    assert [shot(armed(24), army, squad).save_on for squad in range(4)] == [3, 3, 3, 4]


def test_a_trait_listed_twice_or_given_again_by_an_aura_counts_once():
    army = [unit(5, rules=["Shielded", "Shielded"]), unit(rules=["Shielded Aura"], joined_to=0)]
    assert shot(armed(24), army).save_on == 3


def test_a_rated_trait_listed_twice_adds_up():
    assert shot(armed(24, ("AP", 1), ("AP", 1))).save_on == 6


@pytest.mark.parametrize(("count", "needs"), [(4, 7), (5, 5)])
def test_a_squad_trait_needs_half_the_squad(count, needs):
    squad = replace(TARGET, rules=(Rule("Regeneration", None, count),))
    assert shot(armed(24), squad).regeneration == needs


def test_a_personal_trait_works_on_the_models_that_have_it():
    squad = replace(unit(3, weapon(24, count=3)), rules=(Rule("Sergeant"), Rule("Impact", 3, 2)))
    waves = compile_battle(battle(squad, TARGET)).sides[0].waves
    assert (waves[1][0].hit_bonus, waves[3][0].attacks) == ((1, 0, 0), 6)


@pytest.mark.parametrize(
    ("name", "target", "saves"),
    [
        ("Melee Slayer", unit(rules=[("Tough", 3)]), 6),
        ("Melee Slayer", TARGET, 4),
        ("Demolish", unit(rules=[("Tough", 9)]), 6),
        ("Demolish", unit(rules=[("Tough", 12)]), 4),
        ("Reap", unit(defense=3), 5),
        ("Reap", TARGET, 4),
    ],
)
def test_some_traits_work_only_against_some_targets(name, target, saves):
    assert shot(armed(0, name), target).save_on == saves


@pytest.mark.parametrize(
    ("names", "target", "wanted"),
    [
        (["Tear"], unit(rules=[("Tough", 3)]), {"save_on": 8}),
        (["Tear"], TARGET, {"save_on": 4}),
        (["Impale"], unit(rules=[("Tough", 9)]), {"deadly": 3}),
        (["Quake"], unit(rules=["Regeneration"]), {"shred": 1, "regeneration": 7}),
        (["Ferocious", "Ferocious Boost Aura"], TARGET, {"six_hits": 2}),
        ([], unit(rules=["Plaguebound", "Plaguebound Boost Aura"]), {"regeneration": 5}),
        ([], unit(rules=["Sturdy", "Sturdy Boost"]), {"save_on": 3}),
        (["Unstoppable Shooting Mark"], unit(rules=["Stealth"]), {"hit_on": 4}),
    ],
)
def test_an_army_books_own_rules_change_the_shot(names, target, wanted):
    made = shot(armed(24, *names), target)
    assert {key: getattr(made, key) for key in wanted} == wanted


def test_the_commonest_rules_of_army_books_are_known_and_no_name_is_given_twice():
    names = "Repel Ambushers,Mend,Re-Deployment,Takedown Strike,Infiltrate,Heavy Impact,"
    names += "Caster Group,Breath Attack,Melee Shrouding Aura,Hit & Run Fighter Aura"
    assert [name for name in names.split(",") if not BOOK.find(name)] == []
    assert len(BOOK.by_name) == len(BOOK.traits)


def test_fortified_never_makes_a_save_better_than_without_ap():
    assert shot(armed(24), unit(rules=["Fortified"])).save_on == 4


def test_versatile_takes_whichever_wounds_more():
    skilled, clumsy = (shot(armed(24, "Versatile Attack", quality=q)) for q in (2, 5))
    assert (skilled.hit_on, skilled.save_on, clumsy.hit_on, clumsy.save_on) == (2, 5, 4, 4)


def test_impact_hits_on_two_whatever_the_modifiers():
    setup = battle(unit(rules=[("Impact", 2)], quality=6), unit(9, rules=["Evasive"]))
    assert volleys(setup)[0].attack_needs == "22"


def test_a_hidden_squad_is_targeted_when_nothing_else_stands():
    assert volleys(battle(armed(30), unit(9, rules=["Aircraft"])))[0].exchange == "barrage"


def test_a_transport_carries_only_a_squad_that_fits():
    army = [unit(rules=[("Transport", 6)]), unit(10, weapon(0)), unit(5, weapon(0))]
    timing = {volley.squad: volley.exchange for volley in volleys(battle(army, unit(50)))}
    assert timing == {1: "assault", 2: "firefight"}


@pytest.mark.parametrize(("cost", "bonus"), [(100, 1), (99, 0)])
def test_scouts_must_be_a_quarter_of_the_points(cost, bonus):
    army = [unit(3, rules=["Scout"], cost=cost), unit(cost=300)]
    assert compile_battle(battle(army, TARGET)).sides[0].bonus("recon") == bonus


def test_only_fear_that_is_still_standing_counts():
    blue = [unit(rules=[("Fear", 5)], cost=1000), unit(cost=1)]
    result, _ = fight(battle(armed(24, ("Fear", 1)), blue), Loaded(5, 1, 1))
    assert [[b.name for b in side.bonuses if b.name == "Fear"] for side in result.sides] == [
        ["Fear"],
        [],
    ]


@pytest.mark.parametrize("rating", [None, "Spores [5]", 0, -3, 1000])
def test_an_odd_rating_is_kept_within_the_effects_range(rating):
    assert 1 <= shot(armed(24, ("Blast", rating))).blast <= 20


def test_a_trait_with_no_effect_says_why():
    idle = [trait for trait in BOOK.traits if not trait.effects]
    assert idle
    assert all(trait.note for trait in idle)


def test_a_games_copy_of_the_book_holds_only_its_own_names_already_composed():
    army = [armed(0, "Bane in Melee Aura", "Nonsense")]
    (kept,) = BOOK.only(army).traits
    assert kept == BOOK.find("Bane in Melee Aura")


def test_an_armys_page_marks_unknown_traits_until_they_are_mapped(store):
    army = Army("Red", (armed(0, "Fast", "Gnash Aura", "Unique"),))

    def lines():
        return {x.name: (x.known, bool(x.effect)) for x in army_traits(army, trait_book(store))}

    assert lines() == {"Gnash Aura": (False, False), "Fast": (True, True), "Unique": (True, False)}
    map_trait(store, "gnash", "Surge")
    map_trait(store, "Gnash", "Rending")
    assert trait_book(store).find("Gnash").effects == BOOK.find("Rending").effects
    assert lines()["Gnash Aura"] == (True, True)
    unmap_trait(store, "Gnash")
    assert lines()["Gnash Aura"] == (False, False)


def test_a_mapping_must_name_a_known_trait(store):
    with pytest.raises(InputError, match='Did you mean "Rending"'):
        map_trait(store, "Gnash", "Rendin")


def test_a_players_trait_replaces_ours_and_leaves_the_rest(store):
    write(store, '[[trait]]\nname = "fast"\neffects = [{ kind = "slow" }]', "morale")
    book = trait_book(store)
    assert (book.find("Fast").effects[0].kind, bool(book.find("Fearless"))) == ("slow", True)


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ('kind = "blastt"', 'Did you mean "blast"'),
        ('kind = "blast", amount = 900', "Use 1 to 20"),
        ('kind = "hit", amount = 0', "but not 0"),
        ('kind = "fast", when = "melee"', 'takes no "when"'),
        ('kind = "ap", wen = "melee"', 'Did you mean "when"'),
    ],
)
def test_a_bad_trait_file_is_skipped_with_its_name_and_key(store, effect, message):
    write(store, f'[[trait]]\nname = "Odd"\neffects = [{{ {effect} }}]')
    with pytest.warns(UserWarning, match=rf"mine\.toml: at trait 1 > effects 1.*{message}"):
        trait_book(store)


def test_the_guide_lists_every_effect_and_its_example_loads(store):
    guide = (Path(__file__).parents[2] / "docs/content/traits.md").read_text("utf-8")
    assert [kind for kind in EFFECT_KINDS if f"| `{kind}` |" not in guide] == []
    write(store, guide.split("```toml")[1].split("```")[0])
    assert trait_book(store).effects(Rule("Gouge", 2))[0].amount == 2
