import doctest
import tempfile
from pathlib import Path

import pytest

import lonegeneral
from lonegeneral import InputError, Library, StaleError

MANUAL = Path(__file__).parents[1] / "docs" / "api.md"


def test_the_manual_s_examples_run(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    ran = doctest.testfile(str(MANUAL), False, optionflags=doctest.ELLIPSIS, encoding="utf-8")
    assert (ran.failed, ran.attempted > 10) == (0, True)


def test_every_public_name_is_in_the_manual():
    members = [name for cls in (Library, lonegeneral.Game) for name in vars(cls) if name[0] != "_"]
    manual = MANUAL.read_text("utf-8")
    assert [name for name in (*lonegeneral.__all__, *members) if f"`{name}" not in manual] == []


@pytest.mark.parametrize(
    ("kind", "armies", "options", "flags"),
    [
        ("pool", [], {"goal": 5}, "--goal 5"),
        (
            "battle",
            ["vigil-250", "moths-250"],
            {"house_rules": {"tough": "off"}},
            "--set tough=off",
        ),
        (
            "campaign",
            ["vigil-250"],
            {"rules": "original", "battles": 2},
            "--rules original --battles 2",
        ),
        ("tanks", [], {"bots": ["2"]}, "--bot 2"),
    ],
)
def test_the_library_and_the_command_line_play_the_same_game(cli, kind, armies, options, flags):
    game = getattr(Library(), f"new_{kind}")("a", *armies, seed=5, **options)
    game.auto()
    cli("new", kind, "b", *armies, *flags.split(), "--seed", 5)
    shown = cli.json("auto", "b")
    assert (game.steps, game.result, game.state) == (
        shown["steps"],
        shown["result"],
        shown["state"],
    )


def test_a_game_that_moved_on_elsewhere_is_not_overwritten():
    library = Library()
    game = library.new_tracks("a")
    library.open("a").do("note", "elsewhere")
    with pytest.raises(StaleError):
        game.answer(game.prompt.options[0])


def test_an_unknown_report_format_is_refused():
    with pytest.raises(InputError, match="md, html or blog"):
        Library().new_pool("a").report("pdf")
