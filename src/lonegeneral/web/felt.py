"""What the macros in `pool/felt.html` and `pool/dock.html` need, for any game that has a pool."""

from collections.abc import Sequence

from lonegeneral.engine.events import Event
from lonegeneral.engine.text import shortened
from lonegeneral.rules.pool import loop
from lonegeneral.rules.pool.events import Decided, Drew
from lonegeneral.rules.pool.rules import unlocked
from lonegeneral.rules.pool.state import PoolState
from lonegeneral.web.forms import Form


def felt(state: PoolState, fresh: Sequence[Event]) -> dict[str, object]:
    """`fresh` are the events of the last tap."""
    choosing = state.phase in ("dice", "roll") and not state.ending
    return {
        "locked": state.pool - unlocked(state) if choosing else 0,
        "added": loop.added(state.card) if choosing and state.card else 0,
        "dealt": any(isinstance(event, Drew) for event in fresh),
        "rolled": any(isinstance(event, Decided) for event in fresh),
        "field": None,
        "shortened": shortened,
    }


def compose(game: object, form: Form) -> list[str]:
    """A declaration typed into two fields."""
    return [f"{form.text('mine').replace('|', '/')} | {form.text('theirs')}"]
