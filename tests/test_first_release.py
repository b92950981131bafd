"""A program written for the first release, which must keep working unchanged.

It knows only that release's public names, commands, flags, JSON fields, prompts and routes. So it
imports no submodule and uses no shared fixture. If a test here fails, mend the product.
"""

import contextlib
import csv
import http.client
import io
import json
import random
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path
from unittest import mock
from urllib.parse import urlencode

import pytest

from lonegeneral import (
    Game,
    InputError,
    Library,
    LoneGeneralError,
    NotFoundError,
    Prompt,
    StaleError,
    StorageError,
)

LIST = """++ Night Watch [GF 240pts] ++

2x Sentries [5] Q4+ D4+ | 120pts | 5x Fearless, 1x Lamp(Scout)
5x Rifle (24", A1, AP(1)), 5x Knife (A1)
"""
FORCES = """
first = "Red"
harsh_turnovers = false
[[side]]
name = "Red"
aggressiveness = 7
[[side.unit]]
name = "First"
gear = "networked"
leader = "trained"
suits = ["H"]
quality = 4
combat = 3
models = ["Anvil", "Brick"]
model_quality = { Anvil = 3 }
model_combat = { Anvil = 4 }
[[side]]
name = "Blue"
[[side.unit]]
name = "Raiders"
models = ["Cobra", "Dingo"]
"""
PLATOON = 'name = "Lancers"\ntank = [{ name = "Ajax", design = "Heavy" }, { name = "Bors" }]'
HOUSE_RULES = {
    "success": "above meets",
    "combat": "single exchanges",
    "winner": "roll weighed",
    "fates": "per-hit one-die",
    "left_behind": "injured downed",
    "rp_value": "fixed fifth",
    "reserves": "injured any",
    "victory": "majority last-battle",
    **dict.fromkeys(["tough", "traits", "breaking", "pay"], "off on"),
}

# Each game's prompts: the kind, and a pattern for every option that the program understands.
CARD = ("draw", r"(10|[2-9AJQK])[HDCS]|joker")
GO, TOTAL, SPLIT = ("choice", "go"), ("roll", r"total:\d+"), ("roll", r"\d/\d")
ANY_NAME = ("choice", ".+")
BATTLE = {
    **dict.fromkeys(["scout", "fight", "regroup"], GO),
    **dict.fromkeys(["recon_roll", "combat_roll", "aftermath_roll"], TOTAL),
    "recon": ("choice", "none|attack|defense"),
    "combat": ("choice", "none|gamble"),
    "aftermath": ("choice", "rp|heal|neither"),
}
ACTIVATION = {"model": ANY_NAME, "card": CARD, "dice": ("choice", "[123]"), "roll": SPLIT}
PROMPTS = {
    "pool": {
        "declare": ("text", ""),
        "card": CARD,
        "dice": ("choice", r"\d+"),
        "roll": ("roll", "six|none"),
        "fight": ("roll", "hit|miss"),
    },
    "battle": BATTLE,
    "campaign": {
        **{key: asked for key, asked in BATTLE.items() if key != "scout"},
        "muster": ("choice", "march|replace|rest|retire"),
        "debrief": GO,
        "promotion": ("choice", "[12]"),
        "story": ("choice", "[123]"),
        "fortune": ("roll", ".+"),
    },
    "tracks": {**ACTIVATION, "attack": ("roll", ""), "morale": SPLIT},
    "tanks": {
        **ACTIVATION,
        "order": ("choice", "(move|fire|aim|smoke|repair) .+|done"),
        "shot": ("roll", ""),
        "morale": SPLIT,
    },
}

# JSON shapes, as `has` reads them.
SHOWN = "name steps result state prompt"
ORDER_OF_PLAY = "turn side marked cards_left last"
STATES = {
    "pool": "pool cards_left successes failures",
    "battle": "phase winner sides(name recon combat aftermath dead injured rp)",
    "campaign": "phase battle battles fought won purse points "
    "roster(id name squad rank battles kills injured)",
    "tracks": ORDER_OF_PLAY,
    "tanks": f"{ORDER_OF_PLAY} actions points smoke "
    "tanks(name side at facing status damage rattled exposed)",
}
ARMY = (
    "name points models warnings units(name size quality defense cost tough joined_to "
    "rules(name rating count) weapons(name count range attacks rules) gear(name count))"
)
SIDE = (
    "name recon combat aftermath attack_modifier defense_modifier death_rate rp "
    "soldiers(name quality defense fate)"
)
FORECAST = "wins intervals dead spread units(name size survives dead) exact games seconds"
LISTED = "name kind sides progress result updated"


def has(value, shape):
    """Assert the keys in "a b(c d)". A list stands for each of its items, and may not be empty."""
    if isinstance(value, list):
        assert value, f"nothing to look for {shape} in"
        for item in value:
            has(item, shape)
        return value
    for key, inner in re.findall(r"(\w+)(?:\(((?:[^()]|\([^()]*\))*)\))?", shape):
        assert key in value
        if inner:
            has(value[key], inner)
    return value


def run(line, stdin="", code=0):
    """The standard output of `python -m lonegeneral LINE`."""
    err = io.StringIO()
    given = io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
    written = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with (
        mock.patch.multiple(
            sys, argv=["lonegeneral", *shlex.split(line)], stdin=given, stdout=written, stderr=err
        ),
        pytest.raises(SystemExit) as stopped,
    ):
        runpy.run_module("lonegeneral", run_name="__main__")
    assert (stopped.value.code or 0) == code, f"{line}: {err.getvalue()}"
    assert not code or err.getvalue()
    return written.buffer.getvalue().decode()


def ask(line, shape=SHOWN, stdin=""):
    return has(json.loads(run(f"{line} --json", stdin)), shape)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LONEGENERAL_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    for name, text in {"list.txt": LIST, "forces.toml": FORCES, "platoon.toml": PLATOON}.items():
        Path(name).write_text(text, "utf-8")
    return tmp_path


def play(game, kind, seed=1, steps=2000):
    """Answer at random, knowing only the first release's prompts. Gives the ids that were asked."""
    luck, asked = random.Random(seed), set()
    while (prompt := game.prompt) and game.steps < steps:
        assert prompt.id in PROMPTS[kind], f"the first release never asked {prompt.id}"
        prompt_kind, pattern = PROMPTS[kind][prompt.id]
        known = [option for option in prompt.options if re.fullmatch(pattern, option)]
        assert (prompt.kind, known) == (prompt_kind, list(prompt.options))
        asked.add(prompt.id)
        if prompt.id in ("shot", "attack", "fortune"):
            game.answer("4" if prompt.id == "fortune" else "6,1")
        elif prompt.kind == "text":
            game.answer("")
        else:
            keen = [option for option in known if re.match("fire |march|total:[789]", option)]
            game.answer(luck.choice(keen or known))
    has(game.state, STATES[kind])
    return asked


def test_deck_and_pool_is_played_to_its_end():
    library = Library()
    plain = library.new_pool("plain", goal=3, seed=1)
    assert play(plain, "pool") == {"declare", "dice"}
    real = library.new_pool("real", scenario="cold-start", seed=1, real_cards=True, real_dice=True)
    assert play(real, "pool") == set(PROMPTS["pool"])
    has(real.state, "figures(name side status wounds zone) clock objective(name done total)")
    assert {plain.result, real.result} <= {"won", "lost"}


@pytest.mark.parametrize("rules", ["original", "refined"])
def test_a_battle_is_played_to_its_end(folder, rules):
    asked = set()
    for seed in range(3):
        game = Library().new_battle(
            f"battle {seed}",
            army=folder / "list.txt",
            enemy="moths-250",
            rules=rules,
            house_rules={"tough": "on"},
            seed=seed,
            real_dice=True,
        )
        asked |= play(game, "battle", seed)
        assert game.result in ("Night Watch", "Moth Flight", "draw")
        assert game.state["phase"] == "over"
    assert asked == set(PROMPTS["battle"])


@pytest.mark.parametrize("rules", ["original", "refined"])
def test_a_campaign_is_played_to_its_end(rules):
    game = Library().new_campaign(
        "war",
        army="vigil-250",
        rules=rules,
        house_rules={"matching": "off"},
        battles=3,
        difficulty="easy",
        seed=1,
        real_dice=True,
    )
    asked = play(game, "campaign")
    assert asked >= {"muster", "recon_roll", "fight", "debrief"}
    assert rules == "original" or asked >= {"promotion", "story"}
    assert game.result in ("won", "lost")


def test_tracks_and_turrets_is_played_until_the_player_ends_it():
    game = Library().new_tracks(
        "ridge", forces="forces.toml", seed=1, real_cards=True, real_dice=True
    )
    game.answer("Anvil", "7C", "5,2,3,7,6")
    assert game.state["last"] == {"model": "Anvil", "dice": 2, "actions": 2, "turnover": False}
    asked = play(game, "tracks", steps=60)
    for command in ("shoot Anvil Cobra long cover aimed target+1", "morale Brick"):
        game.do(*command.split())
        asked |= play(game, "tracks", steps=game.steps + 1)
    assert asked == set(PROMPTS["tracks"])
    game.do("end", "Blue")
    assert (game.result, game.prompt) == ("Blue", None)


def test_a_tank_battle_is_played_to_its_end():
    game = Library().new_tanks(
        "duel", scenario="crossroads", bots=[], seed=1, real_cards=True, real_dice=True
    )
    assert play(game, "tanks", seed=2) == set(PROMPTS["tanks"])
    assert game.result in ("Amber", "Cobalt", "draw")


def test_the_library(folder):
    library = Library(home=folder / "elsewhere")
    game = library.new_pool(name="raid", goal=8, real_cards=True, real_dice=True)
    assert isinstance(game, Game)
    assert isinstance(game.prompt, Prompt)
    assert isinstance(game.prompt.question, str)
    game.answer("Ana climbs the wall | The guard rings the bell", "7H", 4, "6,2,2,6")
    game.do("note", "The bridge held")
    assert (game.name, game.steps, game.result, game.state["pool"]) == ("raid", 5, None, 13)
    assert "The bridge held" in game.report()
    assert game.report(format="md").startswith("# raid")
    assert "</html>" in game.report("html")
    game.undo()
    assert library.open(name="raid").steps == 4
    game.auto()
    assert game.result in ("won", "lost")
    assert library.games() == ["raid"]
    assert has(library.army(army=library.add_army(text=LIST)), ARMY)["models"] == 10
    with pytest.warns(UserWarning, match="good luck"):
        library.add_army(LIST.replace("Night", "Day") + "\ngood luck, all of you!")
    endless = library.new_campaign("long", "vigil-250", rules="original", battles=None)
    assert endless.state["battles"] is None
    assert library.new_tanks("lesson", bots=["Amber"]).state["side"] == "Cobalt"


def test_the_library_s_errors(folder):
    library = Library()
    game, stale = library.new_pool("raid"), library.open("raid")
    game.answer("")
    with pytest.raises(StaleError):
        stale.answer("")
    with pytest.raises(InputError):
        game.answer("many")
    with pytest.raises(NotFoundError):
        library.open("nothing")
    (folder / "saves.db").write_text("not a database " * 100)
    with pytest.raises(StorageError), mock.patch("warnings.warn"):
        Library(folder).games()
    assert all(issubclass(e, LoneGeneralError) for e in (InputError, StaleError, StorageError))
    assert issubclass(NotFoundError, InputError)
    assert issubclass(InputError, ValueError)


TWO = "vigil-250 moths-250"
RULES = "--rules original --set tough=on"
DOCTRINES = "--doctrine aggressive --own-doctrine defensive"
CAMPAIGN = f"vigil-250 {RULES} --battles 2 --difficulty hard --against moths --enemy list.txt"
SAMPLE = "--games 2 --seed 1"
# A new game's flags, and then commands that it must take in this order.
COMMANDS = {
    "pool --goal 5": "note Hello; cards real; cards app; dice real; dice app; pool 9; objective",
    "pool --warband free-company --enemy hill-raiders --stats --no-special-rules": "concede",
    "pool --scenario toll-bridge --no-stats --special-rules --miniatures": "wounds Pim 1; "
    "place Pim Bridge; rename Pim Pam; clock 2",
    "pool --scenario long-vigil": "progress {objective[0][name]!r} 1",
    f"battle {TWO} {RULES} {DOCTRINES}": "concede",
    "battle list.txt --fair --rules original --doctrine player": "concede 'Night Watch'",
    f"campaign {CAMPAIGN} --book briar": "rename 1 Orlo; concede",
    "campaign list.txt --set matching=off --set commander=off --set salvage=off "
    "--set promotions=off --set events=off --battles endless": "reserve s1; field s1; "
    "disband s2; retire",
    "tracks --forces forces.toml": "mark Anvil; unmark Anvil; pass; add Raiders Emu 3 2; "
    "rename Emu Elk; quality Elk 5; combat Elk 1; suits Raiders HS; aggressiveness Red 2; "
    "turnovers harsh; turnovers mild; leader Elk in; leader Elk out; remove Elk; dice app; "
    "shoot Anvil Cobra extreme; fight Anvil Cobra fallen attacker-1; concede Red",
    "tracks --forces warbands": "end draw",
    "tanks --scenario skirmish --platoon platoon.toml": "bot none; concede Lancers",
    "tanks --bot Cobalt": "bot Cobalt; concede",
}
PRINTS = {
    "scenarios pool": "name title setting kind difficulty stats special_rules",
    "scenarios tanks": "name title briefing",
    "traits --map Quick=Fast": "name effect",
    "army list": "name key points builtin book",
    "army show list.txt": ARMY,
    f"battle {TWO} {DOCTRINES} --seed 1": f"winner sides({SIDE})",
    f"battle vigil-250 --fair {RULES}": "sides(soldiers(attack_die defense_die death_dice))",
    "odds pool --dice 4": "success",
    "odds activation --aggressiveness 5 --quality 4": "dice actions turnover",
    f"odds battle {TWO} {RULES} {SAMPLE}": FORECAST,
    f"playtest battle {TWO} {RULES} --engine batch {SAMPLE}": FORECAST,
    f"playtest battle {TWO} --engine step {SAMPLE}": FORECAST,
    f"playtest rules {TWO} {RULES} --against refined {SAMPLE}": "games seconds results(rules wins)",
    f"playtest table {TWO} {RULES} {SAMPLE}": "armies wins games seconds",
    f"playtest campaign {CAMPAIGN} {SAMPLE}": "win_rate wiped_out promoted lost games seconds "
    "stages(reached win_rate fielded enemy)",
    f"playtest pool --goal 9 {SAMPLE}": "win_rate games seconds policy endings(goal deck)",
    f"playtest tanks --scenario skirmish --platoon platoon.toml {SAMPLE}": "sides wins draws "
    "activations turns games seconds",
    **{
        f"playtest pool --scenario toll-bridge {flags} {SAMPLE}": "win_rate"
        for flags in (
            "--policy advisor --stats",
            "--policy share --no-stats",
            "--policy banker --special-rules",
            "--policy all --no-special-rules",
            *(f"--policy {dice}" for dice in (1, 2, 3)),
        )
    },
}


@pytest.mark.parametrize("flags", COMMANDS)
def test_each_game_s_flags_and_commands(flags):
    kind, rest = flags.split(maxsplit=1)
    game = ask(f"new {kind} g {rest} --seed 1 --real-cards --real-dice")
    has(game, f"prompt(id kind options) state({STATES[kind]})")
    assert game["prompt"]["id"] in PROMPTS[kind]
    for steps, command in enumerate(COMMANDS[flags].split("; "), game["steps"] + 1):
        assert ask(f"do g {command.format(**game['state'])}")["steps"] == steps


@pytest.mark.parametrize("line", PRINTS)
def test_each_command_s_json(line):
    assert ask(line, PRINTS[line])


def test_each_house_rule():
    for side in (0, 1):
        flags = " ".join(f"--set {k}={values.split()[side]}" for k, values in HOUSE_RULES.items())
        assert ask(f"new campaign g{side} vigil-250 --set matching=off {flags}")["steps"] == 0


def test_playing_from_the_command_line():
    ask("new pool raid --real-cards --real-dice")
    assert ask("answer raid 'a | b' 7H")["prompt"]["options"][-1] == "17"
    ask("advise raid --needed 3", "dice chance lockout needed estimate picks(dice chance lockout)")
    assert run("answer raid 4 7H --json", code=2) == ""
    assert ask("answer raid 4 six again 10s 1 none")["state"]["pool"] == 12
    assert ask("undo raid")["steps"] == 7
    run("play raid", stdin="u\n/note Held\n/advice\nj\n?\nq\n")
    assert ask("show raid")["prompt"]["id"] == "dice"
    assert "Held" in run("report raid --format md")
    assert "</html>" in run("report raid --format html")
    assert (ask("auto raid")["result"], ask("show raid")["prompt"]) == ("lost", None)
    ask("advise raid", "chances")
    assert "Ajax" in run("platoon platoon.toml")
    assert len(run(f"battle {TWO} --seed 1 --dice")) > len(run(f"battle {TWO} --seed 1"))
    assert run("--version").startswith("lonegeneral ")
    assert "--lan" in run("serve --lan --help")
    assert "--install-completion" in run("--help")


def test_a_battle_s_soldier_is_renamed():
    soldier = ask(f"battle {TWO} --seed 1", "sides")["sides"][0]["soldiers"][0]["name"]
    ask(f"new battle g {TWO} --seed 1")
    ask(f"do g rename {shlex.quote(soldier)} Orlo")
    ask("auto g")
    assert "Orlo" in run("report g")


def test_a_campaign_s_muster_and_roster():
    ask("new campaign g list.txt --set matching=off --set events=off --enemy moths-250 --seed 1")
    game = Library().open("g")
    while not game.state["fought"] or game.prompt.id != "muster":
        play(game, "campaign", steps=game.steps + 1)
    ask("do g refill s1")
    ask("undo g")
    assert len(ask("do g buy Sentries")["state"]["roster"]) == len(game.state["roster"]) + 5
    rows = csv.DictReader(io.StringIO(run("roster g --format csv").removeprefix("\ufeff")))
    has(list(rows), "id name squad rank status battles kills benefits scars deeds")
    assert "Sentries" in run("roster g --format md")
    assert "</html>" in run("roster g --format html")


def test_looking_after_saves_and_armies():
    ask("new pool raid")
    ask("army add - --name Mine", ARMY, stdin=LIST)
    ask("army add list.txt --name Mine --replace", ARMY)
    assert ask("army show -", ARMY, stdin=run("army export Mine"))["points"] == 240
    run("backup make")
    backup = ask("backup list", "name made")[0]["name"]
    for line in ("rename raid ambush", "export ambush one.json", "export-all all.json"):
        run(line)
    run("army remove Mine")
    assert ask("import one.json --name copy", LISTED)[0]["name"] == "copy"
    run("delete copy")
    assert [game["name"] for game in ask("games --deleted", LISTED)] == ["copy"]
    run("undelete copy")
    run("import all.json")
    assert ask("army show Mine", ARMY)["models"] == 10
    run(f"backup restore {backup}")
    assert [game["name"] for game in ask("games", LISTED)] == ["raid"]


PAGES = """
/ /dice /lab /saves /saves/export /phone /pair/0 /traits /factions /factions/vigil /armies
/armies/show?army=Mine /armies/export?army=Mine /armies/trait?army=Mine&trait=Fearless /armies/add
/armies/trim?army=Mine /armies/identity?army=Mine /armies/unit?army=Mine /armies/pick?army=Mine
/lab/battle /lab/rules /lab/table /lab/campaign /lab/pool /lab/tanks /lab/activation
/new/pool/warbands /new/pool/scenarios/toll-bridge /pool/settings/fantasy /pool/warbands
/pool/warbands/edit?setting=fantasy /tanks/workshop /tanks/platoon /tanks/design /forces
/forces/cards?of=armour
{pool}/advice {pool}/chances {pool}/chances/chart {battle}/battle-forecast
{battle}/battle-detail/why {battle}/battle-detail/dice {battle}/battle-detail/soldiers
{campaign}/roster {campaign}/roster.html {campaign}/roster.csv
{campaign}/recruit {campaign}/soldiers/1 {campaign}/memorial {campaign}/battles/1
{tracks}/unit-cards {tracks}/attack-odds
"""
GAME_PAGES = "/revision /journal /report /report.html /report.md /manage /export"
NEW_GAMES = {
    "pool": {"goal": 12},
    "battle": {"army": "vigil-250", "enemy": "moths-250"},
    "campaign": {"army": "vigil-250", "rules": "original", "battles": 3},
    "tracks": {"forces": "armour"},
    "tanks": {"scenario": "meeting"},
}
FORMS = """
/armies/add /armies/trim?army=Mine /armies/identity?army=Mine /armies/unit?army=Mine
/armies/pick?army=Mine /armies/trait?army=Mine&trait=Fearless /armies/copy?army=Mine
/armies/delete?army=Mine /lab/battle /lab/rules /lab/table /lab/campaign /lab/pool /lab/tanks
/new/pool/warbands /new/pool/scenarios/toll-bridge /pool/settings/fantasy
/pool/warbands/edit /tanks/platoon /tanks/design /forces /phone /pair/0 /theme
/saves/import /saves/backups {pool}/advisor {battle}/rematch {tanks}/manage
"""


@pytest.fixture
def visit(folder):
    """Requests to a server of this test's own: the status, where it leads, and the body."""
    command = [sys.executable, "-u", "-m", "lonegeneral", "serve", "--port", "0", "--no-browser"]
    with (
        (folder / "server.log").open("w") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as server,
    ):

        def request(path, **fields):
            form = {"Content-Type": "application/x-www-form-urlencoded"} if fields else {}
            with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, 60)) as link:
                link.request("POST" if fields else "GET", path, urlencode(fields) or None, form)
                answer = link.getresponse()
                return answer.status, answer.getheader("Location"), answer.read().decode()

        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
            yield request
        finally:
            server.terminate()


def test_the_browser_s_routes(visit):
    ask("army add list.txt --name Mine", ARMY)
    games = {
        kind: visit(f"/new/{kind}", name=kind, seed=1, **NEW_GAMES[kind])[1] for kind in PROMPTS
    }
    assert all(games.values())
    ask("auto battle")
    war = Library().open("campaign")
    while not war.state["fought"] or war.prompt.id != "muster":
        play(war, "campaign", steps=war.steps + 1)
    pages = PAGES.format(**games).split()
    for kind, url in games.items():
        pages += [f"/new/{kind}", f"/rules/{kind}", url, *(url + p for p in GAME_PAGES.split())]
    assert [page for page in pages if visit(page)[0] != 200] == []

    revision = visit(f"{games['pool']}/revision")[2].strip()
    assert visit(games["pool"], revision=revision, answer="a | b")[0] == 303
    assert ask("show pool")["steps"] == 1
    job = visit("/lab/pool", goal=8, games=10, policy="all")[1]
    assert (visit(job)[0], visit(job, cancel=1)[0]) == (200, 303)
    # A form may refuse these fields, but it must be there.
    fields = {"games": "none", "theme": "dark", "setting": "fantasy"}
    sent = {form: visit(form, **fields)[0] for form in FORMS.format(**games).split()}
    assert {form: status for form, status in sent.items() if status in (404, 405, 500)} == {}
    visit(f"{games['tracks']}/manage", delete=1)
    visit(games["tracks"].replace("/games/", "/saves/deleted/"), erase=1)
    assert ("tracks" in Library().games(), run("games --deleted --json")) == (False, "[]\n")
