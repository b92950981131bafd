"""One of several processes that write to the same game."""

from contextlib import suppress

from lonegeneral.engine.commands import Do
from lonegeneral.engine.errors import StaleError
from lonegeneral.play.session import Session

WRITERS = 8


def race(store, writer, rounds, barrier, results):
    """In each round, all read the same revision and then all try to continue it."""
    confirmed = []
    for _ in range(rounds):
        game = Session.named(store, "raid")
        barrier.wait()
        with suppress(StaleError):
            (step,) = game.act(Do("note", (f"writer {writer}",)))
            confirmed.append((step.number, step.action))
        barrier.wait()
    results.put(confirmed)
