import re
import tomllib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lonegeneral.codec import load
from lonegeneral.content.files import BUILT_IN
from lonegeneral.engine.dice import Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.play import pool
from lonegeneral.rules.pool.events import RuleUsed
from lonegeneral.rules.pool.scenario import Clock, Placement, Scenario, Stage
from lonegeneral.rules.pool.setting import HouseRule, Profile, Setting, Warband
from lonegeneral.rules.pool.specials import SpecialRule
from lonegeneral.rules.pool.state import PoolSetup
from lonegeneral.story.pool import briefing
from tests.pool.games import Game

GUIDE = Path(__file__).parents[2] / "docs" / "content" / "pool.md"
SETTING, SCENARIO = "settings/fantasy.toml", "pool-scenarios/toll-bridge.toml"
WARBAND = "warbands/free-company.toml"
SLAYER = SpecialRule("Slayer", "hits", "worsen")


def write(store, name, text):
    path = store.content / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def play_out(setup):
    game = Game(setup, real=False)
    return list(game.runner.play_out(game.step))[-1].state


def test_the_files_in_the_guide_load_and_play(store):
    examples = re.findall(r"```toml\n# (\S+)\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)
    assert len(examples) == 3
    for name, text in examples:
        write(store, name, text)
    assert play_out(pool.setup(scenario="jailbreak", store=store)).ending
    assert play_out(pool.setup(warband="posse", enemy="posse", store=store)).ending


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        (SETTING, "out_at", "outat", 'no key "outat". Did you mean "out_at"'),
        (SETTING, '["Devastate"]', '["Devestate"]', 'Did you mean "Devastate"'),
        (SETTING, 'when = "moves"', 'when = "hits"', 'rule 13: The effect "move" cannot follow'),
        (SETTING, "fight = 2", "fight = 7", "figure 7: fight must be from 1 to 6"),
        (SETTING, '["brace"]', '["dance"]', 'equivalent "dance"'),
        (SETTING, "swings at {target}", "swings at {foe}", "told can hold"),
        (SETTING, "counts = 1", "counts = 3", "lightest to worst"),
        (SETTING, 'does = "task"', 'does = "guard"', 'does = "task"'),
        (SCENARIO, 'joins = ["Bridge"], ', "", "No path leads"),
        (SCENARIO, 'figures = ["Grudge"]', 'figures = ["Wolf"]', "on the table by then"),
        (SCENARIO, 'zone = "Bridge"', 'zone = "Brige"', 'Did you mean "Bridge"'),
        (SCENARIO, 'name = "Tally"', 'name = "snick"', "Two figures"),
    ],
)
def test_a_slip_in_a_players_file_names_the_file_and_the_cause(store, name, old, new, cause):
    write(store, name, (BUILT_IN / name).read_text("utf-8").replace(old, new))
    with pytest.warns(UserWarning, match=re.escape(cause)) as warned:
        pool.setup(scenario="toll-bridge", store=store)
    assert Path(name).name in str(warned[0].message)


def leaves(value, path=()):
    items = value.items() if isinstance(value, dict) else enumerate(value)
    for key, inner in items:
        yield (*path, key)
        if isinstance(inner, dict | list):
            yield from leaves(inner, (*path, key))


ODD = [0, -1, 1, 99, "", " ", "Bridge", "Brann", "leave", "hold", "strike", True, False, [], {}]


@settings(max_examples=150)
@given(st.sampled_from([SETTING, SCENARIO]), st.data())
def test_a_changed_file_is_refused_or_else_plays_to_its_end(name, data):
    files = {n: tomllib.loads((BUILT_IN / n).read_text("utf-8")) for n in (SETTING, SCENARIO)}
    *path, last = data.draw(st.sampled_from(list(leaves(files[name]))))
    place = files[name]
    for key in path:
        place = place[key]
    place[last] = data.draw(st.sampled_from(ODD))
    setup = None
    with suppress(InputError):
        parts = load(files[SETTING], Setting, name), load(files[SCENARIO], Scenario, name)
        setup = PoolSetup(None, *parts, special_rules=True, miniatures=False)
    assert setup is None or (briefing.briefing(setup) and play_out(setup).ending)


def test_a_house_rule_reaches_scenarios_through_ready_figures(store):
    pool.add_house_rule(store, HouseRule("fantasy", SLAYER, ("Thief",)))
    game = Game(pool.setup(scenario="toll-bridge", miniatures=True, store=store))
    assert game.exchange("Pim strike Grudge", True).figure("Grudge").wounds == 2


def test_a_house_rule_cannot_repeat_a_name_or_be_removed_while_a_warband_has_it(store):
    pool.add_house_rule(store, HouseRule("fantasy", SLAYER))
    with pytest.raises(InputError, match="Two special rules"):
        pool.add_house_rule(store, HouseRule("fantasy", SLAYER))
    pool.save_warband(store, Warband("Mine", "fantasy", (Profile("Ann", rules=("Slayer",)),)))
    with pytest.raises(InputError, match="Ann"):
        pool.remove_house_rule(store, "fantasy", "Slayer")
    pool.stored_warbands(store).remove("Mine")
    pool.remove_house_rule(store, "fantasy", "Slayer")
    assert "Slayer" not in pool.find_setting("fantasy", store).rules


@pytest.mark.parametrize("name", pool.warbands())
def test_a_warband_can_fight_itself(name):
    state = play_out(pool.setup(warband=name, enemy=name, stats=True))
    assert len({figure.name for figure in state.figures}) == 8


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"goal": 5, "scenario": "toll-bridge"}, "its own objective"),
        ({"scenario": "toll-brige"}, 'Did you mean "toll-bridge"'),
        ({"warband": "free-company"}, "two warbands"),
        ({"warband": "free-company", "enemy": "void-corsairs"}, "from one setting"),
        ({"stats": True}, "need figures"),
    ],
)
def test_a_set_up_that_makes_no_sense_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        pool.setup(**options)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"when": "moves", "effect": "dice", "action": "strike"}, "Use march or run"),
        ({"when": "hits", "effect": "worsen", "action": "brace"}, "Use strike or shoot"),
        ({"when": "kills", "effect": "hurt_foe"}, "cannot follow"),
        ({"when": "kills", "effect": "dice", "only": "foe_unhurt"}, "never holds"),
        ({"when": "falls", "effect": "dice", "only": "unhurt"}, "never holds"),
    ],
)
def test_a_rule_that_could_never_work_is_refused(store, parts, cause):
    with pytest.raises(InputError, match=cause):
        pool.add_house_rule(store, HouseRule("fantasy", SpecialRule("Dud", **parts)))
    assert not pool.house_rules(store, "fantasy")


@pytest.mark.parametrize(
    ("name", "old", "page"),
    [
        (SCENARIO, "fantasy", "/new/pool"),
        (WARBAND, "fantasy", "/pool/warbands"),
        (WARBAND, "Devastate", "/pool/warbands"),
    ],
)
def test_a_file_that_does_not_fit_its_setting_is_named(client, store, name, old, page):
    write(store, name, (BUILT_IN / name).read_text("utf-8").replace(old, old + "x"))
    bands = {"warband": "hill-raiders", "enemy": "free-company"}
    options = {"scenario": "toll-bridge"} if name == SCENARIO else bands
    with pytest.warns(UserWarning, match=f'{Path(name).name}: .*Did you mean "{old}"'):
        pool.setup(**options, store=store)
    assert re.search(
        f'class="notice skipped">[^<]*{Path(name).name}[^<]*{old}x', client.get(page).text
    )


@pytest.mark.parametrize("name", pool.settings())
def test_every_special_rule_that_we_ship_comes_into_play_on_its_ready_figure(name):
    setting = pool.find_setting(name)
    arena = next(s for s in pool.scenarios().values() if s.setting == name)
    zone = arena.zone[0].name
    arena = replace(arena, stage=(Stage("Toil", "work", zone, 40),), clock=Clock("Time", 40))
    shooter = next(figure.name for figure in setting.figure if figure.range)
    idle = set(setting.rules)
    for seed in range(60):
        owners = [figure.name for figure in setting.figure if idle & set(figure.rules)]
        if owners:
            kinds = [owners[seed % len(owners)], shooter] * 2
            four = [Placement(kind, zone, f"Figure {n}") for n, kind in enumerate(kinds)]
            scenario = replace(arena, player=tuple(four[:2]), enemy=tuple(four[2:]))
            setup = PoolSetup(None, setting, scenario, stats=True, special_rules=True)
            idle -= {e.rule for e in play_at_random(setup, seed) if isinstance(e, RuleUsed)}
    assert not idle


def play_at_random(setup, seed):
    game, tie_breaks = Game(setup, real=False, seed=seed), Stream(("whim", seed))
    while not game.state.ending:
        game.answer(
            game.any_declaration(tie_breaks)
            if game.state.phase == "declare"
            else game.prompt.default
        )
    return game.events
