"""A fight under orders: what each does, what is asked, and what is told."""

import re
from dataclasses import replace
from statistics import mean

import pytest

from lonegeneral.content.factions import demo_armies
from lonegeneral.engine.dice import Dice
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Over
from lonegeneral.engine.runner import Runner
from lonegeneral.lab.battle.forecast import playtest
from lonegeneral.lab.battle.ordered import ordered_odds
from lonegeneral.play import battle_lab as lab
from lonegeneral.rules.battle.aftermath import left_behind
from lonegeneral.rules.battle.events import Aimed, Fired, Ordered
from lonegeneral.rules.battle.forces import BattleSetup, force_of
from lonegeneral.rules.battle.ground import Ground, Objective
from lonegeneral.rules.battle.options import PRESETS, read_options
from lonegeneral.rules.battle.orders import FOILS, ORDERS, SEIZED, TAUGHT
from lonegeneral.rules.battle.rules import BattleRules, play_battle
from lonegeneral.story.battle import Account, battle_blocks, lines, odds, orders, situation
from lonegeneral.story.markdown import markdown_document
from tests.battle.field import BOOK, Table, battle, force, unit, weapon

COMMAND = PRESETS["command"]
DEMOS = demo_armies()


def guns(name, size=10, reach=30, **stats):
    return unit(size, weapon(reach, count=size), name=name, **stats)


def drawn_up(ours=None, seed=1, **setting):
    """At the first order, with every order in hand, against an enemy who gives none."""
    red = replace(force(*(ours or [guns("Left"), guns("Right")])), taught=TAUGHT)
    blue = replace(force(guns("North"), guns("South"), name="Blue", automatic=True), manner="idle")
    setup = replace(battle(red, blue, COMMAND, breaking=False), **setting)
    return Table(setup, seed).say(7, 7, 10, 10)


def facing(order, theirs=None):
    """At the player's first order, once the enemy has given this one. Nobody falls early."""
    left, right, north, south = (guns(name, 4, rules=[("Tough", 6)]) for name in "LRNS")
    red = replace(force(left, right), taught=TAUGHT)
    blue = replace(force(*(theirs or [north, south]), name="Blue"), taught=TAUGHT)
    table = Table(battle(red, blue, COMMAND, breaking=False)).say(7, 7, 12, 10)
    return table.say(option_for(table, order).value)


def option_for(table, name):
    return next(option for option in table.prompt.options if option.value.startswith(name))


def fired(table, side, exchange="barrage"):
    volleys = (event for event in table.events if isinstance(event, Fired))
    return [v for v in volleys if (v.side, v.exchange) == (side, exchange)]


def holding(table):
    while not table.state.fight:
        table.say("hold")
    return table.state.fight


def demo(ours="vigil-750", theirs="moths-750"):
    forces = force_of(DEMOS[ours]), force_of(DEMOS[theirs], automatic=True)
    return BattleSetup(forces, COMMAND, BOOK)


@pytest.mark.parametrize("seed", range(4))
def test_with_no_order_each_squad_strikes_whom_it_was_shown_to(seed):
    table = drawn_up(seed=seed)
    (shown,) = (event for event in table.step.events if isinstance(event, Aimed))
    table.say("hold")
    assert tuple(tuple(v.target for v in fired(table, n)) for n in (0, 1)) == shown.targets


@pytest.mark.parametrize(
    ("order", "ours", "theirs"),
    [
        ("hold", [(0, 4, 4), (1, 4, 4)], [(0, 4, 4), (1, 4, 4)]),
        ("seize:1", [(1, 4, 4)], [(0, 4, 4), (1, 4, 4)]),
        ("pin:2", [(0, 5, 4), (1, 5, 4)], [(0, 4, 4)]),
        ("mark:1", [(0, 2, 4), (1, 2, 4)], [(0, 4, 4), (1, 4, 4)]),
        ("all-out", [(0, 3, 5), (1, 3, 5)], [(0, 4, 5), (1, 4, 5)]),
    ],
)
def test_who_strikes_and_what_the_dice_need(order, ours, theirs):
    table = drawn_up().say(order)
    found = [[(v.squad, v.hit_on, v.save_on) for v in fired(table, n)] for n in (0, 1)]
    assert found == [ours, theirs]
    assert order == "hold" or not any(order.split(":")[0] in o.value for o in table.prompt.options)


@pytest.mark.parametrize("group", [0, 1])
def test_marking_and_drawing_turn_every_attack(group):
    assert {v.target for v in fired(drawn_up().say(f"mark:{group + 1}"), 0)} == {group}
    assert {v.target for v in fired(drawn_up().say(f"draw:{group + 1}"), 1)} == {group}


def test_a_decoy_that_falls_draws_no_more():
    table = drawn_up([guns("Left"), guns("Decoy", 1, defense=6, cost=1)]).say("draw:2")
    assert [volley.target for volley in fired(table, 1)] == [1, 0]


def test_going_to_ground_guards_one_squad_for_one_exchange():
    table = drawn_up([guns("Only")]).say("ground:1")
    assert {(v.hit_on, v.save_on) for v in fired(table, 1)} == {(5, 2)}
    table = table.say("hold") if table.state.engagement else table
    assert {(v.hit_on, v.save_on) for v in fired(table, 1, "firefight")} == {(4, 4)}


def test_seized_ground_counts_only_while_half_the_squad_stands():
    seen = set()
    for seed in range(12):
        fight = holding(drawn_up([guns("Only", 16)], seed).say("seize:1"))
        held = any(bonus.name == SEIZED for bonus in fight.sides[0].bonuses)
        assert held == (fight.sides[0].standing >= 0.5)
        seen.add(held)
    assert seen == {True, False}


def test_those_brought_in_die_only_on_a_1_and_are_not_left_behind():
    table = drawn_up().say("hold", "bring:1")
    fight, down = table.state.fight, table.state.fight.sides[0].casualties
    rates = {(hurt.exchange, hurt.dies_on) for hurt in down}
    assert rates == {("barrage", 1), ("firefight", 3)}
    early = {hurt.soldier for hurt in down if hurt.exchange == "barrage" and hurt.fate == "injured"}
    assert early
    assert not early & set(left_behind(table.runner.rules.compiled, fight, 0))


def test_an_army_withdraws_only_once_it_has_fought_and_then_leaves_nobody():
    table = drawn_up(seed=2)
    with pytest.raises(InputError, match="not a possible answer"):
        table.say("withdraw")
    state = table.say("hold", "withdraw", 2, 12).state
    assert (state.winner, state.fight.exchanges) == (1, ("barrage",))
    assert state.fight.sides[0].count("injured")
    assert state.outcome.sides[0].left_behind == ()


def test_an_army_that_is_hardly_hurt_cannot_withdraw_for_its_pay():
    offered = {}
    for seed in range(12):
        table = drawn_up(seed=seed).say("hold")
        if table.state.engagement:
            share = table.runner.rules.commanders.armies(table.state)[0].share
            offered[round(share, 2)] = any(o.value == "withdraw" for o in table.prompt.options)
    assert offered == {share: share <= 0.8 for share in offered}
    assert set(offered.values()) == {True, False}


def dice_needed(table):
    return [[(v.squad, v.target, v.hit_on, v.save_on) for v in fired(table, n)] for n in (0, 1)]


@pytest.mark.parametrize("ours", TAUGHT)
@pytest.mark.parametrize("theirs", TAUGHT)
def test_a_foiled_order_is_spent_and_does_nothing_and_no_other_is_foiled(ours, theirs):
    table = facing(theirs)
    option = option_for(table, ours)
    foils = FOILS[ours] == theirs
    assert ("foils theirs" in option.detail) == foils
    table.say(option.value)
    seized = any(bonus.name == SEIZED for bonus in holding(table).sides[1].bonuses)
    next_order = [e for e in table.events if isinstance(e, Ordered) and e.side == 1][1]
    assert theirs not in next_order.hand
    assert seized == (not foils) or theirs != "seize"
    if foils:
        assert dice_needed(table) == dice_needed(facing("hold").say(option.value))
    told = orders.order_lines(Account(table.runner.rules.setup, table.events), "barrage")
    spoiled = {f"{text.format(enemy='Blue')}." for text in orders.FOILED.values()}
    assert [line in spoiled for line in told] == [foils, False]


def test_the_enemy_cannot_foil_the_player():
    assert FOILS["pin"] == "all-out"
    table = facing("pin").say("all-out")
    assert [{needs[2:] for needs in side} for side in dice_needed(table)] == [{(3, 5)}, {(5, 5)}]


def test_the_order_that_foils_theirs_is_named_and_has_a_button():
    for name in TAUGHT:
        table = facing(FOILS[name])
        now = situation.Situation(Account(table.runner.rules.setup, ()), table.state)
        assert now.opening() == f"“{ORDERS[name].label}” would foil it."
        assert [one.order.name for one in now.buttons() if one.foils_theirs][:1] == [name]


def test_scouts_cannot_be_pinned():
    table = facing("hold", [guns("North", rules=["Scout"]), guns("South")])
    assert [o.value for o in table.prompt.options if o.value.startswith("pin")] == ["pin:2"]


def test_a_settled_battle_asks_only_for_its_first_order_and_whether_to_withdraw():
    asked, unasked = set(), 0
    for seed in range(40):
        runner = Runner(BattleRules(demo()), seed)
        step, commanders = runner.start(), runner.rules.commanders
        while now := step.state.engagement:
            prompt = runner.rules.prompt(step.state)
            if settled := commanders.settled(step.state):
                assert f"as good as {settled}" in prompt.question
                assert not any("%" in option.detail for option in prompt.options)
                asked.add(prompt.default if now.fought else "first")
            step = runner.act(step, prompt.default)
            unasked += sum(isinstance(e, Ordered) and e.unasked for e in step.events)
    assert asked == {"first", "withdraw"}
    assert unasked


def test_the_forecast_before_the_fight_counts_the_orders():
    red = replace(force(guns("Left"), guns("Right"), guns("Rear")), taught=TAUGHT)
    blue = force(guns("North"), guns("South"), guns("West"), name="Blue", automatic=True)
    rules = BattleRules(battle(red, replace(blue, manner="idle"), COMMAND))
    played = mean(play_battle(rules, Dice(seed))[0].winner == 0 for seed in range(150))
    assert played > playtest(rules.setup, games=2000).wins[0] + 0.15
    chance = ordered_odds(rules.setup).chance
    assert chance == pytest.approx(played, abs=0.1)
    assert f"about {chance:.0%}" in odds.outlook(rules.setup, rules.opening())


def test_the_verdict_and_the_chronicle_tell_whether_the_battle_turned_on_an_objective():
    setup = replace(demo(), objective=Objective("hold", "Escort", share=0.6, worth=2))
    turned = set()
    for seed in range(30):
        state, events = play_battle(setup, Dice(seed))
        if state.fight.reason != "withdrew":
            told, (ours, theirs) = orders.remembered(Account(setup, events))[-1], state.fight.sides
            kept = ours.standing >= 0.6 - 1e-9
            assert f"{'managed' if kept else 'failed'} to end with 60% standing" in told
            account = Account(setup, events)
            assert (told == lines.result_line(account)) == ("and that" in told)
            assert (told in orders.afterthoughts(account)) == ("and that" not in told)
            if "and that" in told:
                assert (state.winner == 0) == kept
                assert abs(ours.score - theirs.score) < 4
            turned.add("and that" in told)
    assert turned == {True, False}


def test_wounds_stay_on_one_model_from_exchange_to_exchange():
    giants = [guns("Giants", 4, rules=[("Tough", 9)])]
    for seed in range(6):
        hurt = holding(drawn_up(giants, seed)).sides[0].casualties
        assert sum(not casualty.down for casualty in hurt) <= 1


def test_the_hand_follows_the_army_and_grows_with_teaching_and_veterans():
    def hand(army, **fields):
        setup = battle(replace(force_of(DEMOS[army]), **fields), unit(), COMMAND)
        return set(BattleRules(setup).commanders.hands[0])

    assert len({frozenset(hand(army)) for army in DEMOS}) >= 4
    usual = hand("vigil-750")
    assert hand("vigil-750", automatic=True) == usual - {"bring", "withdraw"}
    assert hand("vigil-750", taught=("seize",)) == usual | {"seize"} != usual
    assert len(hand("vigil-750", veterans=True) - usual) == 1


def test_every_tap_is_a_choice_and_there_are_at_most_four():
    for seed in range(25):
        runner = Runner(BattleRules(demo()), seed)
        step = runner.start()
        while not isinstance(prompt := runner.rules.prompt(step.state), Over):
            assert prompt.id in ("orders", "aftermath")
            assert len(prompt.options) > 1
            step = runner.act(step, runner.suggest(step))
        assert 1 <= step.number <= 4
        assert step.state == play_battle(runner.rules, Dice(seed))[0]


def test_the_figures_are_borne_out_and_the_best_orders_beat_random_ones():
    pairs = ("slagworks-750", "vigil-750"), ("vigil-750", "moths-750"), ("moths-250", "vigil-250")
    games = list(enumerate([BattleRules(demo(*pair)) for pair in pairs] * 80))
    said = {True: [], False: []}
    for seed, rules in games:
        state, events = play_battle(rules, Dice(seed))
        first = next(e for e in events if isinstance(e, Ordered) and e.side == 0)
        said[first.chance > 0.5].append((first.chance, state.winner == 0))
    for band in said.values():
        assert mean(c for c, _ in band) == pytest.approx(mean(won for _, won in band), abs=0.1)
    careless = mean(
        play_battle(rules, Dice(seed), "random")[0].winner == 0 for seed, rules in games
    )
    assert mean(won for band in said.values() for _, won in band) > careless + 0.1


SETTINGS = {
    "tunnels": {"ground": Ground("Tunnels", ("firefight", "assault"))},
    "raid": {"ground": Ground("Raid", ("barrage",))},
    "last stand": {"objective": Objective("hold", share=0.4)},
    "hunt": {"objective": Objective("strike", squad=1)},
    "escort": {"objective": Objective("strike", side=1, squad=0, worth=3)},
}


@pytest.mark.parametrize("name", SETTINGS)
def test_both_engines_honour_the_ground_and_the_objective(name):
    armies = ("bellhold-750", "briar-750") if name == "tunnels" else ()
    plain = replace(demo(*armies), options=PRESETS["refined"])
    setup = replace(plain, **SETTINGS[name])
    usual, batch = (playtest(one, games=4000) for one in (plain, setup))
    step = playtest(setup, games=400, engine="step")
    assert step.wins[0] == pytest.approx(batch.wins[0], abs=0.07)
    assert step.standing == pytest.approx(batch.standing, abs=0.035)
    figures = zip((*usual.wins, *usual.standing), (*batch.wins, *batch.standing), strict=True)
    assert max(abs(a - b) for a, b in figures) > 0.035


@pytest.mark.parametrize("name", SETTINGS)
def test_the_report_tells_the_setting_and_every_order(name):
    setup = replace(demo("moths-750", "slagworks-750"), **SETTINGS[name])
    for seed in range(6):
        state, events = play_battle(setup, Dice(seed), ("best", "random")[seed % 2])
        account = Account(setup, events)
        text = markdown_document("", battle_blocks(setup, events))
        assert set(state.fight.exchanges) <= set(setup.ground.exchanges)
        assert orders.ground_lines(account)[0] in text
        assert not re.search(r"[{}]|\bNone\b", text)
        for ordered in account.of(Ordered):
            if ordered.order.name != "hold" and ordered.exchange in state.fight.exchanges:
                assert orders.came_of(account, ordered)[1:] in text


def test_the_story_names_the_order_that_swung_it_or_the_chance_that_was_missed():
    def swing(seed, answer):
        table = drawn_up(seed=seed)
        events = list(table.step.events)
        while not table.state.fight:
            events += table.say(answer or table.prompt.default).step.events
        return orders.swing_line(Account(table.runner.rules.setup, events))

    assert any(swing(seed, None).startswith("The order that swung it: “") for seed in range(4))
    assert all(swing(seed, "hold").startswith("The chance missed: “") for seed in range(4))


def test_orders_bring_exchanges_with_them():
    assert read_options("original", {"orders": "on"}).combat == "exchanges"
    with pytest.raises(InputError, match="combat=exchanges"):
        read_options("original", {"orders": "on", "combat": "single"})


def test_the_command_line_plays_either_policy(cli):
    playtest = "playtest", "battle", "vigil-250", "moths-250", "--seed", "1", "--games", "30"
    best = cli.json(*playtest, "--rules", "command")
    careless = cli.json(*playtest, "--rules", "command", "--policy", "random")
    assert (best["policy"], careless["policy"]) == ("best", "random")
    assert best["orders"] != careless["orders"]
    assert careless["orders"]["withdraw"] == 0
    assert "policy" not in cli.json(*playtest)


def test_a_battle_in_the_browser_is_under_orders_unless_told_otherwise(phone, store):
    page, asked = phone.page, 0
    phone.open("/new/battle?seed=5")
    phone.tap("To battle")
    while not page.get_by_role("button", name="Fight again").count():
        phone.assert_fits()
        if page.locator(".order-head").count():
            asked += 1
            assert page.locator(".arrows .theirs").count() == page.locator("li.theirs").count()
            assert re.search(r"win \d+%", phone.text(".dock .order-list"))
            phone.assert_accessible()
        if asked == 1 and page.locator(".order-head").count():
            phone.tap("All orders")
            phone.tap(page.locator("#battle-orders [value=hold]"))
        else:
            phone.tap(page.locator(".dock button[name=answer]").first)
    assert asked >= 2
    phone.tap("Why?")
    page.locator("#battle-why", has_text="Firefight. No order").wait_for()


def test_the_lab_page_compares_policies(store):
    setup = lab.matchup(store, DEMOS["vigil-250"], DEMOS["moths-250"], COMMAND)
    text = markdown_document("", lab.policy_job(setup, [], 20, 1, lambda _: None))
    assert re.search(r"wins \d+% with the best orders, and \d+% with random", text)
    assert re.search(r"Withdraw +\| +\S+% +\| +0%", text)


@pytest.mark.parametrize("name", TAUGHT)
def test_the_enemys_order_is_explained_with_the_numbers_of_its_rule(name):
    def numbers(text):
        return re.findall(r"\d", text)

    assert numbers(situation._AGAINST_YOU[name]) == numbers(ORDERS[name].rule)


def test_a_campaigns_chronicle_remembers_orders(cli):
    cli(
        "new", "campaign", "war", "vigil-250", "--set", "orders=on", "--battles", "3", "--seed", "2"
    )
    cli("auto", "war")
    assert re.search("pinned|went to ground|seize the ground|withdrew", cli("report", "war").out)


@pytest.mark.parametrize(("squads", "offered"), [(40, 24), (200, 5)])
def test_only_vast_armies_are_offered_fewer_uses(squads, offered):
    army = [guns(f"Squad {n}", 1) for n in range(squads)]
    blue = replace(force(*army, name="Blue", automatic=True), manner="idle")
    setup = battle(replace(force(*army), taught=TAUGHT), blue, COMMAND)
    table = Table(setup).say(7, 7, 10, 10)
    assert sum(option.value.startswith("mark:") for option in table.prompt.options) == offered
    told = situation.Situation(Account(setup, ()), table.state).intentions
    assert [one.side for one in told] == [1] * min(squads, 50) + [0] * min(squads, 50)


def test_an_objective_that_the_enemy_has_is_put_as_the_players_task():
    table = drawn_up(objective=Objective("hold", "Rout them", side=1, share=0.6, worth=2))
    account = Account(table.runner.rules.setup, ())
    assert orders.ground_lines(account)[0].startswith("Rout them: Red must cut Blue below 60%.")
    assert situation.Situation(account, table.state).score().endswith("+2 objective).")


def test_no_order_is_kept_for_later_only_while_there_is_a_later():
    def said(*exchanges):
        options = drawn_up(ground=Ground("", exchanges)).prompt.options
        return next(option.detail for option in options if option.value == "hold")

    assert "later" in said("firefight", "assault")
    assert "later" not in said("firefight")


def test_an_armys_article_is_small_inside_a_sentence():
    pairs = zip(demo().forces, ("The Band", "The Horde"), strict=True)
    setup = replace(demo(), forces=tuple(replace(f, name=name) for f, name in pairs))
    for seed in range(25):
        account = Account(setup, play_battle(setup, Dice(seed))[1])
        told = [markdown_document("", battle_blocks(setup, account.events))]
        told += [orders.ordered_line(account, ordered) for ordered in account.of(Ordered)]
        assert not re.findall(r".{,30}[a-z%,] The (?:Band|Horde)", "\n".join(told))


def test_a_marked_model_that_stands_alone_is_not_counted_as_it_falls():
    told = set()
    for seed in range(8):
        red = replace(force(guns("Left", 30)), taught=TAUGHT)
        blue = force(guns("Scout", 1), guns("Line", 30), name="Blue", automatic=True)
        setup = battle(red, replace(blue, manner="idle"), COMMAND, breaking=False)
        table = Table(setup, seed).say(7, 7, 10, 10)
        values = {option.label: option.value for option in table.prompt.options}
        table.say(values["Mark the target: Scout"])
        account = Account(setup, table.events)
        told |= {orders.came_of(account, o) for o in account.of(Ordered) if o.order.name == "mark"}
    assert "Red marked the Scout, who went down" in told
