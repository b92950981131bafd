"""The numbers in docs/rules/tanks.md."""

from dataclasses import replace
from math import atan2, degrees, sqrt

from lonegeneral.rules.tanks import hexes, shots, victory
from lonegeneral.rules.tanks.battlefield import BLAST_RANGE, LEADER_RANGE
from lonegeneral.rules.tanks.events import Moved
from lonegeneral.rules.tanks.platoons import CREWS, STANDARD, Member
from lonegeneral.rules.tanks.scale import Scale
from lonegeneral.rules.tanks.scenario import Goal
from lonegeneral.rules.tracks import combat
from lonegeneral.rules.tracks.attempt import MOST_DICE, is_turnover
from lonegeneral.rules.tracks.combat import Margin
from lonegeneral.story.tanks.afterwards import SideRecord
from lonegeneral.web.games.tanks.playing import FAIR_SHOT
from tests.manual.section import Checks, only, those
from tests.manual.tracks import D6, D10, JOKERS, PAIRED, times_to
from tests.tanks.games import TankGame, duel, tank

section = Checks()


def change(plain, changed, who="attack", aimed=False):
    """What a change in the position adds to one side of Anvil's shot at Kestrel."""
    before, after = plain.shot("Anvil", "Kestrel"), changed.shot("Anvil", "Kestrel", aimed)
    return shots.total(getattr(after, who)) - shots.total(getattr(before, who))


def exposed():
    return change(duel(), duel().set("Kestrel", exposed=True))


def on_a_hill():
    return change(duel(), duel(E6="h"), "defence")


def cost(game, order):
    game.activate("Anvil", MOST_DICE).answer(order)
    return MOST_DICE - game.state.actions


@section("The tank battle")
def opening(page):
    page.says("{} platoons", len(duel().battlefield.forces))


@section("A turn")
def a_turn(page):
    game = duel().draw_a_match("Anvil")
    choices = [int(option) for option in game.options]
    page.says("choose {}, {} or {} d{}", *choices, D6)
    page.says("number and {} d{} decide", PAIRED, D10)
    page.says("Each d{} that…{} failures", D6, those(is_turnover)[0])
    page.says("on the {} Joker", JOKERS)
    page.says("at it gets {}. {} dice are", exposed(), max(choices))
    bonus = game.battlefield.leader_bonus(game.state, game["Boss"])
    page.says("within {} hexes…get {} on each", LEADER_RANGE, bonus)


@section("Tanks")
def tanks(page):
    page.table(
        "Tank",
        {
            d.name if d.turret else f"{d.name}, with no turret": [
                d.move,
                d.gun,
                *d.armour,
                d.price(),
            ]
            for d in STANDARD
        },
    )
    quality = {crew: number for number, crew in CREWS.items()}
    page.says("a {} crew, of Quality {}", CREWS[Member("Anvil").quality], quality["regular"])
    page.says(
        "Green crews have Quality {}, veterans {} and elite crews {}",
        *(quality[crew] for crew in ("green", "veteran", "elite")),
    )
    field = (hexes.hex_at(column, row) for column in range(25) for row in range(25))
    angles = {"front": [], "side": [], "rear": []}
    for spot in field:
        if (line := hexes.offset("M13", spot)) != (0, 0):
            angle = abs(degrees(atan2(line[0], -line[1] * sqrt(3))))
            angles[hexes.arcs("M13", spot)["N"]].append(angle)
    front, rear = max(angles["front"]), 180 - min(angles["rear"])
    page.says("within {} degrees of its nose, its **rear** within {} degrees", front, rear)
    near = [hexes.arcs("E6", hexes.shifted("E6", step))["N"] for step in hexes.STEPS.values()]
    page.says(
        "the {} neighbouring hexes, {} are front, {} side and {} rear",
        len(near),
        *map(near.count, angles),
    )


@section("Actions")
def actions(page):
    rallied = duel().set("Anvil", rattled=True).activate("Anvil", MOST_DICE)
    crippled = duel(red_at="B10").set("Brick", crippled=True)
    page.table(
        "Action",
        {
            "Move": [cost(duel(), "move E7")],
            "Fire": [cost(duel(), "fire Kestrel")],
            "Aim and fire": [cost(duel(), "aim Kestrel"), change(duel(), duel(), "defence", True)],
            "Smoke": [cost(duel(), "smoke E7")],
            "Rally": [MOST_DICE - rallied.state.actions],
            "Repair": [cost(crippled, "repair Brick")],
        },
    )


@section("Terrain and sight")
def terrain(page):
    def reach(game):
        moves = game.battlefield.moves(game.state, game["Anvil"])
        return max(hexes.distance(game["Anvil"].at, spot) for spot in moves)

    def effects(game):
        """With Anvil in E8 and Kestrel in E6, whether E7 blocks sight, and whether E6 covers."""
        blocks = not game.battlefield.can_fire(game.state, game["Anvil"], game["Kestrel"])
        return "Blocks" if blocks else "", "Has cover" if change(duel(), game) else ""

    def between(signs="..", **state):
        game = duel(E6=signs[0], E7=signs[1])
        game.last = replace(game.last, state=replace(game.state, **state))
        return game

    def moving(sign):
        game = duel(red_at="E9", blue_at="E2", E8=sign)
        moves = game.battlefield.moves(game.state, game["Anvil"])
        return (
            "Impassable" if "E8" not in moves else "" if "E7" in moves else "Entering ends the move"
        )

    road = dict.fromkeys(("E9", "E8", "E7", "E6", "E5", "E4"), "=")
    further = reach(duel("E9", "E1", **road)) - reach(duel("E9", "E1"))
    page.says("goes {} hex further", further)
    wrecks = tuple(
        replace(t, status="wrecked", at={"Brick": "E6", "Lynx": "E7"}[t.name])
        if t.name in ("Brick", "Lynx")
        else t
        for t in duel().state.tanks
    )
    hill = f"Gets {on_a_hill():+} front armour; sees, and is seen, over woods"
    assert effects(between("hw")) == ("", "")
    page.table(
        "Terrain",
        {
            "Woods, ruins": only((moving(sign), *effects(between(sign * 2))) for sign in "wr"),
            "Hill": [moving("h"), effects(between(".h"))[0], hill],
            "Road": [
                "A move that starts on it and stays on it goes one hex further",
                *effects(between("==")),
            ],
            "Water": [moving("~"), *effects(between(".~"))],
            "Smoke": ["", *effects(between(smoke={"E6": 9, "E7": 9}))],
            "Wreck": ["", *effects(between(tanks=wrecks))],
        },
    )


@section("Shots")
def shooting(page):
    def fired(faces):
        """Kestrel, after a shot at Gun 3 against armour 3."""
        return duel().activate("Anvil").answer("fire Kestrel", faces)["Kestrel"]

    def at_range(hexes):
        return shots.total(shots.attack(0, hexes, False, 0))

    dice = duel().activate("Anvil").answer("fire Kestrel").prompt.dice
    page.says("rolls d{} + Gun. The target rolls d{}", *dice)
    page.says("is at least {}", combat.score(1, -9))
    bands = {}
    for distance in those(at_range, range(1, shots.LONGEST_RANGE + 1)):
        bands.setdefault(at_range(distance), []).append(distance)
    page.says(
        "Range {} to {}: {}. " * len(bands) + "Nothing",
        *(n for modifier, band in bands.items() for n in (band[0], band[-1], modifier)),
    )
    page.says("or several: {} | shooter", change(duel(), duel(E6="w")))
    page.says("is exposed: {} | shooter", exposed())
    page.says("is aimed: {} | target", change(duel(), duel(), "defence", aimed=True))
    page.says("hit in front: {} | target", on_a_hill())

    rattling = those(lambda die: shots.result(combat.margin(die, 10, 1, 9), False) == "rattled")
    page.says("a die of {}, {} or {} | **Rattled**", *rattling)
    damage = {die: fired(f"{die},{die - 1}").damage for die in range(2, 7)}
    hurt = {kind: duel().set("Anvil", damage=kind) for kind in (None, "tracks", "gun")}
    move = hurt["tracks"].battlefield.move(hurt["tracks"]["Anvil"])
    gun = change(hurt[None], hurt["gun"])
    page.says(
        "with a {} or {} | **Track damage**: its Move becomes {}",
        *those(lambda die: damage.get(die) == "tracks"),
        move,
    )
    gun_dice = those(lambda die: damage.get(die) == "gun")
    page.says("with a {} | **Gun damage**: Gun {}", *gun_dice, gun)
    margins = {shots.result(margin, False): margin for margin in Margin}
    page.says("Is {} | **Knocked out**", times_to(margins["knocked_out"]))
    page.says("Is {} | It **explodes**…within {} hexes", times_to(margins["exploded"]), BLAST_RANGE)
    effects = [shots.result(margins["damaged"], damaged) for damaged in (False, True)]
    page.says("A {} damage", 1 + effects.index("knocked_out"))


@section("Morale")
def morale(page):
    def testing():
        game = duel()
        game.last = replace(game.last, state=replace(game.state, testing=("Anvil",)))
        return game

    def result(failures):
        anvil = testing().answer(f"{len(dice) - failures}/{failures}")["Anvil"]
        if anvil.lost:
            return "The crew bails out, and the tank is lost"
        assert anvil.rattled
        return "Rattled" if anvil.at == "E8" else "Rattled, and it reverses a hex if it can"

    dice = testing().prompt.dice
    page.says("Roll {} d{}", len(dice), only(dice))
    page.table("Failures", {str(n): [result(n)] for n in range(1, len(dice) + 1)})


@section("Winning")
def winning(page):
    red = [tank(f"Red {column}", f"{column}9") for column in "ABCDEFGH"]

    def holds(left):
        game = TankGame(red, [tank("Chief", "I1")])
        for member in red[left:]:
            game.set(member.name, status="wrecked")
        return not victory.decided(game.battlefield, game.state)

    page.says("fewer than {} of its tanks", those(holds, range(len(red)))[0] / len(red))
    flagged = duel(goals=(Goal("hold", ("E9",), 9), None)).pass_turn()
    page.says("each flag scores {}", flagged.state.points[0])


@section("Afterwards")
def afterwards(page):
    def boldness(dice):
        conduct = SideRecord(duel().battlefield, 0, ())
        conduct.chosen.append(dice)
        return conduct.boldness

    page.says("({} die is {}, {} are {})", 1, boldness(1), MOST_DICE, boldness(MOST_DICE))
    timid = SideRecord(duel().battlefield, 0, [Moved("Anvil", ("E8", "E9"), "N", -1, 0)])
    timid.chosen.append(MOST_DICE)
    page.says("the mean of {} shares", 1 / timid.boldness)


@section("On the screen")
def on_the_screen(page):
    page.says("one chance in {}", 1 / FAIR_SHOT)


@section("With miniatures")
def with_miniatures(page):
    usual = Scale()
    assert usual.unit == "in"
    page.says("a hex: {} inches", usual.length)
    hexes_of = {
        "Each point of Move; a road's bonus; a reverse": 1,
        "Near a flag, or near enough to repair": victory.FLAG_RANGE,
        "Near the leader": LEADER_RANGE,
        "Near an explosion": BLAST_RANGE,
        **{f"{band.capitalize()} range": far for band, far in shots.RANGE_BANDS.items()},
    }
    page.table("On the table", {row: [n, n * usual.length] for row, n in hexes_of.items()})
