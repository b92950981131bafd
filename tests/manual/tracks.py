"""The numbers in docs/rules/tracks.md."""

from lonegeneral.engine.cards import SUITS, parse_card
from lonegeneral.engine.prompts import Roll, Rolled
from lonegeneral.rules.tracks import aids, combat
from lonegeneral.rules.tracks.attempt import (
    FIVE_DICE,
    MOST_DICE,
    Attempt,
    CardMeaning,
    count_successes,
    is_turnover,
    read_card,
    read_roll,
)
from lonegeneral.rules.tracks.combat import MORALE_DICE, Margin
from lonegeneral.rules.tracks.events import Opened
from lonegeneral.rules.tracks.field import DECK
from lonegeneral.rules.tracks.forces import AGGRESSIVENESS, QUALITY
from lonegeneral.rules.tracks.objectives import OBJECTIVES, TURNS
from lonegeneral.rules.tracks.odds import chosen_odds, off_track_odds
from lonegeneral.rules.tracks.track import GEAR, LEADERS, MOST_SUITS, filled_boxes
from tests.manual.section import Checks, only, percent, those
from tests.tracks.games import FORCES, TracksGame

section = Checks()
D6, D10 = FIVE_DICE[0], FIVE_DICE[-1]
PAIRED = FIVE_DICE.count(D10)
JOKERS = sum(card.is_joker for card in DECK)


def choices_of_dice():
    return map(int, TracksGame().answer("Anvil 7H").options)


def drawn(card, quality=4):
    """An attempt by a model with an empty track."""
    return read_card(Attempt("Anvil", 0, quality), parse_card(card), (), 5, joker_seen=False)


def times_to(margin):
    """How many times the other's score a score must be, to win by this margin."""
    return those(lambda score: combat.margin(1, score - 1, 1, 9) == margin, range(99))[0] / 10


@section("At the table")
def at_the_table(page):
    page.says("tap {}, {} or {} dice", *choices_of_dice())


@section("Setting up")
def setting_up(page):
    page.says("Each of the {} sides", len(FORCES.side))
    page.says("**Quality** from {} to {}", QUALITY[0], QUALITY[-1])
    page.says("from {} (cautious) to {} (reckless)", AGGRESSIVENESS[0], AGGRESSIVENESS[-1])
    page.says("of {} boxes…up to {} of them", len(SUITS), MOST_SUITS)
    page.says("| Gear | {} |", " | ".join(f"{leader.title()} leader" for leader in LEADERS))
    page.table("Gear", {g.title(): [filled_boxes(g, leader) for leader in LEADERS] for g in GEAR})
    page.says("The deck has {} cards", len(DECK))
    first = TracksGame(first=None).steps[0]
    assert any(isinstance(event, Opened) for event in first.events)
    page.says("each side rolls a d{}", only(sides for sides, _ in first.app_rolls))


@section("An activation")
def an_activation(page):
    page.says("roll {}, {} or {} d{}", *choices_of_dice(), D6)
    page.says("Roll {} d{} and {} d{}.", FIVE_DICE.count(D6), D6, PAIRED, D10)
    page.says("{} d{} always counts", FIVE_DICE.count(D6) - PAIRED, D6)
    page.says("other {} is paired with a d{}, and is discarded if that d{}", PAIRED, D10, D10)
    ten = Roll("roll", "", (D10,), ()).read("0").faces[0]
    page.says("A d{}'s {} is {}", D10, ten % D10, ten)
    page.says("an ace is {}", drawn("AS").aggressiveness)
    page.says("Each d{} that counts", D6)
    fails = those(lambda face: not count_successes([face], QUALITY[0], 9))
    succeeds = those(lambda face: count_successes([face], QUALITY[-1], -9))
    page.says("A {} always fails and a {} always succeeds", *fails, *succeeds)
    page.says("{} or more failures", those(is_turnover)[0])

    example = read_roll(drawn("7S"), Rolled((5, 2, 3, 7, 6)))
    faces = example.faces
    page.says("Quality {} model draws a {}", example.quality, example.aggressiveness)
    page.says("unpaired d{} shows {}. The paired ones show {} and {}", D6, *faces[:3])
    page.says("their d{}s show {} and {}", D10, *faces[3:])
    lost = example.kept.index(False)
    page.says("The {} discards the {}", faces[lost + PAIRED], faces[lost])
    kept = [face for face, counts in zip(faces, example.kept, strict=False) if counts]
    page.says("leaves a {} and a {}: {} action, {} fail", *kept, example.actions, example.failures)
    page.says("and {} turnover.", "a" if example.turnover else "no")


@section("Jokers")
def jokers(page):
    dice = Attempt("Anvil", 0, 4, reading=CardMeaning.FIRST_JOKER).to_roll
    page.says("rolls {} d{} and no d{}s", len(dice), only(dice), D10)
    page.says("**{} Joker:** the turn ends", JOKERS)
    page.says("on the {} Joker…all {} cards", JOKERS, len(DECK))


@section("Odds")
def odds(page):
    def stays(aggressiveness):
        return 1 - off_track_odds(aggressiveness, 4).dice[0] ** (1 / PAIRED)

    less = only(round(stays(number) * D10 - number) for number in AGGRESSIVENESS)
    page.says("A paired d{} stays…(aggressiveness − {}) in {}", D6, -less, D10)
    quality = 4
    page.says("for Quality {}", quality)
    page.says("| {} die | {} dice | {} dice |", *range(1, MOST_DICE + 1))
    rows = {str(number): off_track_odds(number, quality) for number in (1, 2, 5, 8, 10)}
    page.table(
        "Aggressiveness",
        {
            number: [*map(percent, row.dice), round(float(row.actions), 1), half_up(row.turnover)]
            for number, row in rows.items()
        },
    )
    best = max(choices_of_dice(), key=lambda dice: chosen_odds(dice, quality).actions)
    page.says("so {} dice is nearly always the best", best)


def half_up(share):
    return int(share * 200 + 1) // 2 / 100


@section("Leader in range")
def leader_in_range(page):
    page.says("adds {} to its Quality rolls", aids.LEADER_BONUS)


@section("Attacks")
def attacks(page):
    fighter = aids.Fighter("Anvil", 3)
    page.says("rolls a d{}", only(aids.Attack(fighter, fighter, False).prompt(0).dice))
    page.says("is odd | It {}s |", aids.harm(Margin.ODD, False).value)
    page.says("is even | It is {} |", aids.harm(Margin.EVEN, False).value.replace("_", " "))
    killed = only([aids.harm(Margin.ODD, True), aids.harm(Margin.DOUBLED, False)]).value
    page.says("fallen, or {} | It is {} |", times_to(Margin.DOUBLED), killed)
    page.says("| {} | A {} kill", times_to(Margin.TREBLED), aids.harm(Margin.TREBLED, False).value)
    for word, modifier in aids.SHOOTER_MODIFIERS.items():
        page.says(f" {word}…| Shooter {{}}", modifier.value)
    page.says("| Target {}", aids.AIMED.value)
    page.says("a score is at least {}", combat.score(1, -9))


@section("Morale")
def morale(page):
    dice = aids.Morale("Anvil", 4).prompt(0).dice
    page.says("Roll {} d{}", len(dice), only(dice))
    fatal = those(lambda n: aids.Morale("Anvil", 4, failures=n).fatal, range(MORALE_DICE + 1))
    page.says("{} failures remove it", *fatal)


@section("Rolling an objective")
def rolling_an_objective(page):
    page.says("A d{} picks one of {}", D10, len(OBJECTIVES))
    page.says("lasts {} turns", TURNS)


@section("Real cards and real dice")
def real_dice(page):
    page.says("For the {} dice, use {} d{}", len(FIVE_DICE), FIVE_DICE.count(D6), D6)
    page.says("{} d{} that match {} of them", PAIRED, D10, PAIRED)
