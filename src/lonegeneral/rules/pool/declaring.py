"""Declaring: "mine | theirs", in the player's own words or as two figures' actions.

Manual: pool.md, "An exchange", "Figures".
"""

from dataclasses import replace
from typing import Any

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import fold, quote
from lonegeneral.rules.pool import actions, tactics
from lonegeneral.rules.pool.field import Field
from lonegeneral.rules.pool.state import Declaration, PoolSetup, PoolState

AGAIN = "again"
SETBACK = "setback"
Pair = tuple[Declaration, Declaration | None]


def declare(setup: PoolSetup, state: PoolState, text: str) -> PoolState:
    """A new exchange, ready for its card. With figures, an empty half takes what is offered."""
    again = fold(text) in (AGAIN, "same again")
    if again and not state.drawn:
        raise InputError("There is no declaration to repeat yet. Make one, or leave it empty.")
    mine, _, theirs = (" ".join(half.split()) for half in text.partition("|"))
    if not setup.setting:
        return _open_exchange(state) if again else _open_exchange(state, mine=mine, theirs=theirs)
    field = Field(setup, state)
    pair = repeated(field, state) if again else read(field, state, mine, theirs)
    if pair is None:
        raise InputError(
            f"{quote(state.mine)} is no longer possible. Declare something else, or nothing to "
            "take what is offered."
        )
    mine, theirs = str(pair[0]), str(pair[1] or SETBACK)
    return _open_exchange(state, my_deed=pair[0], their_deed=pair[1], mine=mine, theirs=theirs)


def _open_exchange(state: PoolState, **declared: Any) -> PoolState:
    return replace(
        state, phase="card", card=None, rolling=0, free=0, faces=(), success=None, **declared
    )


def offered(field: Field, state: PoolState) -> Pair:
    """A scenario offers the sensible next step. Two warbands carry on as they were, if they can."""
    if not field.scenario and (pair := repeated(field, state)):
        return pair
    mine = tactics.suggested(field)
    return mine, tactics.equivalent(field, mine)


def repeated(field: Field, state: PoolState) -> Pair | None:
    """The last declaration, if it is still possible. A lapsed enemy half is offered anew."""
    mine, theirs = state.my_deed, state.their_deed
    if not (mine and _possible(field, mine)):
        return None
    return mine, theirs if theirs and _possible(field, theirs) else tactics.equivalent(field, mine)


def _possible(field: Field, declared: Declaration) -> bool:
    figure = field.figure(declared.figure)
    return figure.status == "active" and declared in actions.legal(field, figure)


def read(field: Field, state: PoolState, mine: str, theirs: str) -> Pair:
    """The declarations that two typed halves stand for."""
    if not mine and not theirs:
        return offered(field, state)
    declared = actions.read(field, mine, mine=True) if mine else offered(field, state)[0]
    if theirs and field.side(False):
        return declared, actions.read(field, theirs, mine=False)
    if fold(theirs) not in ("", SETBACK):
        raise InputError(
            f"No enemy figure can act, so {quote(theirs)} is not possible. Leave the enemy's half "
            "empty: it is a setback."
        )
    return declared, tactics.equivalent(field, declared)
