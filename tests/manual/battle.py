"""The numbers in docs/rules/battle.md."""

from dataclasses import replace
from typing import get_args

from lonegeneral.content.factions import demo_armies
from lonegeneral.engine.dice import Dice
from lonegeneral.lab.battle import ordered
from lonegeneral.rules.battle import combat, hand, orders, tables, verdict
from lonegeneral.rules.battle.compiled import compile_battle
from lonegeneral.rules.battle.engagement import MOST_SQUADS
from lonegeneral.rules.battle.events import Clashed
from lonegeneral.rules.battle.exchanges import EXCHANGES
from lonegeneral.rules.battle.forces import MOST_HEROES, SIDES
from lonegeneral.rules.battle.ground import LURE
from lonegeneral.rules.battle.options import HOUSE_RULES, PRESETS
from lonegeneral.rules.battle.rules import play_battle
from lonegeneral.rules.battle.state import SideState
from tests.battle.field import (
    EVEN,
    ORIGINAL,
    REFINED,
    Loaded,
    Table,
    battle,
    fight,
    force,
    rules_of,
    unit,
    volleys,
    weapon,
    with_soldiers,
)
from tests.manual.section import Checks, only, those

section = Checks()
ROWS = [
    those(lambda total, row=row: tables.row(total) == row, range(2, 13))
    for row in (tables.HIGH, tables.MIDDLE, tables.LOW)
]
HIGH, MIDDLE, LOW = ROWS[0][0], ROWS[1][0], ROWS[2][-1]
CHOICE = ROWS[1][0], ROWS[1][-1]
PERCENTS = [n / 100 for n in range(101)]


def side(red, options=REFINED):
    return compile_battle(battle(red, unit(), options)).sides[0]


def fit_and_injured(options):
    red = force(unit(1, weapon(12)))
    return side(red, options), side(with_soldiers(red, injured=True), options)


def injury(options):
    """What an injury adds to a soldier's rolls."""
    fit, hurt = (army.models[0] for army in fit_and_injured(options))
    return only([fit.attack_on - hurt.attack_on, fit.defense_on - hurt.defense_on])


def pay():
    def rp(paid):
        return play_battle(battle(unit(), unit(), pay=paid), Dice(1))[0].outcome.sides[0].rp

    return rp(True) - rp(False)


def sides_rolled(options):
    """The sides of every die in a battle."""
    dice, squad = Dice(1), unit(20, weapon(30, count=20))
    play_battle(battle(squad, squad, options), dice)
    return only(sides for sides, _ in dice.faces)


def naturals():
    """The face that always succeeds, and the one that always fails."""
    need = compile_battle(battle(unit(), unit())).need
    return *those(lambda face: face >= need(99)), *those(lambda face: face < need(-99))


def breaking_share():
    return those(verdict.broken, PERCENTS)[-1]


@section("Grimdark Warfare: a battle")
def opening(page):
    page.says("{} armies, no table, {} phases", len(SIDES), len(get_args(tables.Phase)))
    sizes = sorted({army.points for army in demo_armies().values()}, reverse=True)
    page.says("size is {} points and a skirmish is {}", *sizes)
    page.says("{} sets of rules", len(PRESETS))


@section("The three phases")
def three_phases(page):
    page.says("The {} phases", len(get_args(tables.Phase)))
    dice = Table(battle(unit(), unit())).say("go").prompt.dice
    page.says("roll {}d{}", len(dice), only(dice))
    page.says("| {} or more | {} to {}: choose | {} or less |", HIGH, *CHOICE, LOW)
    recon, rates = tables.recon_modifiers, tables.combat_effect
    assert recon(MIDDLE, "none") == rates(MIDDLE, False) == (0, 0)
    page.says(
        "| Recon | {} to attack and defence rolls | Nothing; or {} attack and {} defence; or {} "
        "attack and {} defence | {} to both |",
        only(recon(HIGH, None)),
        *recon(MIDDLE, "attack"),
        *recon(MIDDLE, "defense"),
        only(recon(LOW, None)),
    )
    assert rates(HIGH, None)[0] == rates(LOW, None)[1] == 0
    page.says(
        "| Combat | The enemy's death rate {} | Nothing; or both death rates {} | Your own death "
        "rate {} |",
        rates(HIGH, None)[1],
        only(rates(MIDDLE, True)),
        rates(LOW, None)[0],
    )

    def aftermath(total, won, reward=None):
        rp, heals, leaves = tables.aftermath_effect(total, won, reward)
        words = {f"{rp} RP": rp, "all the injured heal": heals, "leave the injured behind": leaves}
        joint = ", and " if heals else " and "
        return joint.join(text for text, holds in words.items() if holds)

    for won, who, other in ((True, "winner", "heal"), (False, "loser", "neither")):
        choice = f"{aftermath(MIDDLE, won, 'rp')}; or {aftermath(MIDDLE, won, other) or 'neither'}"
        low = aftermath(LOW, won).capitalize() or "Nothing"
        page.says("| Aftermath, {} | {} | {} | {} |", who, aftermath(HIGH, won), choice, low)
    page.says("adds {} to its Combat roll", tables.recon_bonus(HIGH, LOW))
    results = [(total, gamble) for total in (HIGH, MIDDLE, LOW) for gamble in (False, True)]
    ends = sorted({tables.death_rate(*ours, *theirs) for ours in results for theirs in results})
    page.says("starts at {}…ends at {}, {} or {}.", tables.BASE_DEATH_RATE, *ends)


@section("The enemy's doctrine")
def doctrine(page):
    page.says("its {} to {} choices", *CHOICE)

    def row(doctrine):
        attack, defence = tables.recon_modifiers(MIDDLE, doctrine.stance)
        rate = only(tables.combat_effect(MIDDLE, doctrine.gamble))
        return [
            f"{attack:+} attack, {defence:+} defence".replace("-", "−") if attack else "Nothing",
            f"Both death rates {rate:+}" if rate else "Nothing",
            {"rp": "The RP", "heal": "Heals"}[doctrine.if_won],
            {"rp": "The RP, leaving the injured", "neither": "Neither"}[doctrine.if_lost],
        ]

    page.table("Doctrine", {name.title(): row(one) for name, one in tables.DOCTRINES.items()})


@section("The original fight")
def original_fight(page):
    page.says("rolls a d{} to attack", sides_rolled(ORIGINAL))
    page.says("injured has {} to both", injury(ORIGINAL))

    soldier, pressing = unit(quality=4, defense=5), SideState(MIDDLE, "attack", MIDDLE, False)
    _, events = fight(battle(soldier, unit(), ORIGINAL), Loaded(4, 6, rest=1), pressing, EVEN)
    clash = next(event for event in events if isinstance(event, Clashed))
    attack, to_hit, defence, to_save = map(int, list(vars(clash).values())[1:])
    plus, minus = tables.recon_modifiers(MIDDLE, "attack")
    page.says("Quality {} and Defense {}", soldier.quality, soldier.defense)
    page.says(
        "chose {} attack and {} defence. The dice are {} and {}", plus, minus, attack, defence
    )
    hit, save = "a hit" if attack >= to_hit else "a miss", "" if defence >= to_save else "a failure"
    page.says("comes to {}, which is above {}: {}.", attack + plus, soldier.quality, hit)
    page.says("to {}, which is not above {}: {}.", defence + minus, soldier.defense, save)


@section("The refined fight")
def refined_fight(page):
    page.says("A natural {} always succeeds, and a natural {} always fails", *naturals())


@section("Three exchanges")
def exchanges(page):
    def too_short_for(exchange):
        def fires(reach):
            waves = side(unit(1, weapon(reach))).waves
            return any(waves[wave] for wave in EXCHANGES[exchange])

        return those(fires, range(1, 49))[0] - 1

    page.says("## {} exchanges", len(EXCHANGES))
    reaches = ([too_short_for("barrage")], [too_short_for("firefight")], [])
    page.table("Exchange", dict(zip(map(str.title, EXCHANGES), reaches, strict=True)))
    page.says("with {} or less of its points", breaking_share())


@section("One attack")
def one_attack(page):
    page.says("or {} if it has no Tough", side(unit()).models[0].tough)
    gunner = force(unit(1, weapon(12)))
    fit, hurt = (
        int(volleys(battle(red, unit()))[0].attack_needs)
        for red in (gunner, with_soldiers(gunner, injured=True))
    )
    page.says("such as {} for an injury", fit - hurt)
    page.says("At most {} heroes", MOST_HEROES)


@section("The winner")
def the_winner(page):
    lead = those(lambda share: verdict.lead_bonus(share, 0), PERCENTS)[0]
    page.says("{} for each full {} percentage", verdict.lead_bonus(lead, 0), 100 * lead)
    more = those(lambda share: verdict.size_bonus(1 + share, 1), PERCENTS)[0]
    page.says("{} for each full {} more points", verdict.size_bonus(1 + more, 1), more)
    page.says("{} if it has more Fear", verdict.fear_bonus(5, 0))


@section("Fates")
def fates(page):
    page.says("Roll a d{}", sides_rolled(REFINED))
    fit, hurt = (army.models[0] for army in fit_and_injured(REFINED))
    page.says("Add {} to the death rate", hurt.death - fit.death)
    page.says("within {} to {}", verdict.dies_on(2, -9), verdict.dies_on(2, 9))
    shaken = those(lambda die: combat.fate((die,), 1, fit.shaken_on) == "shaken")
    page.says("Otherwise, {} or {} | Shaken", *shaken)
    wounds = those(lambda wounds: verdict.injured_standing(wounds, 100), range(100))[0]
    page.says("lost {} its wounds", wounds / 100)
    page.says("pays {} RP", pay())

    points, totals, shares = (750, 600), (6, 9), (0.71, 0.48)
    lead, size = (bonus.amount for bonus in combat.bonuses(shares, points, (0, 0)))
    page.says("fields {} points and Blue {}…totals are {} and {}", *points, *totals)
    page.says("with {} standing and Blue with {}", *shares)
    page.says("adds {} for its lead of {} and {} for", lead, 100 * (shares[0] - shares[1]), size)
    page.says("level at {}", only([totals[0] + lead + size, totals[1]]))


@section("Traits")
def traits(page):
    def is_shared(count):
        squad = replace(unit(20), rules=rules_of(["Regeneration"], count))
        return side(squad).squads[0].profile.shared

    page.says("at least {} have it", those(is_shared, range(1, 21))[0] / 20)

    def volley(trait, face):
        red = unit(1, weapon(12), rules=[trait])
        return volleys(battle(red, unit(rules=[("Tough", 9)])), Loaded(rest=face))[0]

    page.says("earned by a {}", *those(lambda face: volley("Bloodborn", face).bonus_attacks))
    surging = those(lambda face: volley("Surge", face).hits > 1)
    page.says("added by a {}", *surging)
    better = int(volley("Surge", 1).attack_needs) - int(volley("Sergeant", 1).attack_needs)
    page.says("Sergeant has {} to hit…on a {}", better, *surging)
    page.says("{} hit in {} attacks", only([better, len(surging)]), sides_rolled(REFINED))

    def rides(tough):
        squads = [unit(rules=[("Transport", 9)]), unit(1, weapon(0), rules=[("Tough", tough)])]
        return any(effect.kind == "fast" for effect in side(squads).squads[1].profile.shared)

    page.says("Tough {} or less", those(rides, range(1, 10))[-1])


@section("House rules")
def house_rules(page):
    page.says("the {} sets of rules", len(PRESETS))
    dice = Dice(1)
    _, events = fight(battle(unit(), unit(), ORIGINAL), dice.at("fight"))
    clash = next(event for event in events if isinstance(event, Clashed))
    numbers = {
        "success": naturals(),
        "combat": [len(clash.attack_dice + clash.defense_dice), len(EXCHANGES)],
        "breaking": [breaking_share()],
        "pay": [pay()],
        "rp_value": [ORIGINAL.rp_points(1000), *[REFINED.rp_points(1000) / 1000] * 2],
    }
    page.table("Key", {f"`{key}`": numbers.get(key, []) for key in HOUSE_RULES})
    for key, rule in HOUSE_RULES.items():
        later = PRESETS[rule.later]
        page.says("| `{}` | `{}`…| `{}`", key, ORIGINAL.value(key), later.value(key))
    campaign_only = [key for key, rule in HOUSE_RULES.items() if rule.campaign_only]
    assert campaign_only == list(HOUSE_RULES)[-len(campaign_only) :]
    page.says("The last {} matter", len(campaign_only))


@section("Orders")
def under_orders(page):
    step = PRESETS["command"].lead_step
    page.says("{} for each full {} percentage", verdict.lead_bonus(step / 100, 0, step), step)
    page.says("adds {} to its total", orders.INITIATIVE_BONUS)
    page.says("have a {}% chance with no order", round(100 * (1 - orders.SETTLED)))
    page.says("gives you more than {}%", round(100 * orders.SETTLED))


@section("What each order does")
def each_order(page):
    kinds = {name: kind for name, kind in orders.ORDERS.items() if name != "hold"}
    page.table("Order", {kind.label: [kind.rule] for kind in kinds.values()})
    page.says("{} to win if it ends the fight with {}", orders.SEIZE_BONUS, orders.SEIZE_SHARE)
    page.says("whole army has {} to hit", kinds["pin"].aim)
    page.says("enemy squad, with {} to hit", kinds["mark"].hit)
    page.says("has {} to saves, and is {} to be hit", kinds["ground"].save, kinds["ground"].hit)
    page.says("has {} to hit, and both armies have {}", kinds["all-out"].hit, kinds["all-out"].save)
    page.says("die only on a {}", orders.BROUGHT_IN_RATE)
    page.says("needs {} the points", orders.SEIZE_SHARE)
    page.says("{} times as likely", LURE)
    page.says("at most {} squads", MOST_SQUADS)
    page.says("only with {}% or less", round(100 * orders.WITHDRAW_SHARE))


@section("Foiling an order")
def foiling(page):
    label = {name: kind.label for name, kind in orders.ORDERS.items()}
    page.table("Order", {label[name]: [label[foiled]] for name, foiled in orders.FOILS.items()})


@section("The figures on an order")
def figures(page):
    page.says("up to {} battles", ordered.MOST_GAMES)
    page.says("rounded to {} points", ordered.ROUNDED_TO)


@section("Your hand")
def your_hand(page):
    page.says("holds the {} of these", hand.HAND)
    page.says("Defense {}+ or better", hand.ARMOURED)
    page.says("adds a {} of the army", hand.HERO_SHARE)
    page.says("Have {} models", hand.LARGE_SQUAD)


@section("Ground and objective")
def objectives(page):
    page.says("{} times as likely", LURE)
