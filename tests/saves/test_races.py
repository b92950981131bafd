import multiprocessing

from scripts.kill_test import kill_repeatedly
from tests.games import pool_game
from tests.saves.writers import WRITERS, race


def test_eight_writers_racing_apply_each_step_exactly_once(store):
    game, spawn = pool_game(store), multiprocessing.get_context("spawn")
    barrier, results = spawn.Barrier(WRITERS), spawn.Queue()
    for writer in range(WRITERS):
        spawn.Process(target=race, args=(store, writer, 20, barrier, results), daemon=True).start()
    confirmed = sorted(won for _ in range(WRITERS) for won in results.get(timeout=120))
    assert [number for number, _ in confirmed] == list(range(1, 21))
    assert [(step.number, step.action) for step in game.reopened().steps()[1:]] == confirmed


def test_killing_the_server_loses_no_confirmed_action(store):
    assert kill_repeatedly(store, kills=3, seed=1).faults == []
