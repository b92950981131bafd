"""The editor, through its pages as a browser would send them."""

import dataclasses
import html
import io
import re
import tomllib
from html.parser import HTMLParser

import pytest

from lonegeneral.content.files import BUILT_IN
from lonegeneral.engine.errors import InputError
from lonegeneral.lab.pool.results import Playtest
from lonegeneral.play import pool, tanks
from lonegeneral.play.content import content_problems
from lonegeneral.play.editor import balance, sharing, works
from lonegeneral.play.session import Session
from lonegeneral.rules.pool.setting import HouseRule, Profile, Warband
from lonegeneral.rules.pool.specials import SpecialRule
from lonegeneral.rules.tanks.platoons import Design, Member, Platoon
from lonegeneral.rules.tanks.scenario import Force, Goal
from lonegeneral.rules.tanks.scenario import Scenario as TankScenario
from lonegeneral.saves.store import Store
from lonegeneral.web.editor.shared import form_address
from scripts.harness import exported, imported

SHIPPED = [path for topic in works.OUTLINES for path in sorted((BUILT_IN / topic).iterdir())]
WEST, RAID, FORD = "/editor/settings/west", "/editor/pool-scenarios/raid", "/editor/tanks/ford"


class FirstForm(HTMLParser):
    """What a browser would send from a page's first form, untouched."""

    def __init__(self, page):
        super().__init__()
        self.fields, self.open = {}, None
        self.feed(re.search(r'<form method="post".*?</form>', page, re.DOTALL)[0])

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "option" and self.open and ("selected" in has or self.open[-1] is None):
            self.open[-1] = has["value"]
        elif tag in ("select", "textarea") and "name" in has:
            self.open = self.fields.setdefault(has["name"], [])
            self.open.append(None if tag == "select" else "")
        elif tag == "input" and (has.get("type") != "checkbox" or "checked" in has):
            self.fields.setdefault(has["name"], []).append(has["value"])

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.open:
            self.open[-1] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.open = None if tag in ("select", "textarea") else self.open


def send(client, address, **changes):
    return client.post(address, data=FirstForm(client.get(address).text).fields | changes)


def do(client, address, deed):
    stamp = re.search(r'name="stamp" value="(\w+)"', client.get(address).text)[1]
    return client.post(address, data={"do": deed, "stamp": stamp})


def said(answer):
    return html.unescape(answer.text)


def opened(store, address):
    _, _, topic, name = address.split("/")
    return works.open_work(store, works.OUTLINES[topic], name)


@pytest.fixture
def made(client):
    send(client, "/editor/settings", title="West")
    send(client, "/editor/pool-scenarios?setting=west", title="Raid")
    send(client, "/editor/tanks", title="Ford")


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_every_shipped_file_is_the_same_after_each_of_its_forms_is_saved(client, store, path):
    mine = store.content / path.parent.name / "mine.toml"
    mine.parent.mkdir(parents=True)
    mine.write_bytes(path.read_bytes())
    work = opened(store, f"/editor/{path.parent.name}/mine")
    forms = [form_address(work, entry) for entry in work.root.walk()]
    for address in forms + ["/editor/tanks/mine/map"] * (path.parent.name == "tanks"):
        assert send(client, address).status_code == 200
    assert mine.read_bytes() != path.read_bytes()
    assert tomllib.loads(mine.read_text("utf-8")) == tomllib.loads(path.read_text("utf-8"))
    assert not list(store.content.glob("unfinished-*/*"))


def test_every_key_has_a_place_in_the_editor():
    def keys(part):
        return {each.key for each in (*part.fields, *part.parts)}

    waiting = [outline.root for outline in works.OUTLINES.values()]
    offered = {}
    for part in waiting:
        waiting += part.parts
        offered.setdefault(part.kind, {"map"}).update(keys(part))
    for kind, known in offered.items():
        assert {field.name for field in dataclasses.fields(kind)} <= known, kind


@pytest.mark.parametrize(
    ("address", "change", "field", "words"),
    [
        (f"{WEST}/figure/1", {"fight": "9"}, "fight", "“Fight” must be from 1 to 6, not 9."),
        (f"{WEST}/about", {"out_at": "0"}, "out_at", "“A figure is usually out at” must be"),
        (f"{WEST}/action/1", {"told": "{who}"}, "told", "“Its line in the story” can hold"),
        (f"{WEST}/action/2", {"skilled": "1"}, None, "Add one move that any figure can take"),
        (f"{WEST}/wound/1", {"counts": "5"}, None, "from the lightest to the worst"),
        (f"{WEST}/wound/1", {"counts": ""}, "counts", "This is not filled in yet."),
        (f"{WEST}/rule/new", {"name": "X", "when": "moves"}, "effect", "cannot follow that"),
        (f"{RAID}/zone/3", {"joins": []}, "joins", 'No path leads from "Camp" to "Hideout"'),
        (f"{RAID}/stage/1", {"do": "defeat"}, "figures", "Tick the enemies"),
        (
            f"{RAID}/stage/1",
            {"do": "leave", "needs": "5"},
            "needs",
            "too few figures for 5 to leave",
        ),
        (f"{RAID}/enemy/1", {"hidden": "1"}, None, "Tick a zone for a contact"),
        (f"{RAID}/about", {"setting": "space"}, None, 'names the figure "Hero"'),
        (f"{FORD}/side/1/tank/1", {"reserve": "1"}, "reserve", "Anvil leads"),
        (f"{FORD}/side/1/tank/2", {"at": "z9"}, None, 'Brick is at "Z9", which is not on the map'),
        (f"{FORD}/side/2/goal", {"kind": "hold", "count": "3"}, None, "Mark them on the map"),
    ],
)
def test_a_fault_is_told_at_its_place_and_kept_out_of_play(
    client, store, made, address, change, field, words
):
    finished = {path: path.read_bytes() for path in store.content.glob("*/*")}
    answer = send(client, address, **change)
    assert words in said(answer)
    assert not field or f'id="wrong-{field}"' in answer.text
    work = "/".join(address.split("/")[:4])
    assert words in said(client.get(work)) and "unfinished" in client.get("/editor").text
    assert all(path.read_bytes() == was for path, was in finished.items())
    assert not content_problems(store)
    assert client.get(f"{work}/file").status_code == do(client, work, "check").status_code == 400
    assert "ready to play." in do(client, work, "discard").text and opened(store, work).is_in_play


def test_unfinished_work_goes_with_an_export_and_into_play_once_it_is_right(
    client, store, made, tmp_path
):
    send(client, f"{WEST}/figure/1", fight="9", move="11")
    imported(away := Store(tmp_path / "away"), exported(store))
    assert opened(away, WEST).root.table["figure"][0]["move"] == 11
    assert pool.find_setting("west", store).figure[0].move == 6
    send(client, f"{WEST}/figure/1", fight="6")
    assert pool.find_setting("west", store).figure[0].move == 11
    assert not list(store.content.glob("unfinished-*/*"))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"name": "henchman"}, "is taken"),
        ({"name": " "}, "Give it a name"),
        ({"move": "far"}, "whole number"),
    ],
)
def test_what_cannot_be_stored_is_refused_and_shown_again(client, store, made, change, words):
    answer = send(client, f"{WEST}/figure/1", range="17", **change)
    assert (answer.status_code, words in answer.text, 'value="17"' in answer.text) == (
        400,
        True,
        True,
    )
    assert opened(store, WEST).is_in_play


def test_a_settings_renames_reach_all_that_rests_on_it_even_from_unfinished_work(
    cli, client, store, made
):
    send(client, f"{WEST}/rule/new", name="Mean", action="fight")
    send(client, f"{WEST}/figure/2", rules=["Mean"])
    send(client, f"{RAID}/enemy/new", figure="Henchman")
    send(client, f"{RAID}/stage/new", name="Win", do="defeat", figures=["Henchman"])
    pool.save_warband(store, Warband("Gang", "west", (Profile("Joe", rules=("Mean",)),)))
    house = SpecialRule("Grit", "hits", "guard", action="fight")
    pool.add_house_rule(store, HouseRule("west", house, ("Henchman",)))
    cli.json("new", "pool", "begun", "--scenario", "raid")
    begun = Session.named(store, "begun").setup

    send(client, f"{WEST}/about", out_at="99")
    send(client, f"{WEST}/figure/2", name="Thug")
    send(client, f"{WEST}/figure/2", name="Bandit")
    send(client, f"{WEST}/action/1", name="brawl")
    send(client, f"{WEST}/rule/1", name="Cruel")
    assert pool.setup(scenario="raid", store=store) == begun
    send(client, f"{WEST}/about", out_at="3")

    setup = pool.setup(scenario="raid", store=store)
    assert {placed.figure for placed in setup.scenario.enemy} == {"Bandit"}
    assert setup.scenario.stage[1].figures == ("Bandit",)
    assert setup.setting.figure[1].rules == ("Cruel", "Grit")
    assert [rule.action for rule in setup.setting.rule] == ["brawl", "brawl"]
    assert setup.setting.acts["brawl"].equivalent == ("brawl", "move")
    assert pool.find_warband("Gang", store).figure[0].rules == ("Cruel",)
    assert Session.named(store, "begun").setup == begun and not content_problems(store)


def test_a_scenarios_renames_carry_through_it(client, store, made):
    send(client, f"{RAID}/enemy/1", after="Do the job")
    send(client, f"{RAID}/zone/3", name="Jail")
    send(client, f"{RAID}/stage/1", name="Saw")
    raid = pool.find_scenario("raid", store)
    assert (raid.zone[1].joins, raid.enemy[1].zone, raid.stage[0].zone) == (
        ("Jail",),
        "Jail",
        "Jail",
    )
    assert raid.enemy[0].after == "Saw"
    send(client, f"{FORD}/side/1/goal", kind="hunt", tank="Lynx")
    send(client, f"{FORD}/about", first="Cobalt")
    send(client, f"{FORD}/side/2/tank/2", name="Fox")
    send(client, f"{FORD}/side/2", name="Blue")
    ford = tanks.tanks_setup(store, "ford").scenario
    assert (ford.side[0].goal.tank, ford.first) == ("Fox", "Blue")


def test_a_setting_cannot_be_changed_or_deleted_from_under_a_scenario(client, store, made):
    assert 'The scenario "Raid" needs "Hero"' in said(send(client, f"{WEST}/figure/1", remove="1"))
    assert pool.setup(scenario="raid", store=store)
    assert do(client, WEST, "delete").status_code == 400
    do(client, RAID, "delete")
    do(client, WEST, "finish")
    assert [figure.name for figure in pool.find_setting("west", store).figure] == ["Henchman"]
    (voice := store.content / "missions" / "west.toml").parent.mkdir()
    voice.write_text('setting = "west"', "utf-8")
    assert "missions/west.toml" in said(do(client, WEST, "delete"))
    voice.unlink()
    for work in (WEST, FORD):
        do(client, work, "delete")
    assert not list(store.content.glob("*/*"))


def test_an_old_link_finds_its_entry_by_name_and_an_old_form_is_refused(client, store, made):
    old = FirstForm(client.get(f"{RAID}/player/2").text).fields
    send(client, f"{RAID}/player/1", remove="1")
    assert 'value="Bry"' in client.get(f"{RAID}/player/2?is=Bry").text
    assert client.post(f"{RAID}/player/2", data=old).status_code == 409
    assert client.get(f"{RAID}/player/1?is=Ash").status_code == 404


def test_a_hand_written_file_keeps_its_comments_aside_and_a_misshapen_one_is_named(client, store):
    text = "# My notes\n" + (BUILT_IN / "settings" / "space.toml").read_text("utf-8")
    (store.content / "settings").mkdir(parents=True)
    (store.content / "settings" / "west.toml").write_text(text, "utf-8")
    (store.content / "settings" / "odd.toml").write_text("action = 3", "utf-8")
    assert "cannot open settings/odd.toml" in client.get("/editor").text
    for blurb in ("One", "Two"):
        send(client, f"{WEST}/about", blurb=blurb)
    assert (store.content / "commented-settings" / "west.toml").read_text("utf-8") == text


@pytest.mark.parametrize("title", ["../x", "Skirmish!", "con", "Meeting", "…", "<b>é</b>"])
def test_any_title_gives_a_file_that_loads_and_hides_nothing(client, store, title):
    before = len(tanks.scenario_makers(store))
    assert "ready to play." in send(client, "/editor/tanks", title=title).text
    assert len(tanks.scenario_makers(store)) == before + 1


def test_a_shared_scenario_brings_its_setting_and_replaces_nothing(client, store, made, tmp_path):
    file, away = client.get(f"{RAID}/file").content, Store(tmp_path / "away")
    works.create(away, works.SETTING, "West", "space")
    theirs = pool.find_setting("west", away)
    imported(away, file)
    assert sharing.take(away, io.BytesIO(file), "it").name == "raid"
    assert sorted(path.stem for path in away.content.glob("*/*")) == ["raid", "west", "west-2"]
    assert pool.setup(scenario="raid", store=away).setting == pool.find_setting("west", store)
    assert pool.find_setting("west", away) == theirs


def test_a_shared_file_that_would_not_play_adds_nothing(client, made, tmp_path):
    file = client.get(f"{RAID}/file").content.replace(b"Hero", b"Zero", 1)
    with pytest.raises(InputError, match="Zero"):
        sharing.take(away := Store(tmp_path / "away"), io.BytesIO(file), "it")
    assert not list(away.content.glob("*/*"))


def test_a_tank_scenario_takes_workshop_platoons_and_designs_with_it(client, store, made, tmp_path):
    slug, wasp = Design("Slug", 1, 5, 5, 4, 3), Design("Wasp", 4, 2, 1, 0, 0)
    members = tuple(Member(name, "Slug") for name in ("Lynx", "B", "C", "D"))
    tanks.platoon_shelf(store).put("Mine", Platoon("Mine", members, design=(slug,)))
    tanks.save_design(store, wasp)
    send(client, f"{FORD}/side/1/tank", platoon="Mine")
    send(client, f"{FORD}/side/2/tank/1", design="Wasp")
    imported(away := Store(tmp_path / "away"), client.get(f"{FORD}/file").content)
    ours, theirs = tanks.tanks_setup(away, "ford").scenario.side
    assert [ours.design_of(member) for member in ours.tank] == [slug] * 4
    assert (ours.name, theirs.design_of(theirs.tank[0])) == ("Mine", wasp)


@pytest.mark.parametrize(
    ("endings", "words"),
    [
        ({"objective": 60, "clock": 40}, "It plays as normal."),
        ({"objective": 90, "clock": 10}, "It is too easy.*it is easy"),
        ({"objective": 10, "clock": 20, "wiped": 70}, "It is too hard.*wiped out"),
    ],
)
def test_the_verdict_on_a_scenario(endings, words):
    run = Playtest("share", 100, endings["objective"], 1, endings, 12)
    assert re.match(words, balance.scenario_verdict(pool.find_scenario("witch-tower"), run))


def test_the_checks_find_a_weak_figure_and_a_lopsided_battle(client, store, made, monkeypatch):
    for games in ("SCENARIO_GAMES", "FIGURE_GAMES", "TANK_GAMES"):
        monkeypatch.setattr(balance, games, 30)
    send(client, f"{WEST}/figure/2", fight="1")
    told = balance.check_of(opened(store, WEST))(progress=(shares := []).append)
    assert re.match("Hero fights best.*Henchman fights worst", told[0].text)
    assert (shares == sorted(shares), shares[-1]) == (True, 1)
    for number in "123":
        send(client, f"{FORD}/side/2/tank/{number}", design="Heavy", quality="2")
    told = balance.check_of(opened(store, FORD))(progress=shares.append)
    assert told[0].text.startswith("It favours Cobalt")


@pytest.mark.parametrize(
    ("river", "flags", "words"),
    [
        ("~~~~~", (), "Amber cannot drive to the enemy. Paint a crossing"),
        ("--~--", ("A1", "B4", "C4"), "Amber cannot drive to B4 or C4. Paint a crossing"),
        ("~~~~~", ("A1",), "Cobalt cannot drive to the enemy. Paint a crossing"),
        ("~~=~~", ("B4",), "It "),
    ],
)
def test_the_check_names_a_side_that_is_cut_off(river, flags, words, monkeypatch):
    monkeypatch.setattr(balance, "TANK_GAMES", 4)
    goal = Goal("hold", flags, 3) if flags else Goal()
    sides = (
        Force("Amber", (Member("Ash", "Medium", at="C1"),), goal=goal),
        Force("Cobalt", (Member("Cinder", "Medium", at="C5"),)),
    )
    scenario = TankScenario("River", f".....\n.....\n{river}\n.....\n.....", sides)
    assert balance.check_tanks(scenario, lambda done: None)[0].text.startswith(words)


def test_once_a_game_is_not_taken_for_the_forms_own_token(client, store):
    rule = {"rule": "Grit", "when": "hits", "effect": "guard", "once": "token", "once_a_game": "1"}
    client.post("/pool/settings/fantasy", data=rule)
    assert pool.house_rules(store, "fantasy")[0].rule.once
    assert client.get("/pool/settings/fantasy").text.count('type="checkbox" name="once"') == 0
