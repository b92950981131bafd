"""What every game gets on the command line."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from lonegeneral.cli.interactive import play
from lonegeneral.web.server import listen
from tests.games import pool_game

COMMAND = [sys.executable, "-m", "lonegeneral"]


def test_play_takes_defaults_undoes_and_survives_a_slip(cli, store):
    game = pool_game(store)
    ran = cli("play", "raid", stdin="\n99\n2\nu\n3\n/note It's a trap\nq\n")
    assert "Undone: 2 dice" in ran.out
    assert '"99" is not a possible answer' in ran.err
    assert [step.label for step in game.reopened().steps()[2:]] == ["3 dice", "Note"]


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_ctrl_c_loses_nothing(store):
    game = pool_game(store)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}

    def allow_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([*COMMAND, "play", "raid"], preexec_fn=allow_ctrl_c, **pipes) as process:
        process.stdin.write(b"\n")
        process.stdin.flush()
        next(line for line in process.stdout if b"How many dice" in line)
        process.send_signal(signal.SIGINT)
        rest = process.stdout.read().decode()
    assert (process.returncode, game.reopened().last.number) == (0, 1)
    assert "Saved." in rest


def test_names_are_neither_markup_nor_control_codes(cli):
    cli("new", "pool", "[red]x[/] :smile: \x1b]0;t\x07")
    shown = cli("games").out + cli("show", "[red]x[/] :smile: ]0;t").out
    assert "[red]x[/] :smile: ]0;t" in shown
    assert "\x1b" not in shown


def test_an_unknown_game_gets_the_nearest_name(cli, store):
    pool_game(store)
    assert 'Did you mean "raid"' in cli.refused("show", "riad")


def test_an_overlong_note_is_refused_with_the_limit(cli, store):
    pool_game(store)
    assert "the limit is 4,000" in cli.refused("do", "raid", "note", "x" * 4001)


def test_the_html_report_needs_no_other_file(cli, store):
    pool_game(store).auto()
    html = cli("report", "raid", "--format", "html").out
    assert html.startswith("<!doctype html>")
    assert not any(outside in html for outside in ("src=", "<link", "<script", "@import"))


def test_a_busy_port_is_explained(cli):
    with listen(0, lan=False) as taken:
        assert "is busy" in cli.refused("serve", "--port", taken.getsockname()[1])


def test_with_no_port_given_the_next_free_one_is_taken(monkeypatch):
    with listen(0, lan=False) as taken:
        monkeypatch.setattr("lonegeneral.web.server.USUAL_PORT", taken.getsockname()[1])
        with listen(None, lan=False) as other:
            assert other.getsockname()[1] > taken.getsockname()[1]


def test_version_and_completion(cli, monkeypatch):
    assert cli("--version").out.startswith("lonegeneral 1.")
    monkeypatch.setenv("_LONEGENERAL_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "lonegeneral new ta")
    monkeypatch.setenv("COMP_CWORD", "2")
    assert cli().out.split() == ["tanks"]


def test_starting_up_does_not_load_numpy():
    script = (
        "import sys; from lonegeneral.cli.main import main\n"
        "from lonegeneral.web.app import Store, create_app; create_app(Store())\n"
        "try: main(['games'])\nfinally: assert 'numpy' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_ctrl_c_while_the_app_loads_is_quiet():
    script = (
        "import sys; from lonegeneral.cli.main import main\n"
        "class Interrupt:\n    def find_spec(*_): raise KeyboardInterrupt\n"
        "sys.meta_path.insert(0, Interrupt); main(['games'])"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (ran.returncode, ran.stderr) == (130, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_says_so(store):
    pool_game(store)
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run([*COMMAND, "report", "raid"], stdout=full, stderr=subprocess.PIPE)
    assert ran.returncode == 1
    assert ran.stderr == b"Error: The output is incomplete: no space left on device.\n"


def test_a_negative_number_is_an_argument_but_a_misspelt_option_is_not(cli, store):
    game = pool_game(store)
    cli("do", "raid", "note", "at", "-1", "to", "hit")
    assert "No such option" in cli.refused("do", "raid", "note", "x", "--jsno")
    assert game.reopened().last.action.args == ("at -1 to hit",)


def test_play_explains_commands_and_takes_undo_with_a_slash(cli, store):
    pool_game(store).act("")
    ran = cli("play", "raid", stdin="?\nnote hello\n/undo\n/quit\n")
    assert "/dice app|real" in ran.out
    assert "A command begins with a slash: /note" in ran.err
    assert "Undone" in ran.out


def test_play_catches_up_with_another_screen_and_overwrites_nothing(store, monkeypatch, capsys):
    game = pool_game(store)

    def lines():
        game.reopened().act("")
        yield "typed while behind"
        yield "2"
        yield "q"

    typed = lines()
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    play(game)
    assert "already moved on" in capsys.readouterr().err
    assert [step.action for step in game.reopened().steps()[1:]] == ["", "2"]


@pytest.mark.parametrize("args", [["show"], ["new", "pool"], ["army", "add"], ["do", "g"]])
def test_a_missing_argument_is_named(cli, args):
    assert "Missing argument" in cli.refused(*args)
