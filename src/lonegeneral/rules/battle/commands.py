"""What a player may do in a battle besides answering: rename a soldier, or give up.

Manual: battle.md, "The enemy's doctrine".
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from lonegeneral.engine.commands import Command, Param
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Option
from lonegeneral.engine.text import clean_name, fold, quote
from lonegeneral.rules.battle.events import Conceded, Renamed
from lonegeneral.rules.battle.forces import SIDES, BattleSetup, Force
from lonegeneral.rules.battle.state import BattleState, NewName

Change = tuple[BattleState, Sequence[Event]]


def with_names(setup: BattleSetup, renamed: Iterable[NewName]) -> BattleSetup:
    """The set-up with its soldiers as they are now called. The last name given counts."""
    names = {(new.side, new.soldier): new.name for new in renamed}

    def called(side: int, force: Force) -> Force:
        squads = []
        for squad in force.squads:
            soldiers = (replace(s, name=names.get((side, s.id), s.name)) for s in squad.soldiers)
            squads.append(replace(squad, soldiers=tuple(soldiers)))
        return replace(force, squads=tuple(squads))

    if not names:
        return setup
    return replace(setup, forces=(called(0, setup.forces[0]), called(1, setup.forces[1])))


def offered(setup: BattleSetup, state: BattleState) -> list[Command]:
    """An army can concede until the first blow is struck."""
    if state.phase == "over":
        return []
    forces = with_names(setup, state.renamed).forces
    soldiers = tuple(
        Option(soldier.name, f"{soldier.name} ({squad.title})")
        for force in forces
        for soldier, squad in force.by_id.values()
    )
    rename = Command("rename", "Rename a soldier", (Param("soldier", soldiers), Param("name")))
    side = Param("side", tuple(Option(force.name) for force in forces), optional=True)
    concede = Command("concede", "Concede", () if forces[1].automatic else (side,))
    begun = state.fight or (state.engagement and state.engagement.fought)
    return [rename] if begun else [rename, concede]


def concede(setup: BattleSetup, state: BattleState, army: str = "") -> Change:
    """The player's army gives up, unless the other is named. Nobody is hurt, and nobody is paid."""
    side = 1 if army == setup.forces[1].name else 0
    return replace(state, phase="over", conceded=side, engagement=None), [Conceded(side)]


def rename(setup: BattleSetup, state: BattleState, was: str, typed: str) -> Change:
    forces, name = with_names(setup, state.renamed).forces, clean_name(typed)
    everyone = [(side, soldier) for side in SIDES for soldier in forces[side].soldiers]
    side, soldier = next(entry for entry in everyone if entry[1].name == was)
    if any(fold(other.name) == fold(name) and other is not soldier for _, other in everyone):
        raise InputError(f"Another soldier is called {quote(name)}. Choose a different name.")
    if name == was:
        return state, []
    new = NewName(side, soldier.id, name)
    others = (old for old in state.renamed if (old.side, old.soldier) != (side, soldier.id))
    return replace(state, renamed=(*others, new)), [Renamed(was, new)]
