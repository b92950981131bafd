"""A warband's and a platoon's campaign on the command line, on paper and in the library."""

import csv
import io
import re
from dataclasses import replace

import pytest

from lonegeneral import InputError, Library
from lonegeneral.cli.output import console
from lonegeneral.cli.screen import show, views_of
from lonegeneral.engine.commands import Do
from lonegeneral.play import pool
from lonegeneral.play.session import Session
from lonegeneral.rules.campaign.state import StoryModifiers
from lonegeneral.story.campaign import briefing
from scripts import keep_saves
from scripts.harness import SAMPLES
from tests.campaign.helpers import Game, history_for
from tests.pictures import jpeg

WARBAND, PLATOON = ("--warband", "free-company"), ("--platoon", "ironsides")
FORCES = ["free-company", "Ironsides"]
ARMY_WORDS = re.compile(
    r"\b(RP|Recon|Combat|[Ss]quads?|[Ww]argear|Defense|[Oo]perations?|units?)\b"
)


def started(store, force, seed=1, **wanted):
    return Session.create(store, "campaign", "tale", history_for(force, **wanted), seed)


def play_until(game, done):
    while not done(game):
        game.act(game.runner.suggest(game.last))


def words(written):
    return " ".join(written.split())


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ((), "an army, a warband or a platoon. Give one of them"),
        (("vigil-250", *WARBAND), "not an army and a warband"),
        ((*WARBAND, *PLATOON), "not a warband and a platoon"),
        (("free-company",), "use --warband"),
        (("ironsides",), "use --platoon"),
        (("--warband", "free-compny"), 'Did you mean "free-company"'),
        (("--platoon", ""), "Ironsides"),
        ((*WARBAND, "--rules", "refined"), "--rules is for an army’s campaign, not a warband’s"),
        ((*PLATOON, "--set", "events=off", "--against", "moths"), "--set and --against are for"),
        (("vigil-250", "--stats"), "not an army’s"),
        ((*PLATOON, "--stats"), "not a platoon’s"),
        ((*PLATOON, "--enemy", "outriders"), "cannot be chosen"),
        ((*WARBAND, "--enemy", "void-corsairs"), "from one setting"),
        ((*WARBAND, "--enemy", "hill-raiders", "--enemy", "hill-raiders"), "one enemy"),
        ((*WARBAND, "--difficulty", "brutal"), "easy, normal or hard"),
        ((*PLATOON, "--battles", "0"), "from 1 to 100"),
    ],
)
def test_flags_that_do_not_go_together_are_named_and_nothing_is_saved(cli, args, message):
    assert message in cli.refused("new", "campaign", "tale", *args)
    assert message in cli.refused("playtest", "campaign", *args)
    assert cli.json("games") == []


@pytest.mark.parametrize("flag", ["--book", "--kind", "--names", "--colours"])
def test_no_flag_of_an_army_s_is_silently_dropped(cli, flag):
    assert f"{flag} is for an army" in cli.refused("new", "campaign", "tale", *WARBAND, flag, "x")


def test_each_flag_reaches_the_campaign_from_the_command_line_and_the_library(cli, store):
    flags = "--enemy hill-raiders --stats --battles 3 --difficulty hard --real-cards --seed 4"
    cli.json("new", "campaign", "a", *WARBAND, *flags.split())
    Library().new_campaign(
        "b",
        warband="free-company",
        enemy="hill-raiders",
        stats=True,
        battles=3,
        difficulty="hard",
        real_cards=True,
        seed=4,
    )
    first, second = (Session.named(store, name) for name in "ab")
    assert (first.setup, first.last) == (second.setup, second.last)
    setup = first.setup
    assert (setup.battles, setup.difficulty, setup.warband.stats) == (3, "hard", True)
    assert (setup.warband.enemy, first.last.real_cards) == (pool.find_warband("hill-raiders"), True)


def test_the_library_takes_a_platoon_s_file_and_an_army_s_enemy(store, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('name = "Mine"\n[[tank]]\nname = "Anvil"\n[[tank]]\nname = "Brick"\n', "utf-8")
    library = Library()
    state = library.new_campaign("a", platoon=file, battles=None).state
    assert [crew["squad"] for crew in state["roster"]] == ["Anvil", "Brick"]
    assert (state["system"], state["battles"], state["mission"]) == ("platoon", None, None)
    library.new_campaign("b", "vigil-250", enemy="briar-250", rules="original")
    (enemy,) = Session.named(store, "b").setup.enemies
    assert enemy.name == library.army("briar-250")["name"]
    with pytest.raises(InputError, match="house_rules is for an army"):
        library.new_campaign("c", platoon="Ironsides", house_rules={"events": "off"})


@pytest.mark.parametrize("force", [WARBAND, PLATOON])
def test_a_playtest_prints_an_army_s_keys_and_its_own_words(cli, force):
    quick = ("--games", 1, "--battles", 1, "--seed", 1)
    army = cli.json("playtest", "campaign", "vigil-250", "--rules", "original", *quick)
    found = cli.json("playtest", "campaign", *force, *quick)
    assert (found.keys(), found["games"], len(found["stages"])) == (army.keys(), 1, 1)
    told = cli("playtest", "campaign", *force, *quick).out
    assert ("Figures dead" if force is WARBAND else "Crews dead") in told


@pytest.mark.parametrize("force", FORCES)
def test_every_screen_view_and_command_of_a_campaign_is_in_its_own_words(store, capsys, force):
    game, seen = started(store, force, battles=2), set()
    while True:
        asked = game.prompt.id if game.prompt else None
        if (game.state.battle, asked) not in seen:
            seen.add((game.state.battle, asked))
            show(game)
            refused = set()
            for name, view in views_of(game).items():
                try:
                    slow = name == "advice" and asked != "aftermath"
                    console.print(view.__doc__, "" if slow else view(game))
                except InputError:
                    refused.add(name)
            assert refused <= {"map", "reference"} | ({"recruits"} if asked != "muster" else set())
            offered = [f"{c.usage.lower()} {c.label}" for c in game.commands.values()]
            assert not ARMY_WORDS.findall(" ".join([capsys.readouterr().out, *offered]))
        if game.over:
            break
        game.act(game.runner.suggest(game.last))
    assert {"operation", "muster", "aftermath", "debrief"} <= {asked for _, asked in seen}


def test_a_warband_s_mission_is_played_on_the_pool_s_screen(cli, store):
    started(store, "free-company")
    assert "between missions" in cli.refused("advise", "tale")
    played = cli("play", "tale", stdin="1\n/recruits\n\n/actions\n\n")
    assert played.err == ""
    parts = ["If passed over:", "Can buy", "The table at the start", "Targets", "How many dice?"]
    assert sorted(parts, key=played.out.index) == parts
    assert played.out.count("The table at the start") == 1
    assert cli("advise", "tale").out.startswith("Roll ")


def test_a_platoon_s_battle_takes_tags_and_shows_its_table(cli, store):
    started(store, "Ironsides")
    played = cli("play", "tale", stdin="1\n/table 5cm\n/reference\n")
    assert (played.err, played.out.count("Lay a table of 40 by 55 cm")) == ("", 1)
    first = cli.json("show", "tale")["prompt"]["options"][0]
    played = cli("play", "tale", stdin=f"{first[0].lower()}\n")
    assert played.err == ""
    assert f"{first} draws" in played.out


def test_undo_and_redo_cross_from_one_mission_to_the_one_before(cli, store):
    game = started(store, "Ironsides")
    play_until(game, lambda g: g.prompt.id == "aftermath")
    ended, before = game.last.number, cli("show", "tale").out
    play_until(game, lambda g: g.state.mission and g.state.battle == 2)
    steps, after = game.last.number - ended, cli("show", "tale").out
    cli("play", "tale", stdin="u\n" * steps)
    assert cli.json("show", "tale")["prompt"]["id"] == "aftermath"
    assert cli("show", "tale").out.split("\n\n")[1:] == before.split("\n\n")[1:]
    cli("play", "tale", stdin="/r\n" * steps)
    assert cli("show", "tale").out.split("\n\n")[1:] == after.split("\n\n")[1:]


def test_a_fate_roll_shows_what_each_face_would_do(cli, store):
    game = started(store, "free-company")
    game.act("1", "march")
    members = game.state.mission.pool.setup.members
    down = next(m for m in members if m.mine and not (m.placed.at or m.placed.after))
    game.act(Do("wounds", (down.profile.name, str(down.out_at))))
    if not game.state.mission.is_over:
        game.act(Do("concede"))
    game.act(Do("dice", ("real",)), "go")
    faces = dict(re.findall(r"(?m)^([1-6]) +(\S.*?) *$", cli("show", "tale").out))
    assert len(faces) == 6
    for die, meaning in faces.items():
        assert re.search(rf"rolled {die}[^:]*: {meaning}\.", cli("answer", "tale", die).out)
        cli("undo", "tale")


def test_a_figure_or_a_crew_is_dismissed_by_its_own_name_or_number(cli, store):
    started(store, "Ironsides").act("1")
    names = [crew["name"] for crew in cli.json("show", "tale")["state"]["roster"]]
    cli.json("do", "tale", "disband", names[1])
    left = cli.json("do", "tale", "disband", 4)["state"]["roster"]
    assert [crew["name"] for crew in left] == [names[0], names[2]]
    assert "a tank that can be bought now" in cli.refused("do", "tale", "buy", "Heavy")


def test_the_muster_words_a_story_s_effects_as_the_mission_has_them():
    game = Game(history_for("free-company"))
    state = replace(game.state, modifiers=StoryModifiers(1, -1, 1, 10, (1,), (2,)))
    assert briefing.modifiers(game.setup, state) == [
        "+1 on the clock",
        "−3 dice",
        "Our fate rolls −1",
        "Enemy +10%",
        "Brann can take 1 more wound",
        "Away: Dame Orla",
    ]


def test_a_platoon_s_roster_has_its_tanks_and_what_is_wrong_with_them(cli, store):
    game = started(store, "Ironsides")
    play_until(game, lambda g: any(q.soldiers and q.tank == "lost" for q in g.state.squads))
    crews = cli.json("show", "tale")["state"]["roster"]
    written = cli("roster", "tale", "--format", "csv").out.removeprefix("\ufeff")
    rows = {int(row["id"]): row for row in csv.DictReader(io.StringIO(written))}
    paper = cli("roster", "tale").out
    for crew in crews:
        row, on_foot = rows[crew["id"]], crew["tank"] == "lost"
        assert ("on foot" in row["status"], "armour" in row["profile"]) == (on_foot, not on_foot)
        assert (f"{crew['squad']} (" in paper) != on_foot
        assert f"{row['status']} · " in paper
    assert "on the command track" in paper
    assert "is a platoon’s campaign" in cli.refused("roster", "tale", "--format", "forge")


def test_a_warband_s_roster_spells_out_rules_and_gear_and_keeps_names_as_text(cli, store):
    game = started(store, "free-company")
    game.act("1", Do("rename", ("Pim", "=<b>Pim")), Do("equip", ("Good Armour", "4")))
    page = words(cli("roster", "tale", "--format", "html").out)
    pim = page[page.index("=&lt;b&gt;Pim") :]
    assert all(part in pim for part in ("out at 5", "Backstab: When", "Good Armour: Can take 2"))
    assert '"\'=<b>Pim"' in cli("roster", "tale", "--format", "csv").out


@pytest.mark.parametrize("force", FORCES)
def test_a_blog_post_has_each_mission_s_map_and_a_photograph_taken_in_it(
    cli, store, tmp_path, force
):
    play_until(started(store, force, battles=2), lambda g: g.state.mission)
    (tmp_path / "a.jpg").write_bytes(jpeg())
    cli("photo", "add", "tale", tmp_path / "a.jpg", "The table")
    cli.json("auto", "tale")
    post = cli("report", "tale", "--format", "blog", "--pictures", tmp_path / "out").out
    pictures = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert "The table" in post
    assert all(name in post for name in pictures)
    assert sum(name.endswith(".jpg") for name in pictures) == 1
    assert sum(name.endswith(".png") for name in pictures) >= 2


@pytest.mark.parametrize("sample", ["campaign-warband", "campaign-platoon"])
def test_the_saves_that_are_kept_stop_in_a_mission(store, sample):
    game = keep_saves.play(store, "kept", SAMPLES[sample], to_the_end=False)
    assert game.state.mission and not game.state.mission.is_over
    assert game.to_redo
