"""Operations, the commander's assets, wargear and hirelings."""

import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from lonegeneral import Library
from lonegeneral.armies.heroes import is_hero
from lonegeneral.armies.kinds import KINDS
from lonegeneral.armies.model import Army, Rule, Unit, Weapon
from lonegeneral.content.factions import demo_armies
from lonegeneral.content.operations import load_operations
from lonegeneral.engine.errors import InputError
from lonegeneral.play.campaign import CampaignRequest, campaign_setup
from lonegeneral.play.identity import Identity
from lonegeneral.rules.campaign import enemy, market
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.deployment import battle_setup, orders_held, untaught
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.operations.content import MOMENTS
from lonegeneral.rules.campaign.operations.events import Concluded
from lonegeneral.rules.campaign.operations.state import Fork, HeldAsset, Offer
from lonegeneral.rules.campaign.result import BattleResult, OurCasualty
from lonegeneral.rules.campaign.roster import fielded, unit_of, worth
from lonegeneral.rules.campaign.settling import settle
from lonegeneral.rules.campaign.table.events import TableSet
from lonegeneral.rules.campaign.wordings import suited
from lonegeneral.story.campaign import CampaignTeller
from lonegeneral.story.campaign.chronicle import chronicle
from lonegeneral.story.campaign.table_briefing import briefing_blocks
from lonegeneral.story.markdown import markdown_document
from scripts.check_kinds import WRONG
from tests.campaign.helpers import COMPANY, RIFLES, Game, setup_for

OURS = load_operations()
GUIDE = (Path(__file__).parents[2] / "docs/content/operations.md").read_text("utf-8")
MINE = GUIDE.split("```toml")[1].split("```")[0]
HERO = Unit("Captain", 1, 3, 3, 60, (Rule("Hero"), Rule("Tough", 3)), (Weapon("Axe", 1, 0, 3),))


def war(army="vigil-750", battles=5, seed=1, **settings):
    return Game(setup_for(army, "command", battles, **settings), seed)


def offering(game, *offers):
    """The same turn, with these on offer and the first of them taken."""
    offers = tuple(Offer(o, 0) if isinstance(o, str) else o for o in offers)
    forks = (*game.state.war.forks[:-1], Fork(game.state.battle, offers))
    return game.set(war=replace(game.state.war, forks=forks)).act("1")


def ending(game, winner="us", **result):
    """The battle has this result, and the campaign goes on to its next choice of operation."""
    ledger = Ledger(game.setup, game.state)
    field = tuple(fielded(game.setup, game.state))
    settle(ledger, BattleResult(winner, "Them", 100, field, **result))
    game.last, game.events = replace(game.last, state=ledger.state), game.events + ledger.events
    return game.until(lambda state: state.phase == "operation")


def marched(game):
    march = game.act("march").of(facts.Marched)[-1]
    return battle_setup(game.setup, march.battle, march.forces, march.operation)


@pytest.mark.parametrize("rules", ["original", "refined"])
def test_the_old_rules_have_none_of_it(rules):
    game = Game(setup_for(rules=rules)).set(purse=900)
    assert game.prompt.id == "muster" and "equip" not in game.commands
    assert not any(recruit.hireling for recruit in game.setup.recruits)
    assert not any(benefit.order for benefit in game.setup.content.benefits)


def test_there_are_at_least_twelve_kinds_beside_strikes_and_last_battles():
    assert sum(not (kind.final or kind.asset) for kind in OURS.operation) >= 12


def test_a_card_s_numbers_are_those_of_its_rule():
    for aim in OURS.objective:
        shares = {aim.share} if aim.goal in ("keep", "cut") else {aim.fielded} - {100}
        written = re.findall(r"(\d+)%", aim.text.replace("half", "50%"))
        assert {int(n) for n in written} == shares
        assert (f"±{aim.worth} to win" in aim.text) == bool(aim.worth)
    for rule in (*OURS.ground, *OURS.objective):
        absent = {"barrage", "firefight", "assault"} - set(rule.exchanges)
        assert set(re.findall(r"no (\w+)", rule.text.lower())) == absent
    for ground in OURS.ground:
        amounts = [effect.size for effect in (*ground.both, *ground.ours, *ground.theirs)]
        assert [int(n) for n in re.findall(r"[-+]\d", ground.text.replace("−", "-"))] == amounts


@pytest.mark.parametrize("settings", [{}, {"commander": "off", "orders": "off", "events": "off"}])
@pytest.mark.parametrize("battles", [1, 2, 9, None])
def test_every_turn_has_a_choice_and_the_state_keeps_only_the_latest(battles, settings):
    game = war("vigil-250", battles, **settings)
    while not game.over and game.state.battle < 12:
        offers = game.rules.summary(game.state)["offers"]
        kinds = [game.setup.theatre.operation[key] for key in offers]
        assert game.prompt.id == "operation" and len(set(offers)) == 3
        showdown = enemy.is_showdown(game.setup, game.state.battle)
        assert {kind.final for kind in kinds} == {showdown}
        assert len(game.state.war.forks) <= 5
        ending(game.act("1"))
    assert game.state.fought == (battles or 11)


def test_the_ground_and_the_objective_reach_the_battle():
    battle = marched(offering(war(), "vault"))
    assert (battle.ground.exchanges, battle.objective) == (("firefight", "assault"), None)
    battle = marched(offering(war(), "envoy"))
    assert battle.forces[0].squads[battle.objective.quarry(0)].unit.name == "Watch Captain"
    for squad in (squad for force in battle.forces for squad in force.squads):
        assert [(e.source, e.kind, e.when) for e in squad.effects] == [
            ("Ruins", "save", "shooting")
        ]


@pytest.mark.parametrize("reserves", ["any", "injured"])
def test_a_raid_takes_a_part_of_the_army_and_the_player_picks_it(reserves):
    game = offering(war(reserves=reserves), "tower")
    field = fielded(game.setup, game.state)
    assert 400 < worth(game.setup, game.state, field) <= 450
    game.do("reserve", min(field))
    assert min(field) not in marched(game).forces[0].by_id


def test_a_raid_has_room_for_an_army_of_one():
    game = offering(war(Army("Titan", (replace(HERO, cost=900),))), "tower")
    assert marched(game).forces[0].points == 900


def test_there_is_time_for_two_strikes_and_what_is_left_is_in_the_last_battle():
    game, struck = war(events="off"), []
    while game.state.battle < 5:
        offers = game.state.war.forks[-1].offers
        strike = next((n for n, offer in enumerate(offers) if offer.asset), None)
        struck += [] if strike is None else [offers[strike].asset]
        ending(game.act(str(1 + (strike or 0))), "us" if len(struck) == 1 else "enemy")
    assert struck == [asset.name for asset in game.state.war.assets[:2]]
    assert [asset.destroyed for asset in game.state.war.assets] == [True, False, False]
    held = [("battery", "the Guns", False), ("spies", "the Eyes", False), ("forge", "x", True)]
    game.set(war=replace(game.state.war, assets=tuple(HeldAsset(*asset) for asset in held)))
    theirs = marched(offering(game, "undermine")).forces[1]
    assert [(m.name, m.roll, m.amount) for m in theirs.modifiers] == [("The Eyes", "recon", 2)]
    assert {e.source for squad in theirs.squads for e in squad.effects} == {"The Guns"}


def test_what_is_passed_over_swells_the_commander_s_army_and_is_told():
    def last_turn(*passed):
        game = war(battles=2, events="off")
        return offering(ending(offering(game, "haven", *passed)), "fords")

    game, spared = last_turn("convoy", "ridge"), last_turn()
    points = [enemy.points_in(g.setup, g.state, 2) for g in (game, spared)]
    assert points[0] == pytest.approx(1.08 * points[1], abs=1)
    told = " ".join(line for e in game.events for line in CampaignTeller(game.setup).tell(e))
    assert "“Ambush the convoy” and “Bar the pass” at " in told


def test_far_from_the_commander_a_consequence_falls_on_the_next_battle():
    game = offering(war(battles=9, events="off"), "haven", "village")
    ours = marched(offering(ending(game), "vault")).forces[0]
    assert [(m.name, m.amount) for m in ours.modifiers] == [("Free the hostages", -1)]


def test_a_rescue_brings_back_the_missing_and_passing_it_over_loses_them():
    def after(*offers):
        game = ending(offering(war(events="off"), "vault"), "enemy", left_behind=(2, 3))
        assert "rescue" in game.rules.summary(game.state)["offers"]
        state = ending(offering(game, *offers)).state
        return [bool(state.find(2)), len(state.missing)]

    assert [after("rescue"), after("haven", "rescue"), after("haven")] == [[1, 0], [0, 0], [0, 2]]


def test_orders_are_won_and_taught_and_work_only_from_the_field():
    game = war(events="off", promotions="off")
    won, other = untaught(game.setup, game.state)
    ending(offering(game, Offer("captain", 0, order=won)))
    teacher = next(b.name for b in game.setup.content.benefits if b.order == other)
    game.change({2}, benefits=(teacher,))
    everyone = fielded(game.setup, game.state)
    assert {won, other} <= set(orders_held(game.setup, game.state, everyone))
    assert other not in orders_held(game.setup, game.state, everyone - {2})
    assert set(marched(offering(game, "vault")).forces[0].taught) == {won, other}


def test_enemies_are_sized_by_points_unless_matching_is_asked_for(store):
    def size(army, **settings):
        wanted = CampaignRequest(army, "command", settings, enemy_lists=[COMPANY])
        return campaign_setup(store, wanted, 1).enemies[0].even_points

    feeble = Army("Feeble", (replace(RIFLES, quality=6, defense=6),) * 2)
    assert size(feeble) == size(COMPANY) == 250
    assert size(feeble, matching="on") < 200
    assert size(demo_armies()["vigil-250"]) == round(250 / 0.95)
    assert size(demo_armies()["vigil-750"]) == round(750 / 0.8)


def test_wargear_is_bought_handed_on_and_taken_up_from_the_dead():
    game = offering(war(events="off"), "haven").set(purse=1000)
    game.set(war=replace(game.state.war, wargear=tuple(game.setup.price)[:3]))
    first, second, third = game.state.war.wargear
    game.do("equip", first, 2).do("equip", second, 2)
    assert game.state.purse == 1000 - game.setup.price[first] - game.setup.price[second]
    with pytest.raises(InputError, match="carries 2 pieces already"):
        game.do("equip", third, 2)
    with pytest.raises(InputError, match="Say who is to have it"):
        game.do("equip", first)
    purse, muster = game.do("equip", first, 3).state.purse, game.last
    assert purse == 1000 - game.setup.price[first] - game.setup.price[second]
    assert {e.source for e in marched(game).forces[0].by_id[3][0].effects} == {first}
    for winner, kept in (("us", {first, second}), ("enemy", {second})):
        game.last = muster
        ending(game, winner, ours=(OurCasualty(3, "dead"),))
        assert set(market.bearers(game.state)) == kept


def test_only_the_hirelings_in_camp_can_be_had_and_each_only_once():
    game = war().act("1").set(purse=1000)

    def offered():
        indexes = [int(o.value) - 1 for o in game.commands["buy"].params[0].options]
        return [index for index in indexes if game.setup.recruits[index].hireling]

    first, second = offered()
    game.do("buy", first + 1)
    assert offered() == [second]


def test_a_list_of_three_units_does_not_end_in_copies_of_its_hero():
    army = Army(
        "Three", (HERO, replace(RIFLES, cost=400), replace(RIFLES, name="Guards", cost=450))
    )
    game = war(army, 6, orders="off").until()
    units = Counter(unit_of(game.setup, squad) for squad in game.state.squads)
    assert all(copies <= 2 for unit, copies in units.items() if is_hero(unit))
    assert any(game.setup.recruits[squad.recruit].hireling for squad in game.state.squads)
    assert any(event.how == "bought" for event in game.of(facts.Equipped))


def test_on_the_table_an_operation_brings_its_mission_ground_assets_and_wargear():
    game = ending(war(battles=2, events="off").act("1"))
    game.set(war=replace(game.state.war, assets=(HeldAsset("bodyguard", "the Sworn"),)))
    sight = list(game.setup.price)[2]
    offering(game, "fords").change({2}, wargear=(sight,)).do("table")
    laid = game.of(TableSet)[0]
    text = markdown_document("", briefing_blocks(game.of(facts.Marched)[0], laid, []))
    assert "Mission: Meet them at the fords" in text and "less than 60% of their points" in text
    assert "Marsh. The whole table is difficult ground" in text
    assert re.search(r"The Sworn \(the enemy\): .*AP\(.?\+1\) on its weapons, in melee only", text)
    assert re.search(rf"{sight} \(.*the Wardens\): .*to hit, for shooting only", text)
    assert {piece.terrain for piece in laid.layout.pieces} == {"water", "woods"}
    assert game.act("won").until().of(Concluded)[-1].fork.won


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_has_its_own_wargear_and_a_chronicle_with_its_operations(store, kind):
    wanted = CampaignRequest(COMPANY, "command", {"orders": "off"}, 3, identity=Identity(kind))
    game = Game(campaign_setup(store, wanted, 1)).until()
    for entry, name in zip(OURS.wargear, game.setup.price, strict=True):
        assert name in entry.names.get(kind, entry.names["future"])
    text = markdown_document("", chronicle(game.setup, game.state, game.events))
    for event in game.of(Concluded):
        assert game.setup.theatre.operation[event.fork.chosen.operation].name in text
    assert all(asset.name[4:] in text for asset in game.state.war.assets)


@pytest.mark.parametrize("genre", ["future", "fantasy"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_wording_suits_its_kind_and_varies_by_seed(kind, genre):
    told = [suited(getattr(o, moment), kind, genre) for o in OURS.operation for moment in MOMENTS]
    assert min(map(len, told)) > 1
    names = [entry.names for entry in (*OURS.wargear, *OURS.hireling)]
    names += [operation.asset.names for operation in OURS.operation if operation.asset]
    told += [suited(wordings, kind, genre) for wordings in names]
    assert not [text for texts in told for text in texts if WRONG[kind].search(text)]


def write(store, text):
    (store.content / "operations").mkdir(parents=True, exist_ok=True)
    (store.content / "operations/mine.toml").write_text(text, "utf-8")


def test_a_player_s_operation_is_copied_into_the_campaign(store):
    write(store, MINE)
    game = Library(store.home).new_campaign("war", "vigil-250", rules="command", seed=1)
    setup = campaign_setup(store, CampaignRequest(COMPANY, "command"), 1)
    write(store, "")
    assert marched(offering(Game(setup), "ferry")).ground.name == "Thin ice"
    assert (game.prompt.id, game.prompt.options) == ("operation", ("1", "2", "3"))
    game.auto()
    assert game.result in ("won", "lost")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('ground = "ice"', 'ground = "ise"', 'operation "ferry" > terms > ground: there is no'),
        ('sign = "marsh"', "exchanges = []", "ground 1: the ground needs one or more"),
        ('"ice", objective = "rout"', '"ice", objective = "raids"', "no objective"),
        ("enemy = 95", "enemy = 9", "operation 1: enemy must be from 25"),
        ("{commander}", "{asset}", 'no slot "asset"'),
        ("won.any", "won.swarm", "won has no wording for a human army"),
        ("wargear = true", "gold = 1", 'reward.*no key "gold"'),
        ("enemy = 95", "final = true", "a final operation has no"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(store, old, new, message):
    write(store, MINE.replace(old, new))
    with pytest.warns(UserWarning, match=f"mine.toml.*{message}"):
        assert load_operations(store.content) == OURS


def test_a_last_battle_stops_for_no_choice_of_one():
    asked = set()
    for seed in range(12):
        game = war("vigil-250", battles=1, seed=seed).until(lambda s: s.phase == "battle")
        while game.state.phase == "battle":
            asked.add((game.prompt.id, len(game.prompt.options) > 1))
            game.act(game.prompt.default)
    assert asked == {("orders", True)}


def test_the_policies_differ_in_what_they_choose(cli):
    def run(policy):
        arguments = (
            f"playtest campaign vigil-250 --rules command --games 3 --seed 1 --policy {policy}"
        )
        return cli(*arguments.split(), "--json")

    best, random = (json.loads(run(policy).out) for policy in ("best", "random"))
    assert sum(kind["taken"] for kind in best["operations"].values()) == 15
    assert best["operations"] != random["operations"] and best["orders"] != random["orders"]
    assert "no policy called" in run("worst").err
