"""The numbers in docs/rules/pool.md."""

from dataclasses import replace

from lonegeneral.content.pool import settings
from lonegeneral.engine.cards import parse_card
from lonegeneral.play import pool, pool_lab
from lonegeneral.rules.pool import loop, outcomes
from lonegeneral.rules.pool.events import Drew, SetBack, Ticked
from lonegeneral.rules.pool.field import Field
from lonegeneral.rules.pool.missions import balancing
from lonegeneral.rules.pool.setting import Profile
from lonegeneral.rules.pool.specials import SpecialRule
from scripts.figures.pool import WIN_RATES
from tests.manual.section import Checks, only, percent, those
from tests.pool.games import Game, scenario, skirmish

section = Checks()
SIX = only(those(lambda face: loop.succeeds([face])))


@section("An exchange")
def an_exchange(page):
    deck, game = loop.DECK, Game(pool.setup())
    highest, suits = max(card.value for card in deck), len({card.suit for card in deck})
    page.says("Take {} cards, ace to {} in {} suits", len(deck), highest, suits)
    asked = Game(pool.setup()).answer("", "AH")
    page.says("at least {}", min(int(option.value) for option in asked.prompt.options))
    page.says("pool of {} {}-sided", game.state.pool, *asked.answer("1").prompt.dice)
    page.says("An ace counts {}", loop.added(parse_card("AH")))
    page.says("**Any {}**…extra {} do", SIX, SIX)
    page.says("the {}th card", len(deck))
    page.says("From a pool of {}", game.state.pool)
    rows = {}
    for card, faces in {"7♥": "6, 2, 2, 6", "10♠": "1, 5, 4", "10♣": "", "A♦": "6"}.items():
        drew = only(e for e in game.answer("", card).step.events if isinstance(e, Drew))
        if faces:
            game.answer(str(len(faces.split())), faces)
        acts = "you" if game.state.success else "the enemy"
        rows[card] = [str(drew.unlocked), faces or "nothing", acts, str(game.state.pool)]
    page.table(f"From a pool of {loop.STARTING_POOL}", rows)


@section("The odds")
def the_odds(page):
    counts = (1, 2, 3, 4, 5, 6, 8, 12)
    page.says("| Dice |" + " {} |" * len(counts), *counts)
    page.table("Dice", {"A six": [percent(loop.success_chance(dice)) for dice in counts]})
    each = round(loop.MOST_DICE / len(loop.DECK))
    page.says("{} dice for {} cards: about {} a roll", loop.MOST_DICE, len(loop.DECK), each)
    page.says("acts {} times in {}", round(10 * (1 - loop.success_chance(each))), 10)
    goals = dict(zip((12, 15, 18), WIN_RATES.values(), strict=True))
    for goal, (low, high) in goals.items():
        assert low <= pool_lab.playtest(pool.setup(goal), "share", 5000, 1).win_rate <= high, goal
    page.says("{} successes is easy, {} is a fair fight and {} is hard", *goals)


@section("Figures")
def figures(page):
    fantasy = settings()["fantasy"]
    light, heavy = (wound.counts for wound in fantasy.wound)
    page.says("light wound counts {} and a heavy wound {}…out at {}", light, heavy, fantasy.out_at)
    game = skirmish([Profile("Ann", wounds=9, skills=("tend",))], [Profile("Orc", wounds=9)])
    for _ in range(3):
        game.exchange("Ann strike Orc | Orc strike Ann", False)
    before = game.figure("Ann").wounds
    game.exchange("Ann tend Ann | Orc strike Ann", True)
    page.says("loses {} from its wounds", before - game.figure("Ann").wounds)

    alone = skirmish([Profile("Ann", wounds=9)], [Profile("Orc", wounds=1)])
    alone.exchange("Ann strike Orc", True)
    alarm = [setback.effect for setback in fantasy.setback].index("alarm")
    alone.step = replace(alone.step, state=replace(alone.state, failures=alarm - 1))
    alone.answer("", "AD", "1")
    held = alone.state.pool - 1
    assert SetBack(alarm) in alone.answer("none").step.events
    page.says("costs {} die", held - alone.state.pool)


@section("Stats")
def stats(page):
    def fight(own, amount):
        rule = SpecialRule("Knack", "attacks", "fight", amount=amount)
        game = skirmish([Profile("Ann", fight=own, rules=("Knack",))], ["Orc"], [rule], stats=True)
        state = game.answer("Ann strike Orc").state
        return outcomes.fight_needed(Field(game.setup, state), state.my_deed)

    page.says("Fight below {} or above {}", fight(1, -5), fight(6, 5))


@section("Special rules")
def special_rules(page):
    page.says("a {} gives the barbarian…no {} gives", SIX, SIX)
    page.says("There are {}:", len(settings()))
    for setting in settings().values():
        page.says("{} (", setting.title)


@section("Scenarios")
def scenarios(page):
    game = scenario("toll-bridge")
    while not any(isinstance(event, Ticked) for event in game.events):
        before = game.state.clock
        game.exchange("", False)
    page.says("advances by {}", game.state.clock - before)


@section("Optional rules")
def optional_rules(page):
    def free(friends):
        game = skirmish([f"Hero {n}" for n in range(friends)], ["Orc"], outnumbering=True)
        return game.answer("Hero 0 strike Orc", "AH").state.free

    first, second = (min(n for n in range(1, 9) if free(n) == dice) for dice in (1, free(12)))
    page.says("At {} to one you roll {} free die", first, free(first))
    page.says("at {} to one or better {}", second, free(12))
    game = skirmish(["Ann"], ["Orc"], softening=True).exchange("Ann strike Orc", False)
    page.says("spend {} dice", game.state.pool - game.answer("soften").state.pool)


@section("Generated missions")
def generated_missions(page):
    page.says("won the last {} games", balancing.GAMES)
    for level, band in WIN_RATES.items():
        page.says(f"| {level.capitalize()} | {{}} to {{}} |", *band)
