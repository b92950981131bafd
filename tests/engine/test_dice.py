from collections import Counter

from lonegeneral.engine.cards import deck
from lonegeneral.engine.dealer import Dealer
from lonegeneral.engine.dice import Dice
from lonegeneral.engine.prompts import Draw
from lonegeneral.lab.fairness import fairness


def test_a_seed_and_a_place_give_the_same_dice_on_every_python():
    assert Dice(1).at("exchange", 12).dice(8) == (1, 6, 5, 5, 5, 6, 5, 6)


def test_five_dice_show_the_same_first_three():
    assert Dice(7).at("x", 1).dice(5)[:3] == Dice(7).at("x", 1).dice(3)


def test_another_place_or_seed_gives_other_dice():
    rolls = {Dice(seed).at("x", place).dice(20) for seed in (1, 2, -1) for place in (1, 2)}
    assert len(rolls) == 6


def test_first_dice_of_successive_places_are_fair():
    dice = Dice(3)
    for place in range(12_000):
        dice.at("x", place).die()
    assert not fairness([dice.faces[6, face] for face in range(1, 7)]).unusual_faces


def test_every_card_is_as_likely_as_any_other():
    prompt = Draw("card", "?", deck(10), deck(10), ("card", 0))
    drawn = Counter(Dealer(Dice(seed)).draw(prompt) for seed in range(8000))
    assert not fairness([drawn[card] for card in deck(10)]).unusual_faces


def test_a_weight_of_zero_is_never_picked():
    stream = Dice(1).at("x")
    picks = Counter(stream.weighted([0, 3, 0, 1, 0]) for _ in range(2000))
    assert set(picks) == {1, 3}
    assert 1400 < picks[1] < 1600
