"""A battle's events, gathered for telling."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from lonegeneral.armies.factions import Look
from lonegeneral.armies.heroes import is_hero
from lonegeneral.armies.kinds import large_model
from lonegeneral.content.factions import load_factions
from lonegeneral.engine.events import Event
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import counted, listing
from lonegeneral.rules.battle.commands import with_names
from lonegeneral.rules.battle.compiled import CompiledBattle, compile_battle
from lonegeneral.rules.battle.events import (
    Chose,
    Conceded,
    Ended,
    FightResolved,
    Fired,
    Renamed,
    TableRolled,
)
from lonegeneral.rules.battle.forces import SIDES, BattleSetup, Soldier
from lonegeneral.rules.battle.profile import Strike
from lonegeneral.rules.battle.state import Casualty, Exchange, NewName

E = TypeVar("E", bound=Event)
EXCHANGE_NAMES: dict[Exchange, str] = {
    "barrage": "Barrage",
    "firefight": "Firefight",
    "assault": "Assault",
    "combat": "Combat",
}
CONDITIONS = ("dead", "left", "down", "injured", "healed", "shaken", "wounded", "unhurt")
"""How a soldier can be, the worst first. Each kind has its own `Harm.word` for them."""
_PLAIN_LOOKS = (Look("lantern", "#3f7fc4", "#ffd43b"), Look("miner", "#b5542a", "#e8d9b0"))


class Account:
    """One battle so far. Events of other kinds may be mixed in."""

    def __init__(self, setup: BattleSetup, events: Iterable[Event]) -> None:
        self.events = tuple(events)
        self.setup = with_names(setup, _new_names(self.events))
        self.conceded = next((event.side for event in self.of(Conceded)), None)
        self.names = tuple(force.name for force in setup.forces)
        self.harm = tuple(force.harm for force in setup.forces)
        self.rolls = {(e.phase, e.side): e for e in self.of(TableRolled)}
        self.choices = {(e.phase, e.side): e.choice for e in self.of(Chose)}
        self.fight = next((event.fight for event in self.of(FightResolved)), None)
        self.outcome = next((event.outcome for event in self.of(Ended)), None)

    def of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def within(self) -> tuple[str, ...]:
        """The armies' `names` as they stand inside a sentence."""
        return tuple(map(inline, self.names))

    @cached_property
    def compiled(self) -> CompiledBattle:
        return compile_battle(self.setup)

    @cached_property
    def volleys(self) -> dict[tuple[Exchange, int], list[Fired]]:
        """Each side's, in each exchange."""
        found = defaultdict(list)
        for fired in self.of(Fired):
            found[fired.exchange, fired.side].append(fired)
        return found

    @cached_property
    def casualties(self) -> tuple[dict[int, Casualty], ...]:
        """Each side's, by soldier."""
        sides = (self.fight.sides[n].casualties if self.fight else () for n in SIDES)
        return tuple({casualty.soldier: casualty for casualty in side} for side in sides)

    @cached_property
    def struck(self) -> tuple[dict[int, str], ...]:
        """Each side's soldiers who are "down" or "wounded", while the fight goes on."""
        found: tuple[dict[int, str], ...] = {}, {}
        for fired in () if self.fight else self.of(Fired):
            found[1 - fired.side].update(dict.fromkeys(fired.wounded, "wounded"))
            found[1 - fired.side].update((fall.soldier, "down") for fall in fired.falls)
        return found

    @cached_property
    def kills(self) -> tuple[Counter[int], ...]:
        """How many enemies each soldier of each side brought down."""
        if self.fight is None:
            volleys = self.of(Fired)
            return tuple(
                Counter(f.by for v in volleys if v.side == n for f in v.falls) for n in SIDES
            )
        return tuple(
            Counter(c.by for c in self.casualties[1 - n].values() if c.down) for n in SIDES
        )

    @cached_property
    def titles(self) -> tuple[list[str], ...]:
        """Each side's squad names, numbered where two are alike."""
        return tuple(force.titles for force in self.setup.forces)

    @cached_property
    def squad_of(self) -> tuple[dict[int, int], ...]:
        """The index of each soldier's squad."""
        return tuple(
            {model.id: model.squad for model in side.models} for side in self.compiled.sides
        )

    @cached_property
    def strikes(self) -> tuple[dict[tuple[int, str, int], Strike], ...]:
        """Each side's attacks, by squad, weapon and wave."""
        return tuple(
            {(v.squad, v.strike.name, v.strike.wave): v.strike for wave in s.waves for v in wave}
            for s in self.compiled.sides
        )

    @cached_property
    def left_behind(self) -> tuple[frozenset[int], ...]:
        return tuple(
            frozenset(self.outcome.sides[n].left_behind if self.outcome else ()) for n in SIDES
        )

    def fate(self, side: int, soldier: int) -> str:
        """As it stands before the Aftermath."""
        casualty = self.casualties[side].get(soldier)
        return casualty.fate if casualty else "unhurt"

    def condition(self, side: int, soldier: Soldier) -> str:
        """How a soldier is now, with old injuries and the Aftermath: one of `CONDITIONS`."""
        fate = self.fate(side, soldier.id)
        if soldier.id in self.struck[side]:
            return self.struck[side][soldier.id]
        if soldier.id in self.left_behind[side]:
            return "left"
        if fate == "injured" or (soldier.injured and fate != "dead"):
            return "healed" if self.outcome and self.outcome.sides[side].healed else "injured"
        return "wounded" if fate == "unhurt" and soldier.id in self.casualties[side] else fate

    def word(self, condition: str) -> str:
        """For a key that serves both sides: "dead", or "dead or destroyed"."""
        return " or ".join(dict.fromkeys(harm.word(condition) for harm in self.harm))

    def name(self, side: int, soldier: int) -> str:
        return self.setup.forces[side].by_id[soldier][0].name

    def who(self, side: int, soldier: int) -> str:
        """A soldier's name. A tank or a monster goes by that of whoever drives it."""
        person, squad = self.setup.forces[side].by_id[soldier]
        unit = squad.unit
        driven = unit.size == 1 and unit.tough >= 6 and not is_hero(unit)
        if driven and not squad.is_named and unit.name not in person.name:
            return large_model(self.setup.forces[side].kind, person.name, unit.name)
        return person.name

    def the(self, side: int, index: int) -> str:
        """A squad with its article, or a named hero with none."""
        squad = self.setup.forces[side].squads[index]
        title = self.titles[side][index] if self.setup.options.orders else squad.title
        return title if squad.is_named else f"the {title.removeprefix('The ')}"

    def several(
        self, side: int, soldiers: Iterable[int], most: int = 2, plain: bool = False
    ) -> str:
        """The costliest few by name: "Orlo, Vey and 3 others". A `plain` name omits its tank."""
        call = self.name if plain else self.who
        ranked = sorted(soldiers, key=lambda soldier: -self.worth(side, soldier))
        shown = ranked if len(ranked) == most + 1 else ranked[:most]
        named = [call(side, soldier) for soldier in shown]
        rest = len(ranked) - len(named)
        return listing([*named, counted(rest, "other")] if rest else named)

    def worth(self, side: int, soldier: int) -> float:
        return self.setup.forces[side].by_id[soldier][1].share

    def look(self, side: int) -> Look:
        force = self.setup.forces[side]
        if force.look:
            return force.look
        faction = load_factions().get(force.faction)
        return faction.look if faction else _PLAIN_LOOKS[side]


def whose(name: str) -> str:
    return f"{name}’" if name.endswith("s") else f"{name}’s"


def _new_names(events: Iterable[Event]) -> Iterator[NewName]:
    for event in events:
        if isinstance(event, Renamed):
            yield event.now
        elif isinstance(event, FightResolved | Ended):
            yield from event.renamed
