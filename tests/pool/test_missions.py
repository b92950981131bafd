"""Generated missions, and their contacts."""

import html
import json
import re
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from lonegeneral import Library
from lonegeneral.codec import dump, load
from lonegeneral.content.missions import mission_book
from lonegeneral.engine.dice import Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.lab.intervals import wilson
from lonegeneral.lab.pool import players
from lonegeneral.play import pool, pool_lab, pool_missions
from lonegeneral.play.content import content_problems
from lonegeneral.play.session import Session
from lonegeneral.rules.pool.missions import balancing
from lonegeneral.rules.pool.missions.book import Twist
from lonegeneral.rules.pool.missions.building import build, ladder
from lonegeneral.rules.pool.missions.trials import Trials
from lonegeneral.rules.pool.rules import PoolRules
from lonegeneral.rules.pool.scenario import WIN_RATES
from lonegeneral.rules.pool.setting import Profile, Warband
from lonegeneral.rules.pool.state import PoolSetup
from tests.pool.games import Game
from tests.web.test_every_page import crawl

BOOK = mission_book("fantasy")
DOCS = Path(__file__).parents[2] / "docs" / "content"


def asked(seed=1, name="free-company", **changes):
    return replace(pool_missions.request(seed, name), **changes)


def unbalanced(request, rung=14, clock=15):
    plan = request.plan()
    return build(plan, ladder(plan)[rung], clock)


@cache
def balanced(seed, warband, difficulty):
    return balancing.generate(asked(seed, warband, difficulty=difficulty))


def hidden_names(setup):
    return [placed.called for placed in setup.scenario.enemy if placed.hidden]


def write(store, path, text):
    (store.content / path).parent.mkdir(parents=True, exist_ok=True)
    (store.content / path).write_text(text, "utf-8")


def example(page, path):
    return re.search(rf"# {path}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S)[1]


@pytest.mark.parametrize("warband", ["free-company", "salvage-crew", "lantern-society"])
def test_every_objective_with_every_twist_is_a_sound_scenario_with_no_unfilled_slot(warband):
    assert len(BOOK.objective) >= 8 and len(BOOK.twist) >= 20
    base, made = asked(0, warband), 0
    for seed, (objective, twist) in enumerate(product(BOOK.objective, BOOK.twist)):
        try:
            request = replace(base, seed=seed, objective=objective.name, twist=twist.name)
        except InputError:
            continue
        plan, made = request.plan(), made + 1
        rungs = ladder(plan)
        setup = build(plan, rungs[seed % len(rungs)], 12)
        scenario = setup.scenario
        texts = [scenario.title, scenario.briefing, scenario.twist, scenario.clock.told]
        texts += [text for stage in scenario.stage for text in (stage.name, stage.told)]
        assert not re.search(r"[{}]|the the|[.!?] the ", " ".join(texts)), texts
        assert not any(name in " ".join(texts) for name in hidden_names(setup))
        assert sorted(p.called for p in scenario.enemy) == sorted(f.name for f in base.enemy.figure)
        assert scenario.contacts and hidden_names(setup)
        Trials(setup).play(Stream((seed,)))
    assert made > 0.9 * len(BOOK.objective) * len(BOOK.twist)


@pytest.mark.parametrize("twist", BOOK.twist, ids=lambda twist: twist.name)
def test_every_twist_changes_more_than_the_words(twist):
    plan = asked(objective="sabotage", twist=twist.name).plan()
    plain = replace(plan, twist=Twist(twist.name, twist.told))
    assert build(plan, ladder(plan)[14], 12) != build(plain, ladder(plan)[14], 12)


@pytest.mark.parametrize("seed", range(8))
def test_a_quick_trial_is_the_real_game_roll_for_roll(seed):
    warband = list(pool.warbands())[seed % 6]
    setup = unbalanced(asked(seed, warband, stats=seed % 2 == 1, softening=seed > 2), 10)
    trials, player = Trials(setup), players.Player(PoolRules(setup))
    for game in range(12):
        quick, real = Stream((seed, game)), Stream((seed, game))
        assert trials.play(quick).ending == players.play(player, real).ending
        assert quick.random() == real.random()


@pytest.mark.parametrize(
    ("warband", "difficulty"),
    [("free-company", "easy"), ("salvage-crew", "normal"), ("lantern-society", "hard")],
)
def test_a_mission_falls_in_its_band_in_other_games(warband, difficulty):
    setup, (low, high) = balanced(2, warband, difficulty), WIN_RATES[difficulty]
    trials = Trials(setup)
    won = sum(trials.play(Stream(("other", n))).ending == "objective" for n in range(300))
    least, most = wilson(won / 300, 300)
    assert least <= high and most >= low
    assert low <= setup.balance.win_rate <= high
    assert load(json.loads(json.dumps(dump(setup))), PoolSetup, "it") == setup


@pytest.mark.parametrize(("ours", "theirs"), [(1, 1), (1, 12), (12, 1)])
def test_the_frailest_and_the_mightiest_warbands_get_a_mission(ours, theirs):
    def band(name, size):
        wounds = 1 if size == 1 else 20
        figures = (Profile(f"{name} {{x}} {'i' * 28}{n}", wounds=wounds) for n in range(size))
        return Warband(name, "fantasy", tuple(figures))

    setup = balancing.generate(asked(warband=band("Us", ours), enemy=band("Them", theirs)))
    assert 0.45 <= setup.balance.win_rate <= 0.70
    assert len(setup.scenario.enemy) == theirs
    extra = any(
        placed.wounds and placed.wounds > 1 for placed in setup.scenario.player if ours == 1
    )
    assert extra == ("more wound" in setup.scenario.briefing)


def test_a_campaign_can_choose_the_job_name_the_leader_and_bring_its_hurt():
    hurt = Warband("Us", "fantasy", (Profile("Ann", wounds=2), Profile("Hask", wounds=5)))
    setup = unbalanced(replace(asked(objective="hunt", leader="Red Morag"), warband=hurt))
    assert setup.scenario.stage[-1].figures == ("Red Morag",)
    assert "Red Morag" in setup.scenario.briefing
    assert [(m.profile.name, m.out_at) for m in setup.members[:2]] == [("Ann", 2), ("Hask", 5)]
    assert unbalanced(asked(objective="hunt", leader="needle")).scenario.stage[-1].figures == (
        "Needle",
    )


def test_a_contact_is_drawn_as_it_is_met_and_never_twice():
    setup, seen = unbalanced(asked(objective="sabotage", twist="Shapes in the murk")), set()
    zones = setup.scenario.contacts
    for seed in range(30):
        game = Game(setup, seed=seed)
        for zone in zones:
            game.do("place", "Brann", zone)
        met = [(e.zone, e.figure) for e in game.events if e.tag == "pool.met"]
        assert [zone for zone, _ in met] == list(zones)
        figures = [(zone, name) for zone, name in met if name]
        assert len({name for _, name in figures}) == len(figures)
        assert len(met) - len(figures) <= setup.scenario.false_alarms
        assert all(game.figure(name).zone == zone for zone, name in figures)
        seen.add(met[0][1])
    assert seen == {"", *hidden_names(setup)}


def test_nothing_names_a_contact_until_it_is_met(cli, client, store):
    setup = balanced(2, "free-company", "easy")
    game = Session.create(store, "pool", "g", setup, 4)
    url = f"/games/{game.header.id}"

    def everything():
        pages = [client.get(link).text for link in crawl(client, url, within=url)]
        assert any("mission-sheet" in page for page in pages)
        said = [cli("show", "g"), cli.json("show", "g"), cli("report", "g")]
        said.append(cli("play", "g", stdin="/briefing\n/actions\n/journal\n"))
        return html.unescape(" ".join([*pages, *map(str, said)]))

    def named():
        shown = everything()
        return {name for name in hidden_names(setup) if name in shown}

    assert named() == set()
    met = []
    while not met:
        game.act(game.runner.suggest(game.last))
        met = [
            event.figure for event in game.last.events if event.tag == "pool.met" and event.figure
        ]
    assert named() == set(met)


def test_the_advisor_says_the_same_whatever_the_contact_will_be():
    setup = unbalanced(asked(objective="sabotage", twist="Surprise"))
    games = [Game(setup, seed=seed) for seed in range(6)]
    assert len({game.state for game in games}) == 1
    before = pool_lab.advise(setup, games[0].state).chance
    after = {game.do("place", "Brann", setup.scenario.contacts[0]).state for game in games}
    assert len(after) > 1 and 0 < before < 1


def test_one_seed_gives_one_mission_to_new_playtest_and_the_library(cli, store):
    flags = ("--scenario", "random", "--warband", "salvage-crew", "--seed", "2")
    made = cli.json("new", "pool", "a", *flags)["state"]["mission"]
    assert cli.json("playtest", "pool", *flags, "--games", "5")["mission"] == made
    game = Library(store.home).new_pool("b", scenario="random", warband="salvage-crew", seed=2)
    assert game.state["mission"] == made
    assert made["title"] == balanced(2, "salvage-crew", "normal").scenario.title


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--scenario random", "needs your warband"),
        ("--scenario random --warband free-company --difficulty brutal", "no difficulty"),
        ("--scenario random --warband free-company --objective picnic", "no objective"),
        ("--scenario random --warband free-company --enemy void-corsairs", "one setting"),
        ("--scenario random --warband free-company --goal 9", "no goal"),
        ("--scenario toll-bridge --difficulty hard", "generated mission"),
    ],
)
def test_a_mission_that_cannot_be_made_is_refused(cli, flags, cause):
    assert cause in cli.refused("new", "pool", "a", *flags.split())


def test_a_setting_with_no_words_of_its_own_has_missions(store):
    for path in ("settings/western.toml", "warbands/posse.toml"):
        write(store, path, example("pool.md", path))
    setup = pool_missions.any_setup(1, scenario="random", warband="posse", store=store)
    assert {placed.called for placed in setup.scenario.enemy} == {"Gunslinger", "Deputy"}
    assert any(site.name[4:] in setup.scenario.briefing for site in mission_book("").site)
    assert 0.45 <= setup.balance.win_rate <= 0.70


def test_a_player_adds_objectives_twists_and_words(store):
    write(store, "missions/marches.toml", example("missions.md", "missions/marches.toml"))
    request = pool_missions.request(1, "free-company", objective="poaching", store=store)
    setup = unbalanced(replace(request, twist="Mantraps"))
    assert re.search("Snare the (white stag|king’s boar)", setup.scenario.briefing)
    assert "Mantrap" in setup.members[0].profile.rules
    assert "poaching" not in [o.name for o in mission_book("space", store.content).objective]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Snare {beast} at", "Snare {baest} at", 'no slot "baest"'),
        ("{patron} rides", "{ally} rides", 'no slot "ally"'),
        ('zone = "second"', 'zone = "middle"', "middle"),
        ('"fantasy"', '"fantsy"', "no setting"),
    ],
)
def test_a_file_that_could_spoil_a_mission_is_skipped(store, old, new, cause):
    text = example("missions.md", "missions/marches.toml")
    write(store, "missions/marches.toml", text.replace(old, new))
    [problem] = content_problems(store)
    assert cause in str(problem)


def test_the_plain_loop_suggests_an_enemy_action_for_each_exchange(cli, client, store):
    game = Session.create(store, "pool", "g", pool.setup(), 4)

    def ideas():
        return re.findall(r'value="\| ([^"]+)"', client.get(f"/games/{game.header.id}").text)

    first = ideas()
    assert first[0] in " ".join(str(cli("play", "g", stdin="/suggest\n")).split())
    game.act(f"| {first[0]}")
    assert game.state.theirs == first[0]
    game.act("1")
    assert len(ideas()) == len(first) == 5 and not set(first) & set(ideas())
