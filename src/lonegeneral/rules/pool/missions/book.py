"""What missions are made of: objectives, twists, and each setting's places and words.

Manual: pool.md, "Generated missions".
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, TypeVar

from lonegeneral.engine.checks import check_range, check_unique
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.slots import check_slots, slots_in
from lonegeneral.engine.text import fold, quote
from lonegeneral.rules.pool.checks import check_known, check_name
from lonegeneral.rules.pool.loop import STARTING_POOL
from lonegeneral.rules.pool.missions.layouts import ROLES
from lonegeneral.rules.pool.scenario import ScenarioKind, Stage, Terrain
from lonegeneral.rules.pool.setting import Setback
from lonegeneral.rules.pool.specials import SpecialRule

T = TypeVar("T")
SLOTS = (*ROLES, "site", "warband", "leader")
"""Those that any text may hold, besides the `words`."""
ALLY, DEPUTY = "ally", "deputy"
"""Slots for one of the player's figures and a second enemy. A text with one needs the figure."""
LEADER_SLOT, ALLY_SLOT, DEPUTY_SLOT = "{leader}", "{ally}", "{deputy}"
MOST_STAGES = 5


@dataclass(frozen=True)
class Objective:
    """A kind of mission. A stage's zone is a role, and its `needs` its share of the tasks.

    The `leader` guards the second zone, or hunts the warband from the flank. An `ally` must
    survive, and a captive one comes on once the first stage in the second zone is done.
    """

    name: str
    kind: ScenarioKind
    titles: tuple[str, ...]
    briefings: tuple[str, ...]
    stage: tuple[Stage, ...]
    leader: Literal["guards", "hunts"] = "guards"
    ally: Literal["none", "escorted", "captive"] = "none"

    def __post_init__(self) -> None:
        check_name("An objective's name", self.name)
        if not (self.titles and self.briefings):
            raise InputError("Give at least one of titles, and one of briefings.")
        check_range("The number of stages", len(self.stage), 1, MOST_STAGES)
        if not any(stage.do in ("work", "hold") for stage in self.stage):
            raise InputError("Give a work or hold stage: a mission is balanced by its tasks.")
        for stage in self.stage:
            _check_stage(stage, (LEADER_SLOT, DEPUTY_SLOT) if stage.do == "defeat" else self._ours)
        if self.ally == "captive" and not self.freeing:
            raise InputError('A captive is freed by a stage whose zone is "second". Add one.')
        freed = self.stage.index(self.freeing) if self.freeing and self.ally == "captive" else -1
        if any(ALLY_SLOT in stage.figures for stage in self.stage[: freed + 1]):
            raise InputError("A captive cannot leave before the stage that frees it.")

    @property
    def _ours(self) -> tuple[str, ...]:
        return () if self.ally == "none" else (ALLY_SLOT,)

    @property
    def freeing(self) -> Stage | None:
        return next((stage for stage in self.stage if stage.zone == "second"), None)

    @property
    def texts(self) -> list[str]:
        staged = (text for s in self.stage for text in (s.name, s.told, *s.figures))
        return [*self.titles, *self.briefings, *staged]


@dataclass(frozen=True)
class Twist:
    """Something that changes a mission. Each key after `told` is one thing that it can do."""

    name: str
    told: str
    rule: SpecialRule | None = None
    given_to: Literal["enemy", "leader", "warband", "ally"] = "enemy"
    pool: int = STARTING_POOL
    leader_wounds: int = 0
    ally: Literal["none", "late", "apart", "hurt", "vital"] = "none"
    deputy: Literal["none", "patrols", "ambushes", "pursues"] = "none"
    contacts: int = 0
    stage: Stage | None = None
    setback: Setback | None = None
    softening: bool = False

    def __post_init__(self) -> None:
        check_name("A twist's name", self.name)
        check_range("pool", self.pool, 0, 2 * STARTING_POOL)
        check_range("leader_wounds", self.leader_wounds, -5, 5)
        check_range("contacts", self.contacts, 0, 2)
        if self.stage:
            _check_stage(self.stage, ())
        if self.rule and self.rule.action:
            raise InputError("A twist's rule is for any setting, so it cannot name an action.")

    @property
    def texts(self) -> list[str]:
        staged = (self.stage.name, self.stage.told) if self.stage else ()
        return [self.told, *staged, *([self.setback.told] if self.setback else ())]


def _check_stage(stage: Stage, figures: Collection[str]) -> None:
    owner = f"The stage {quote(stage.name)}"
    check_known(owner, "zone", filter(None, [stage.zone]), ROLES)
    check_known(owner, "figure", stage.figures, figures)


@lru_cache(maxsize=256)
def extras(part: Objective | Twist) -> set[str]:
    """Which of the ally and the deputy a part needs."""
    used = {slot for text in part.texts for slot in slots_in(text)} & {ALLY, DEPUTY}
    if part.ally != "none" or (isinstance(part, Twist) and part.given_to == ALLY):
        used.add(ALLY)
    if isinstance(part, Twist) and part.deputy != "none":
        used.add(DEPUTY)
    return used


@dataclass(frozen=True)
class Place:
    name: str
    terrain: Terrain = "open"

    def __post_init__(self) -> None:
        check_name("A place's name", self.name)


@dataclass(frozen=True)
class Site:
    """Where a mission is fought: its ways in and out, and the places between them."""

    name: str
    edges: tuple[Place, ...]
    places: tuple[Place, ...]

    def __post_init__(self) -> None:
        check_name("A site's name", self.name)
        check_range("The number of edges", len(self.edges), 2, 40)
        check_range("The number of places", len(self.places), len(ROLES) - 2, 40)
        check_unique("places", (place.name for place in self.edges + self.places))


@dataclass(frozen=True)
class Deadline:
    """A clock's name, the briefing's last words, and what is told when it runs out."""

    name: str
    warning: str
    told: str

    def __post_init__(self) -> None:
        check_name("A clock's name", self.name)


@dataclass(frozen=True)
class MissionBook:
    """One file, for one `setting` or for all; or all that a setting can draw on."""

    setting: str = ""
    objective: tuple[Objective, ...] = ()
    twist: tuple[Twist, ...] = ()
    site: tuple[Site, ...] = ()
    clock: tuple[Deadline, ...] = ()
    openings: tuple[str, ...] = ()
    words: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_unique("objectives", (objective.name for objective in self.objective))
        check_unique("twists", (twist.name for twist in self.twist))
        for slot, words in self.words.items():
            if slot in (*SLOTS, ALLY, DEPUTY):
                raise InputError(f"The slot {quote(slot)} is filled by the mission. Use another.")
            if not words:
                raise InputError(f"Give at least one word for {quote(slot)}.")
        names = [place.name for site in self.site for place in site.edges + site.places]
        names += [site.name for site in self.site] + [clock.name for clock in self.clock]
        names += [twist.name for twist in self.twist]
        for text in (*names, *(word for words in self.words.values() for word in words)):
            check_slots(text, ())

    def check_slots(self, words: Collection[str]) -> None:
        """Refuse a text that these words could leave with a slot unfilled."""
        for owner, texts, known in self._texts():
            for text in texts:
                try:
                    check_slots(text, (*known, *words))
                except InputError as error:
                    raise InputError(f"in {owner}, {error}") from None

    def _texts(self) -> Iterator[tuple[str, Iterable[str], tuple[str, ...]]]:
        yield "openings", self.openings, SLOTS
        for clock in self.clock:
            yield f"the clock {quote(clock.name)}", (clock.warning, clock.told), SLOTS
        for objective in self.objective:
            yield f"the objective {quote(objective.name)}", objective.texts, (*SLOTS, ALLY, DEPUTY)
        for twist in self.twist:
            yield f"the twist {quote(twist.name)}", twist.texts, (*SLOTS, ALLY, DEPUTY)


def book_for(setting: str, files: Iterable[MissionBook]) -> MissionBook:
    """A setting's own objectives and twists join those for all, and its voice replaces theirs."""
    files = list(files)
    general = [file for file in files if not file.setting]
    own = [file for file in files if file.setting and fold(file.setting) == fold(setting)]

    def voice(of: Callable[[MissionBook], tuple[T, ...]]) -> tuple[T, ...]:
        entries = [tuple(entry for file in side for entry in of(file)) for side in (own, general)]
        return entries[0] or entries[1]

    def words(slot: str) -> tuple[str, ...]:
        return voice(lambda file: file.words.get(slot, ()))

    both = general + own
    return MissionBook(
        setting,
        tuple({fold(o.name): o for file in both for o in file.objective}.values()),
        tuple({fold(t.name): t for file in both for t in file.twist}.values()),
        voice(lambda file: file.site),
        voice(lambda file: file.clock),
        voice(lambda file: file.openings),
        {slot: words(slot) for file in both for slot in file.words},
    )
