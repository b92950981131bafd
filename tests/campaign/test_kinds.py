"""An army is told and drawn as what it is, and a second campaign reads differently."""

import json
import re
from dataclasses import replace

import pytest

from lonegeneral import InputError, Library
from lonegeneral.armies.heroes import named_heroes
from lonegeneral.armies.kind_guess import guess_kind
from lonegeneral.armies.kinds import KINDS
from lonegeneral.armies.model import Army, Rule, Unit
from lonegeneral.armies.reading import read_army
from lonegeneral.armies.writing import write_army
from lonegeneral.art.soldiers import portrait
from lonegeneral.content.campaign import load_content, load_stories, stories_for
from lonegeneral.content.factions import faction_of
from lonegeneral.content.lines import load_lines
from lonegeneral.content.operations import load_operations, theatre_for
from lonegeneral.engine.slots import fill, slots_in
from lonegeneral.play import battle
from lonegeneral.play.campaign import CampaignRequest, campaign_setup
from lonegeneral.play.identity import Identity
from lonegeneral.play.session import Session
from lonegeneral.rules.campaign.deployment import deploy
from lonegeneral.rules.campaign.wordings import suited
from lonegeneral.story.campaign.chronicle import chronicle
from lonegeneral.story.markdown import markdown_document
from scripts.check_kinds import HERO, WRONG, army_of, faults, overlap, played, setups
from tests.campaign.helpers import Game
from tests.campaign.test_events import MINE, write

QUICK = ("--set", "matching=off")
LIST = """++ Saturday - Robot Cohorts (v3.5.0) [GF 300pts] ++

Zarek Thal [1] Q3+ D4+ | 80pts | 7XP | Hero, Tough(3)
Blade (A4)

Company Leader [1] Q4+ D4+ | 60pts | Hero, Tough(3)
Blade (A2)

Line [5] Q4+ D4+ | 160pts | 2XP |
5x Rifle (24", A1)
"""


@pytest.fixture
def listed(tmp_path):
    (tmp_path / "list.txt").write_text(LIST, encoding="utf-8")
    return tmp_path / "list.txt"


def set_up(store, army, **more):
    return campaign_setup(store, CampaignRequest(army, settings={"matching": "off"}, **more), 1)


def told(game):
    return markdown_document("War", chronicle(game.setup, game.state, game.events))


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_that_is_played_is_wrong_for_the_kind(store, kind):
    for seed, setup in enumerate(setups(store, kind)):
        assert sum(not story.follows for story in setup.stories) >= 60
        assert faults(setup, seed) == []


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_that_could_be_said_is_wrong_for_the_kind(kind):
    contents = [load_content(g, kind=kind, enemy=e) for g in ("future", "fantasy") for e in KINDS]
    texts = [text for lines in load_lines(kind).values() for text in lines]
    for story in (*stories_for(kind, KINDS), *stories_for(kind, ["human"])):
        texts += [story.title, *story._texts()]
    for content in contents:
        texts += [*content.scars, *content.words.values(), *(b.name for b in content.benefits)]
        texts += [line for v in content.voices for lines in v.says.values() for line in lines]
    assert [text for text in texts if WRONG[kind].search(re.sub("{.*?}", "", text))] == []


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("genre", ["future", "fantasy"])
def test_a_kinds_words_fit_the_articles_before_them(kind, genre):
    texts = [text for story in stories_for(kind, KINDS) for text in story._texts()]
    for operation in theatre_for(load_operations(), genre).operation.values():
        for moment in (operation.brief, operation.won, operation.lost, operation.passed):
            texts += suited(moment, kind, genre)
    words = load_content(genre, kind=kind).words
    filled = (fill(text, dict.fromkeys(slots_in(text), "X") | words) for text in texts)
    assert [t for t in filled if re.search(r"\b(the|a|our) (the|a|an)\b|\ba tags", t)] == []


def test_a_record_of_a_death_does_not_say_where_twice():
    wordings = load_lines("human")["record-killed"]
    filled = (fill(w, {"killed": "killed", "where": " in the Assault", "by": ""}) for w in wordings)
    assert all(text.count(" in ") == 1 for text in filled)


def test_the_net_catches_a_robot_told_as_a_human(store):
    human, machine = (set_up(store, army_of(kind)) for kind in ("human", "machine"))
    assert faults(replace(machine, stories=human.stories), 1)


@pytest.mark.parametrize("kind", KINDS)
def test_a_retelling_changes_no_stake_and_nothing_of_who_can_be_cast(kind):
    def stakes(story):
        words = ("text", "label", "fail")
        effects = [
            {k: list(v) if isinstance(v, dict) else v for k, v in vars(o).items() if k not in words}
            for o in story.outcomes
        ]
        squads = {slot for slot in story.slots if slot.endswith(".squad")}
        return story.when, story.cast, story.weight, story.needs_commander, squads, effects

    army = [story for story in load_stories() if "army" in story.systems]
    assert list(map(stakes, stories_for(kind, KINDS))) == list(map(stakes, army))


@pytest.mark.parametrize("kind", KINDS)
def test_two_campaigns_in_a_row_share_no_event_and_few_sentences(store, kind):
    shared, share = overlap(*(played(store, name, army_of(kind), 7) for name in "ab"))
    assert not shared
    assert share <= 0.2


def test_what_was_read_before_counts_only_where_no_seed_is_given(cli, store):
    reports = []
    for name in "ab":
        cli("new", "campaign", name, "vigil-250", "--battles", 2, "--seed", 3, *QUICK)
        cli("auto", name)
        reports.append(cli("report", name).out.partition("\n")[2])
    assert reports[0] == reports[1]
    cli("new", "campaign", "c", "vigil-250", *QUICK)
    Library(store.home).new_campaign("d", "vigil-250", rules="original")
    assert [bool(Session.named(store, name).setup.seen) for name in "bcd"] == [False, True, True]


def test_a_damaged_campaign_does_not_stop_a_new_one(store):
    played(store, "a", army_of("human"), 1)
    with store.database.writing() as db:
        db.execute("UPDATE steps SET events = 'spoilt'")
    assert set_up(store, army_of("human"), fresh=True).seen == {}


@pytest.mark.parametrize(
    ("name", "book", "unit", "rule", "kind"),
    [
        ("Saturday", "Orc Raiders", "Warriors", "Fast", "brute"),
        ("Saturday", "", "Warriors", "Self-Repair", "machine"),
        ("Bugs!", "", "Warriors", "Fast", "swarm"),
        ("Saturday", "", "Skeleton Knights", "Fast", "undead"),
        ("The Dead Rats", "Human Militia", "Infantry", "Fast", "human"),
        ("Saturday", "", "Warriors", "Fast", "human"),
    ],
)
def test_the_guess_goes_by_the_name_the_book_the_units_and_the_rules(name, book, unit, rule, kind):
    units = (Unit(unit, 10, 4, 4, 300, (Rule(rule),)), Unit("Robot Mule", 1, 4, 4, 40))
    assert guess_kind(Army(name, units, book=book)).kind == kind


def test_a_hero_is_named_unless_the_name_is_a_post():
    names = ["Zarek Thal", "Grukk the Boss", "Lieutenant van Dam"]
    posts = ["Orc Warlord", "Captain on Horse", "Master of Hounds", "Twin", "Twin"]
    heroes = [Unit(name, 1, 4, 4, 50, (Rule("Hero"),)) for name in names + posts]
    assert named_heroes(Army("A", tuple(heroes))) == set(names)
    tank = {"name": "Tank", "size": 1, "quality": 4, "defense": 2, "cost": 9, "loadout": []}
    tank["rules"] = [{"name": "Tough", "rating": 9}]
    units = [tank | {"customName": name, "xp": 4} for name in ("Diplomacy", "Tank 2")]
    army = read_army(json.dumps({"units": units})).army
    assert (named_heroes(army), [unit.xp for unit in army.units]) == ({"Diplomacy"}, [4, 4])
    assert not named_heroes(army, kind="human")


def test_a_written_list_keeps_its_kind_book_and_experience():
    army = read_army(write_army(replace(read_army(LIST).army, kind="swarm"))).army
    assert (army.kind, army.book) == ("swarm", "Robot Cohorts")
    assert [unit.xp for unit in army.units] == [7, 0, 2]


def test_experience_is_merit_for_those_who_set_out_and_nobody_else(store):
    game = Game(set_up(store, read_army(LIST).army)).set(purse=160).do("buy", "Line")
    assert [soldier.merit for soldier in game.soldiers] == [7, 0, *[2] * 5, *[0] * 5]


def test_a_named_hero_is_no_squad_when_renamed_replaced_or_let_go(store):
    game = Game(set_up(store, army_of("human"))).do("rename", "s1", "Old Zed")
    assert (game.state.squads[0].name, game.soldiers[0].name) == ("Old Zed", "Old Zed")
    game.set(purse=80).do("buy", HERO).do("disband", "s1")
    successor = game.state.squads[-1]
    assert successor.name == successor.soldiers[0].name != HERO
    text = told(game.until())
    assert successor.name in text
    assert not re.search(f"[Tt]he (Old Zed|{successor.name})|{HERO}|Old Zed, Old Zed", text)


def test_each_enemy_list_and_each_side_of_a_battle_is_its_own_kind(store):
    lists = [army_of("undead"), army_of("swarm")]
    game = Game(set_up(store, army_of("machine"), enemy_lists=lists))
    enemies = [deploy(game.setup, replace(game.state, fought=n))[1] for n in (0, 1)]
    assert [(f.kind, next(f.soldiers).name) for f in enemies] == [("undead", HERO), ("swarm", HERO)]
    forces = battle.setup(store, *lists).forces
    assert [(f.kind, next(f.soldiers).name) for f in forces] == [("undead", HERO), ("swarm", HERO)]


def test_only_flesh_is_drawn_with_blood_and_only_a_human_with_a_headstone():
    looks = {kind: faction_of(army_of(kind)).look for kind in KINDS}
    bloody = {kind for kind in KINDS if "#d92d3a" in portrait(looks[kind], "trooper", "wounded")}
    assert bloody == {"human", "brute"}
    plain = (replace(look, colour="#000000", accent="#ffffff") for look in looks.values())
    assert len({portrait(look, "trooper", "dead") for look in plain}) == len(KINDS)


def test_a_faction_said_to_be_something_else_keeps_its_units_but_not_its_words(store):
    moths = replace(army_of("swarm"), faction="moths", kind=None)
    setup = set_up(store, moths, identity=Identity("machine"))
    assert "Flitters" in {recruit.unit.name for recruit in setup.recruits}
    assert setup.content.scars == load_content("future", kind="machine").scars


def test_a_players_event_comes_to_the_kinds_that_it_names_or_else_to_all(store):
    def gets(kind, enemy="human"):
        return {
            s.id: s.sequels for s in stories_for(kind, [enemy], store.content) if "mine" in s.id
        }

    write(store, MINE)
    assert all(gets(kind) == {"mine": ()} for kind in KINDS)
    sequel = MINE.replace('"mine"', '"mine-2"\nfollows = true\nkinds = ["brute"]')
    opener = MINE.replace("cast =", 'kinds = ["brute", "swarm"]\nagainst = ["human"]\ncast =')
    write(store, f'{opener}next = ["mine-2"]\n{sequel}')
    assert gets("brute") == {"mine": ("mine-2",), "mine-2": ()}
    assert (gets("swarm"), gets("swarm", "undead"), gets("human")) == ({"mine": ()}, {}, {})


def test_the_command_line_says_what_it_guessed_and_takes_a_kind_names_and_colours(
    cli, store, listed
):
    assert "Taken as machine, going by “robot”" in cli("new", "campaign", "a", listed, *QUICK).err
    names = listed.with_name("names.txt")
    names.write_text("Grim\n\n grim \nZarek Thal\nBig {Nose}\n", encoding="utf-16")
    flags = ("--kind", "Brute", "--names", names, "--colours", "112233", "--json")
    answer = cli("new", "campaign", "b", listed, *QUICK, *flags)
    started = json.loads(answer.out)
    assert (answer.err, started["prompt"]["id"], started["state"]["kind"]) == (
        "",
        "muster",
        "brute",
    )
    ours = Session.named(store, "b").setup.ours
    called = [soldier["name"] for soldier in started["state"]["roster"]]
    assert called[:3] == [HERO, "Grim", "Big {Nose}"]
    assert called[3].split()[0] in ours.names.given
    assert (ours.look.style, ours.look.colour) == ("brute", "#112233")
    cli("auto", "b")
    assert "Big {Nose}" in cli("roster", "b", "--format", "csv").out


@pytest.mark.parametrize(
    ("flag", "value", "message"),
    [
        ("--kind", "robot", "human, brute, machine, swarm or undead"),
        ("--colours", "red", '"red" is not a colour'),
        ("--colours", "111111,222222,333333", "not 3 colours"),
        ("--names", b"\n \n", "has no names"),
        ("--names", b"Al\n" + b"x" * 81, "line 2"),
        ("--names", "nowhere.txt", "Cannot read"),
    ],
)
def test_a_bad_kind_colour_or_names_file_is_refused(cli, listed, flag, value, message):
    if isinstance(value, bytes):
        listed.with_name("names").write_bytes(value)
        value = listed.with_name("names")
    assert message in cli.refused("new", "campaign", "a", listed, flag, value)
    assert cli.json("games") == []


def test_the_library_takes_the_same(store, listed):
    library = Library(store.home)
    game = library.new_campaign("a", listed, rules="original", kind="undead", names=["Mort"])
    assert (game.state["kind"], game.state["roster"][1]["name"]) == ("undead", "Mort")
    with pytest.raises(InputError, match="not a colour"):
        library.new_campaign("b", listed, colours=["red"])
