"""A campaign's battle, fought with miniatures."""

import random
from dataclasses import replace

import pytest

from lonegeneral.armies.model import Army, Rule, Unit
from lonegeneral.armies.reading import read_army
from lonegeneral.armies.writing import write_army
from lonegeneral.engine.commands import Do
from lonegeneral.engine.dice import Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.enemy import points_in
from lonegeneral.rules.campaign.roster import worth
from lonegeneral.rules.campaign.state import StoryModifiers
from lonegeneral.rules.campaign.table import missions
from lonegeneral.rules.campaign.table.enemy import drawn_from
from lonegeneral.rules.campaign.table.events import FatesRolled, TableSet
from lonegeneral.rules.campaign.table.phase import TablePhase
from lonegeneral.rules.pool.events import Drew as PoolDrew
from lonegeneral.rules.tracks.events import Drew, Opened
from lonegeneral.story.blocks import Paragraph
from lonegeneral.story.campaign.chronicle import chronicle
from lonegeneral.story.campaign.roster import roster_forge
from lonegeneral.story.campaign.table_briefing import benefit_meaning, meanings
from lonegeneral.story.campaign.teller import CampaignTeller
from tests.campaign.helpers import COMPANY, RIFLES, Books, Game, setup_for
from tests.test_conformance import random_answer

OGRES = Unit("Ogres", 3, 4, 4, 90, rules=(Rule("Tough", 3, 3),))
CHIEF = Unit("Chief", 1, 3, 3, 60, rules=(Rule("Hero"), Rule("Tough", 3)))
MOB = Army("Mob", (replace(RIFLES, name="Boys", cost=100), OGRES, CHIEF))
WAYS = ("own", "tracks", "pool")


def at_table(way="own", army=COMPANY, enemy=MOB, seed=1, real_dice=False, **settings):
    game = Game(setup_for(army, **settings), seed, real_dice)
    return game.do("table", way, write_army(enemy) if enemy else "")


def sheet(game):
    return TablePhase(game.setup).sheet(game.state)


def result(game):
    return game.until(lambda state: state.phase == "debrief").of(facts.Fought)[-1].result


def told(game):
    blocks = chronicle(game.setup, game.state, game.events)
    return " ".join(block.text for block in blocks if isinstance(block, Paragraph))


def journal(game):
    return [line for event in game.last.events for line in CampaignTeller(game.setup).tell(event)]


def test_the_outcome_is_asked_from_the_moment_that_the_table_is_set():
    game = Game(setup_for()).do("table")
    assert game.prompt.id == "outcome"
    assert {option.value for option in game.prompt.options} == {"won", "lost", "draw"}
    assert game.do("down", 2).prompt.id == "outcome"


@pytest.mark.parametrize(
    ("outcome", "winner", "won"), [("won", "us", 1), ("lost", "enemy", 0), ("draw", "nobody", 0)]
)
def test_the_players_word_decides_it_whatever_the_sheet_says(outcome, winner, won):
    game = at_table().do("down", "s1").act(outcome)
    assert (result(game).winner, game.state.won) == (winner, won)
    assert ("is drawn" in game.prompt.question) == (outcome == "draw")


def test_only_those_marked_as_down_roll_a_fate():
    game = at_table().do("down", 3).do("down", 4).do("down", 15).do("up", 4).act("won")
    assert result(game).down == {3, 15}
    (rolled,) = game.of(FatesRolled)
    for hurt in rolled.fight.sides[0].casualties:
        (die,) = hurt.death_dice
        assert hurt.fate == ("dead" if die <= 2 else "injured" if die <= 4 else "shaken")
    assert {soldier.id for soldier in game.soldiers} == set(range(1, 21)) - result(game).dead


def test_the_injured_and_the_promoted_keep_their_own_death_rates():
    game = (
        Game(setup_for(COMPANY)).change({1}, injured=True).change({2}, benefits=("Hard to Kill",))
    )
    game.do("table").do("down", "s1").act("won")
    rates = {h.soldier: h.dies_on for h in game.of(FatesRolled)[0].fight.sides[0].casualties}
    assert (rates[1], rates[2], rates[3]) == (3, 1, 2)


def test_wounds_add_up_to_tough_and_half_of_them_injure():
    game = at_table(army=Army("Big", (OGRES, RIFLES)))
    assert journal(game.do("wound", 1)) == [f"{game.soldiers[0].name} has 1 of 3 wounds."]
    game.do("wound", 2).do("wound", 2).do("wound", "s1").do("wound", 3).do("wound", 3)
    with pytest.raises(InputError, match="already down"):
        game.do("wound", 2)
    ours = result(game.act("won")).casualties
    assert [(ours[n].down, ours[n].fate) for n in (1, 3)] == [(False, "unhurt"), (False, "injured")]
    assert ours[2].down


def test_a_kill_goes_only_to_whoever_is_given_the_credit():
    game = at_table().do("down", "Boys").do("credit", "Boys", 7).do("down", "Ogres")
    game.do("down", 1).do("credit", 1, "Chief").do("down", 2).act("won")
    fought = result(game)
    boys = [hurt for hurt in fought.enemy_dead if hurt.unit == "Boys"]
    assert boys and fought.kills == {7: len(boys)}
    assert (fought.casualties[1].by, fought.casualties[2].by) == ("Chief", "")
    assert game.state.last.salvage == round(sum(hurt.points for hurt in fought.enemy_dead) / 2)
    name = game.state.named(7).name
    (blow,) = (s for s in told(game).split(". ") if "ten of their boys" in s.lower())
    assert name in blow
    assert "of their Ogres" not in told(game).replace("Of their Boys and Ogres", "")


def test_the_chronicle_invents_no_blows():
    game = at_table().act("lost")
    result(game)
    assert not any(name in told(game) for name in ("Boys", "Ogres", "went down"))
    battle = told(game).split(game.of(TableSet)[0].mission.aim)[1]
    assert not any(s.name in battle for s in game.soldiers[3:])


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (("down", 1), "already down"),
        (("up", 2), "no wounds"),
        (("down", 20), "did not take the field"),
        (("down", 99), "not anybody here"),
        (("credit", 2, "Boys"), "is not down"),
        (("credit", 1, 2), "same side"),
        (("credit", "e1", "s1"), "one soldier"),
    ],
)
def test_a_mark_that_cannot_be_is_refused(command, message):
    game = Game(setup_for(COMPANY)).do("reserve", 20).do("table", "own", write_army(MOB))
    game.do("down", 1).do("down", "e1")
    with pytest.raises(InputError, match=message):
        game.do(*command)


def test_a_rout_leaves_the_injured_behind_and_only_our_aftermath_is_rolled():
    game = at_table(real_dice=True).do("down", "s1").act("lost", "total:3")
    fought = game.of(facts.Fought)[0].result
    injured = {hurt.soldier for hurt in fought.ours if hurt.fate == "injured"}
    assert injured and set(fought.left_behind) == injured


def test_the_commander_is_the_enemys_first_model():
    game = at_table(battles=1)
    assert sheet(game).everyone["e1"].name == game.state.commander.name
    assert result(game.do("down", "e1").act("won")).theirs[0].commander


@pytest.mark.parametrize("points", [30, 100, 160, 250, 340, 440, 2000])
def test_an_enemy_never_needs_more_miniatures_than_are_owned(points):
    for seed in range(10):
        units, second_wave = drawn_from(MOB.units, points, Stream((seed,)))
        first = [replace(unit, joined_to=None) for unit in units[: len(units) - len(second_wave)]]
        assert len(set(first)) == len(first) and set(first) <= set(MOB.units)
        assert [first[n] for n in second_wave] == list(units[len(first) :])
        assert len(set(second_wave)) == len(second_wave) and CHIEF not in units[len(first) :]
        assert abs(sum(unit.cost for unit in units) - min(points, 440)) <= 50


def test_the_campaigns_own_enemy_lists_are_drawn_from_and_not_scaled():
    setup = setup_for(COMPANY)
    listed = replace(setup.enemies[0], name="Mob", units=MOB.units, even_points=350)
    game = Game(replace(setup, enemies=(listed,)))
    assert points_in(game.setup, game.state, 1) == 350
    enemy = game.do("table").state.current_battle.forces[1]
    assert [squad.title for squad in enemy.squads][:3] == ["Chief", "Ogres", "Boys"]
    assert enemy.squads[3].title.endswith(", second wave")


def test_a_list_without_points_is_refused():
    with pytest.raises(InputError, match="costs no points"):
        at_table(enemy=Army("Free", (replace(OGRES, cost=0),)))


def on_field(game):
    return [model.name for model in game.state.current_battle.table.tracks.field.models]


def test_tracks_activates_the_squads_that_stand_and_a_hero_goes_with_theirs():
    game = at_table("tracks")
    assert on_field(game) == ["Rifles", "2nd Rifles", "Ogres", "Boys"]
    assert on_field(game.do("down", "s1").do("down", "Ogres")) == ["2nd Rifles", "Ogres", "Boys"]
    assert on_field(game.do("down", "Chief").do("up", 1)) == ["2nd Rifles", "Boys", "Rifles"]
    assert "Ogres" in on_field(game.do("rename", "s2", "Ogres"))
    assert on_field(game.do("up", "Chief"))[-1] == "Enemy Ogres"


def test_a_second_wave_comes_on_when_its_miniatures_are_free():
    game = at_table("tracks", enemy=Army("Few", (OGRES,)))
    assert on_field(game)[2:] == ["Ogres"]
    assert on_field(game.do("down", "Ogres"))[2:] == ["Ogres, second wave"]
    assert game.prompt.id == "model"
    assert game.do("down", "es2").prompt.question.startswith("No enemy is standing.")


def test_the_pool_ends_with_its_deck_and_the_player_says_how():
    game = at_table("pool")
    while game.prompt.id != "outcome":
        game.act("" if game.prompt.id == "declare" else "1")
    assert len(game.of(PoolDrew)) == 40
    assert "Defeat" not in " ".join(journal(game))
    assert result(game.act("won")).won


@pytest.mark.parametrize(("way", "drew"), [("tracks", Drew), ("pool", PoolDrew)])
def test_each_battle_has_cards_of_its_own(way, drew):
    game, runs = Game(setup_for(COMPANY, events="off")), []
    for _ in range(2):
        game.until(lambda state: state.phase == "muster").do("table", way)
        game.events.clear()
        while len(game.of(drew)) < 4:
            game.act(game.prompt.options[0].value if game.prompt.options else "")
        runs.append([getattr(event, "attempt", event).card for event in game.of(drew)])
        game.do("end", "won")
    assert runs[0] != runs[1]


def test_recon_counts_as_the_briefing_says():
    def scouted(way, recon):
        game = Game(setup_for(COMPANY)).set(modifiers=StoryModifiers(recon=recon)).do("table", way)
        return game, " ".join(meanings(game.of(facts.Marched)[0], way, []))

    game, said = scouted("pool", -2)
    assert game.state.current_battle.table.pool.pool == 8 and "2 dice fewer" in said
    game, said = scouted("tracks", 6)
    assert game.of(Opened)[0].rolls[0][0] > 6 and "you add 6 to the roll" in said


def test_every_benefit_and_story_modifier_says_what_it_means_on_the_table():
    setup = setup_for(COMPANY)
    for benefit in setup.content.benefits:
        game = Game(setup).change({1}, benefits=(benefit.name,)).do("table")
        (line,) = meanings(game.of(facts.Marched)[0], "own", [])
        assert line.startswith(benefit.name)
        assert line.split(": ", 1)[1][:-1].lower() in benefit_meaning(benefit).lower()
    stories = StoryModifiers(recon=1, combat=-2, death=1, inspired=(1, 1))
    game = Game(setup).set(modifiers=stories).change({11}, injured=True).do("table")
    assert list(meanings(game.of(facts.Marched)[0], "own", ["Ann"])) == [
        "Story: +1 Recon, so you add 1 to the roll for who goes first.",
        "Story: −2 Combat, so the enemy may re-roll 2 whole attacks in the battle.",
        "Inspired (the Rifles): +2 to Quality rolls to hit.",
        "Story (your army): death rate +1, which the app counts afterwards.",
        f"Injured: {game.soldiers[10].name}. −1 to Quality rolls to hit, and to Defense rolls.",
        "Leave in the box: Ann.",
    ]


@pytest.mark.parametrize("points", [250, 750, 2000])
def test_a_layout_is_fair_and_stays_on_the_table(points):
    for seed in range(30):
        mission = missions.mission_for(1, seed, showdown=seed == 0)
        layout = missions.layout_for(mission, points, Stream((seed,)))
        spots = {(piece.x, piece.y) for piece in layout.pieces}
        assert len(spots) == len(layout.pieces) >= 2
        assert spots == {(layout.width - x, layout.depth - y) for x, y in spots}
        assert all(4 <= x <= layout.width - 4 and 4 <= y <= layout.depth - 4 for x, y in spots)


@pytest.mark.parametrize("seed", range(12))
def test_table_and_abstract_battles_mix_and_the_books_balance(seed):
    chance, books = random.Random(seed), Books()
    game = Game(setup_for("vigil-250", ("refined", "original")[seed % 3 == 0]), seed)
    teller, entered = CampaignTeller(game.setup), 0
    while not game.over:
        action = game.runner.suggest(game.last)
        if action == "march" and chance.random() < 0.7:
            action = Do("table", (chance.choice(WAYS), chance.choice(["", write_army(MOB)])))
        elif game.state.phase == "table" and chance.random() < 0.95:
            command = chance.choice([c for c in game.commands.values() if c.name != "end"])
            args = (chance.choice([o.value for o in p.options] or ["Boys"]) for p in command.params)
            running = game.prompt.id != "outcome" and chance.random() < 0.5
            action = random_answer(game.prompt, chance) if running else Do(command.name, (*args,))
        try:
            game.act(action)
        except InputError:
            assert isinstance(action, Do)
        for event in game.events[entered:]:
            books.enter(event)
            teller.tell(event)
        entered = len(game.events)
        books.check(game.setup, game.state)
    aims, text = [laid.mission.aim for laid in game.of(TableSet)], told(game)
    assert aims and all(text.count(f"“{aim}”") == aims.count(aim) for aim in aims)


@pytest.mark.parametrize("name", ["Rifles", "2x Odd [3] | Q4+ (x)", "++ A ++", "7"])
def test_the_living_read_back_as_a_list(name):
    game = Game(setup_for(Army("Mine", (RIFLES, OGRES, replace(CHIEF, joined_to=0)))))
    game.do("rename", "s1", name).do("reserve", 1).remove({2, 3, 4, 5, 11, 12, 13})
    army = read_army(roster_forge(game.setup, game.state)).army
    squad, chief = sorted(army.units, key=lambda unit: -unit.size)
    assert (squad.size, squad.weapons[0].count, army.points) == (
        6,
        6,
        worth(game.setup, game.state),
    )
    assert (army.name, army.units[chief.joined_to], squad.name) == ("Mine", squad, name)


def test_the_command_line_fights_a_battle_against_a_stored_list(cli, tmp_path):
    (tmp_path / "mob.txt").write_text(write_army(MOB))
    cli("army", "add", tmp_path / "mob.txt")
    cli("new", "campaign", "war", "vigil-250", "--set", "matching=off", "--seed", 1)
    assert "no army" in cli.refused("do", "war", "table", "own", tmp_path / "mob.txt")
    briefing = cli("do", "war", "table", "own", "mob").out
    assert "Mission:" in briefing and "Ogres" in briefing
    cli("army", "remove", "Mob")
    who = cli.json("show", "war")["state"]["roster"][0]["id"]
    assert cli.json("do", "war", "down", who)["prompt"]["id"] == "outcome"
    assert "Death die" in cli("answer", "war", "won").out
    cli("auto", "war")
    assert "The table for" in cli("report", "war").out
    assert read_army(cli("roster", "war", "--format", "forge").out).army.models
