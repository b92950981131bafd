"""Operations with their grounds and objectives, wargear and hirelings, from `operations/*.toml`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path

from lonegeneral.armies.factions import Genre, resized
from lonegeneral.armies.kinds import Kind
from lonegeneral.content.factions import UnitEntry
from lonegeneral.content.files import load_topic
from lonegeneral.engine.checks import check_unique
from lonegeneral.engine.dice import Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name, quote, suggest
from lonegeneral.rules.battle.effects import Effect
from lonegeneral.rules.battle.orders import OrderName
from lonegeneral.rules.campaign.content import Benefit, Wargear
from lonegeneral.rules.campaign.operations.content import Operation, Sequel, Theatre
from lonegeneral.rules.campaign.operations.terms import GroundKind, ObjectiveKind, ground_of
from lonegeneral.rules.campaign.setup import Recruit
from lonegeneral.rules.campaign.wordings import Wordings, check_wordings, suited

HIRELINGS = "Hirelings"
FEWEST_OFFERS = 2
_USUAL_SIZE = 750
"""A band of hirelings is written for a campaign of these points, and shrinks or grows from it."""


@dataclass(frozen=True)
class WargearEntry:
    id: str
    names: Wordings
    text: str
    rp: float
    own: tuple[Effect, ...] = ()
    squad: tuple[Effect, ...] = ()
    recon: int = 0
    combat: int = 0
    aftermath: int = 0

    def __post_init__(self) -> None:
        check_wordings("names", self.names, longest=36)
        if not 0.1 <= self.rp <= 5:
            raise InputError(f"rp must be from 0.1 to 5, not {self.rp:g}.")
        self.benefit(self.id)

    def benefit(self, name: str) -> Benefit:
        return Benefit(
            name, self.text, 1, self.own, self.squad, self.recon, self.combat, self.aftermath
        )


@dataclass(frozen=True)
class HirelingEntry:
    """`names` rename the unit, and `weapon` its first weapon. It teaches its `order`."""

    id: str
    names: Wordings
    unit: UnitEntry
    weapon: Wordings | None = None
    order: OrderName | None = None

    def __post_init__(self) -> None:
        clean_name(self.id, "the id")
        check_wordings("names", self.names, longest=36)
        if self.weapon is not None:
            check_wordings("weapon", self.weapon, longest=36)
        Benefit(self.id, self.id, order=self.order)


@dataclass(frozen=True)
class OperationsFile:
    operation: tuple[Operation, ...] = ()
    ground: tuple[GroundKind, ...] = ()
    objective: tuple[ObjectiveKind, ...] = ()
    wargear: tuple[WargearEntry, ...] = ()
    hireling: tuple[HirelingEntry, ...] = ()

    def __post_init__(self) -> None:
        for table in fields(self):
            check_unique(f"{table.name} tables", (entry.id for entry in getattr(self, table.name)))


def load_operations(folder: Path | None = None) -> OperationsFile:
    """Ours and the player's as one. An entry of theirs replaces one of ours with the same id."""
    ours = load_topic("operations", OperationsFile)

    def check(name: str, files: Mapping[str, OperationsFile]) -> None:
        """Only a file that replaced one of ours can be to blame for what another file lacks."""
        whole = _merged(files.values())
        if files[name] is ours.get(name):
            return
        for operation in (whole if name in ours else files[name]).operation:
            _check_terms(operation, whole)
        redefined = {e.id for e in files[name].ground} | {e.id for e in files[name].objective}
        for operation in _merged(ours.values()).operation:
            if redefined & {operation.terms.ground, operation.terms.objective}:
                _check_terms(operation, whole)
        _check_enough(whole)

    return _merged(load_topic("operations", OperationsFile, folder, check).values())


def _merged(files: Collection[OperationsFile]) -> OperationsFile:
    return OperationsFile(
        **{
            table.name: tuple({e.id: e for f in files for e in getattr(f, table.name)}.values())
            for table in fields(OperationsFile)
        }
    )


def _check_terms(operation: Operation, whole: OperationsFile) -> None:
    grounds = {ground.id: ground for ground in whole.ground}
    objectives = {objective.id: objective for objective in whole.objective}
    terms, at = operation.terms, f"at operation {quote(operation.id)} > terms"
    for key, known in (("ground", list(grounds)), ("objective", list(objectives))):
        if (given := getattr(terms, key)) not in known:
            raise InputError(
                f"{at} > {key}: there is no {key} {quote(given)}. {suggest(given, known)}"
            )
    try:
        ground_of(grounds[terms.ground], objectives[terms.objective])
    except InputError as error:
        raise InputError(f"{at}: {error}") from None


def _check_enough(whole: OperationsFile) -> None:
    """Whatever the army has or lacks, each turn must have a choice."""
    numbers = {field.name for field in fields(Sequel)} | {"heal"}
    always = [
        operation
        for operation in whole.operation
        if not (operation.asset or operation.after_defeat)
        and not any(given for key, given in vars(operation.reward).items() if key not in numbers)
    ]
    for final, what in ((True, "final operations"), (False, "operations that any army can take")):
        if sum(operation.final == final for operation in always) < FEWEST_OFFERS:
            raise InputError(f"this leaves fewer than {FEWEST_OFFERS} {what}. Add one.")


def theatre_for(loaded: OperationsFile, genre: Genre) -> Theatre:
    grounds = {ground.id: ground for ground in loaded.ground}
    return Theatre(genre, loaded.operation, grounds, {aim.id: aim for aim in loaded.objective})


def market_for(
    loaded: OperationsFile, kind: Kind, genre: Genre, size: int, stream: Stream
) -> tuple[tuple[Wargear, ...], tuple[Recruit, ...]]:
    """The wargear and the hirelings of one campaign, under names that suit its army."""

    def name(wordings: Wordings) -> str:
        return stream.pick(suited(wordings, kind, genre))

    wargear = {(n := name(e.names)): Wargear(e.benefit(n), e.rp) for e in loaded.wargear}
    return tuple(wargear.values()), tuple(_hireling(e, size, name) for e in loaded.hireling)


def _hireling(entry: HirelingEntry, size: int, name: Callable[[Wordings], str]) -> Recruit:
    unit = replace(entry.unit.unit, name=name(entry.names))
    if entry.weapon and unit.weapons:
        first = replace(unit.weapons[0], name=name(entry.weapon))
        unit = replace(unit, weapons=(first, *unit.weapons[1:]))
    if unit.size > 1:
        unit = resized(unit, max(2, round(unit.size * min(2, size / _USUAL_SIZE))))
    return Recruit(unit, HIRELINGS, hireling=True, order=entry.order)
