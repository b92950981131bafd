import pytest

from lonegeneral.engine.cards import JOKER, Card, deck, parse_card, without
from lonegeneral.engine.commands import Command, Param
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Choice, Draw, Option, Roll, Rolled, totals
from lonegeneral.engine.text import clean_name, decode, percent

TWO_DICE = Roll("roll", "Roll", (6, 6), ("x",), totals(2))
FIVE_DICE = Roll("roll", "Roll", (6, 6, 6, 10, 10), ("x",))


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("7H", Card(7, "H")),
        ("10s", Card(10, "S")),
        ("AC", Card(1, "C")),
        (" q d ", Card(12, "D")),
        ("Queen of Spades", Card(12, "S")),
        ("7♥️", Card(7, "H")),
        ("Joker", JOKER),
    ],
)
def test_cards_are_read_as_people_type_them(typed, card):
    assert parse_card(typed) == card


@pytest.mark.parametrize("typed", ["", "11H", "7", "H7", "0S", "7X"])
def test_what_is_no_card_is_refused_with_an_example(typed):
    with pytest.raises(InputError, match="such as 7H"):
        parse_card(typed)


def test_a_drawn_card_and_a_card_from_another_deck_are_different_errors():
    prompt = Draw("card", "?", without(deck(10), Card(7, "H")), deck(10), ("x",))
    with pytest.raises(InputError, match="7 of hearts has already been drawn"):
        prompt.read("7H")
    with pytest.raises(InputError, match="queen of hearts is not in this game's deck"):
        prompt.read("QH")


@pytest.mark.parametrize(("typed", "total"), [("3,6", 9), ("1 2", 3), ("Total: 9", 9)])
def test_a_roll_is_its_faces_or_its_outcome(typed, total):
    assert TWO_DICE.read(typed).total == total


@pytest.mark.parametrize("typed", ["5", "1,2,3", "total:13", "total:1", "a,b", "-1,2", ""])
def test_a_roll_that_does_not_fit_says_what_would(typed):
    with pytest.raises(InputError, match=r"Give 2 faces \(2 d6\).*total:2 to total:12"):
        TWO_DICE.read(typed)


def test_a_d10_shows_ten_as_zero_and_a_d6_does_not():
    assert FIVE_DICE.read("1,2,3,0,10") == Rolled((1, 2, 3, 10, 10))
    with pytest.raises(InputError, match="Die 2 is a d6, which cannot show 0"):
        FIVE_DICE.read("1,0,3,4,5")


def test_a_choice_is_read_in_any_case_and_a_slip_gets_a_suggestion():
    prompt = Choice("model", "Which model?", (Option("Anvil"), Option("Brick")))
    assert prompt.read("anvil") == "Anvil"
    with pytest.raises(InputError, match='Did you mean "Anvil"'):
        prompt.read("Anvl")


def test_spare_words_join_the_last_argument():
    rename = Command("rename", "Rename", (Param("model", (Option("A"),)), Param("name")))
    assert rename.read(["a", "Old", "Faithful"]) == ("A", "Old Faithful")
    with pytest.raises(InputError, match="Use: rename MODEL NAME"):
        rename.read(["a"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_text_is_decoded_as_editors_save_it(encoding):
    assert decode("café “x”\r\nnext\rlast".encode(encoding)) == "café “x”\nnext\nlast"


def test_a_name_loses_what_a_terminal_would_obey():
    assert clean_name("\x1b[31m戦士\u202e\n  x\x9b") == "[31m戦士 x"


def test_only_the_certain_is_a_hundred_percent():
    assert [percent(p) for p in (0, 0.001, 0.518, 0.999, 1)] == ["0%", "<1%", "52%", ">99%", "100%"]
