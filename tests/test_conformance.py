"""Every game, played at random through the real saves, the real pages and the real terminal."""

import random
from itertools import islice, product

import pytest

from lonegeneral.cli.screen import show
from lonegeneral.engine.commands import Do
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Roll, Text
from lonegeneral.engine.runner import Runner
from lonegeneral.play.reports import report
from scripts.harness import SAMPLES, exported, imported, new_game

STEPS = 70
HOSTILE = "<x-y a='\"&>[b]"
ENDINGS = ("concede", "objective", "end", "retire")


def random_answer(prompt, chance):
    if isinstance(prompt, Text):
        return ""
    if isinstance(prompt, Roll) and (not prompt.options or chance.random() < 0.5):
        return ",".join(str(chance.randint(1, sides)) for sides in prompt.dice)
    return chance.choice(prompt.options).value


def random_command(game, chance):
    command = chance.choice([c for c in game.commands.values() if c.name not in ENDINGS])
    free = (HOSTILE, "1", "3")
    args = (chance.choice([o.value for o in p.options] or free) for p in command.params)
    return Do(command.name, tuple(args))


def play_at_random(game, chance):
    """Yield each action once it is played. A command may be refused; an answer may not."""
    for _ in range(STEPS):
        if game.over:
            return
        if chance.random() < 0.25:
            action, before = random_command(game, chance), game.last
            try:
                game.act(action)
            except InputError:
                assert game.reopened().last == before
                continue
        else:
            game.act(action := random_answer(game.prompt, chance))
        yield action


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("sample", SAMPLES)
def test_random_play_saves_undoes_and_ends(store, sample, seed):
    game = new_game(store, "g", SAMPLES[sample], seed)
    before = game.last
    for action in play_at_random(game, random.Random(seed)):
        after = game.last
        assert game.reopened().last == after
        game.undo()
        assert game.last == before
        if seed == 1:
            game.act(action)
        else:
            game.redo()
        assert game.last == game.reopened().last == after
        before = after
    if game.rules.has_end:
        game.auto()
        assert game.over
    (copy,) = imported(store, exported(store, game), name="copy").games
    assert game.with_id(store, copy.id).steps() == game.steps()


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_state_can_be_shown_and_names_stay_text(store, client, capsys, sample):
    game = new_game(store, HOSTILE, SAMPLES[sample], 3)
    game.act(Do("note", (HOSTILE,)))
    for _ in play_at_random(game, random.Random(3)):
        page = client.get(f"/games/{game.header.id}")
        assert page.status_code == 200
        assert "<x-y" not in page.text
        show(game)
        assert HOSTILE in capsys.readouterr().out
    for form, short in product(("md", "html", "blog"), (False, True)):
        assert "x-y" in (written := report(game, form, short))
        assert "<x-y" not in written


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_same_seed_and_answers_give_the_same_game(store, sample):
    first, second = (new_game(store, name, SAMPLES[sample], 4) for name in "ab")
    second.act(*list(play_at_random(first, random.Random(4))))
    assert second.steps() == first.steps()


@pytest.mark.parametrize("sample", SAMPLES)
def test_no_rule_uses_the_built_in_sum_on_floats(store, monkeypatch, sample):
    """It rounds differently from Python 3.12 on, so one seed could give two games."""
    game, built_in = new_game(store, "g", SAMPLES[sample], 5), sum

    def checked(*args):
        total = built_in(*args)
        assert not isinstance(total, float), "use engine.arithmetic.add_up"
        return total

    with monkeypatch.context() as patched:
        patched.setattr("builtins.sum", checked)
        runner = Runner(type(game.rules)(game.setup), 5)
        assert list(islice(runner.play_out(runner.start()), STEPS))
