"""Story events as they are written. They are content: an `Event` is a fact of play.

Manual: campaign.md, "Story events".
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from lonegeneral.armies.kinds import Kind
from lonegeneral.engine.checks import check_range
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.slots import check_slots, slots_in
from lonegeneral.engine.text import clean_name, clean_text, listing, quote
from lonegeneral.rules.campaign.vocabulary import SystemName

Condition = Literal[
    "won", "lost", "streak", "slump", "bloody", "unscathed", "slaughter", "gambled", "abandoned",
    "wounded", "gaps", "rich", "poor", "late", "eve", "orders", "no-orders",
]  # fmt: skip
Role = Literal[
    "anyone", "veteran", "promoted", "rookie", "quiet", "ace", "nemesis", "injured", "scarred",
    "survivor", "giant", "comrade", "rival", "fallen", "missing", "same", "gone", "named",
    "damaged",
]  # fmt: skip
INHERITED = ("same", "gone", "named")
"""Roles that a follow-up takes over from the story before it."""
ABSENT = ("fallen", "missing", "gone", "named")
"""Roles whose soldier may not be on the roster."""

WORDS = (
    "beast", "command", "drink", "engine", "medic", "medicine", "message", "money", "priest",
    "relic", "ruin", "smith", "sniper", "storm", "token", "traps", "village", "wagon",
)  # fmt: skip
"""The slots that each setting fills in its own way."""
ALL = "all"
MAX_CHOICES = 3
_LIMITS = {
    "rp": 5, "volunteers": 5, "recon": 3, "combat": 3, "death": 1, "enemy": 50, "commander": 50,
}  # fmt: skip


@dataclass(frozen=True)
class StoryOutcome:
    """What follows from a choice. The lists and tables name roles of the cast."""

    text: str = ""
    rp: float = 0
    volunteers: float = 0
    recon: int = 0
    combat: int = 0
    death: int = 0
    enemy: int = 0
    commander: int = 0
    heal: tuple[str, ...] = ()
    injure: tuple[str, ...] = ()
    inspire: tuple[str, ...] = ()
    away: tuple[str, ...] = ()
    detach: tuple[str, ...] = ()
    promote: tuple[str, ...] = ()
    kill: tuple[str, ...] = ()
    discharge: tuple[str, ...] = ()
    rescue: tuple[str, ...] = ()
    freed: tuple[str, ...] = ()
    damage: tuple[str, ...] = ()
    repair: tuple[str, ...] = ()
    scar: dict[str, str] = field(default_factory=dict)
    deed: dict[str, str] = field(default_factory=dict)
    nickname: dict[str, str] = field(default_factory=dict)
    honour: dict[str, str] = field(default_factory=dict)
    next: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        clean_text(self.text, "the text", 1000)
        for key, limit in _LIMITS.items():
            low = 0 if key == "volunteers" else -limit
            check_range(key, getattr(self, key), low, limit)
        for mark in self.marks:
            clean_name(mark, "a scar, deed, nickname or honour")

    @property
    def marks(self) -> tuple[str, ...]:
        tables = (self.scar, self.deed, self.nickname, self.honour)
        return tuple(text for table in tables for text in table.values())


@dataclass(frozen=True)
class StoryChoice(StoryOutcome):
    """One choice. With `needs`, a d6 must show that or more, or else `fail` is what follows."""

    label: str = ""
    needs: int = 0
    fail: StoryOutcome | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        clean_name(self.label, "the label")
        if (self.needs, self.fail) != (0, None) and not (self.fail and 2 <= self.needs <= 6):
            raise InputError("a roll takes both needs (2 to 6) and a [event.choice.fail] table.")


@dataclass(frozen=True)
class StoryEvent:
    """One story event. One that `follows` is reached only through another's `next`.

    It is for armies of its `kinds`, facing those of the kinds that it is `against`. Empty is any.
    It comes in the campaigns of its `systems`.
    """

    id: str
    title: str
    text: str
    choice: tuple[StoryChoice, ...]
    when: tuple[Condition, ...] = ()
    cast: dict[str, Role] = field(default_factory=dict)
    weight: int = 3
    follows: bool = False
    kinds: tuple[Kind, ...] = ()
    against: tuple[Kind, ...] = ()
    systems: tuple[SystemName, ...] = ("army",)

    def __post_init__(self) -> None:
        clean_name(self.id, "the id")
        check_slots(clean_name(self.title, "the title"), ())
        clean_name(self.text, "the text", 1000)
        if not 1 <= len(self.choice) <= MAX_CHOICES:
            raise InputError(f"give 1 to {MAX_CHOICES} choices, not {len(self.choice)}.")
        check_range("weight", self.weight, 1, 100)
        self._check_cast()
        known = [f"{role}{part}" for role in self.cast for part in ("", ".squad")]
        known += [f"{role}.scar" for role, kind in self.cast.items() if kind == "scarred"]
        known += [f"{role}.place" for role, kind in self.cast.items() if kind == "missing"]
        for text in self._texts():
            check_slots(text, [*known, "place", "next_place", "commander", *WORDS])
        for outcome in self.outcomes:
            self._check_targets(outcome)

    def suits(self, ours: Kind, theirs: Collection[Kind]) -> bool:
        return ours in (self.kinds or [ours]) and set(theirs) <= set(self.against or theirs)

    def _check_cast(self) -> None:
        for index, (role, kind) in enumerate(self.cast.items()):
            if role not in ("a", "b", "c"):
                raise InputError(f"{quote(role)} is not a role. Use a, b or c.")
            if kind in INHERITED and not self.follows:
                raise InputError(f'"{kind}" is only for an event with follows = true.')
            if kind in ("comrade", "rival") and not index:
                raise InputError(f'"{kind}" needs another role before it in the cast.')

    def _check_targets(self, outcome: StoryOutcome) -> None:
        present = [role for role, kind in self.cast.items() if kind not in ABSENT]
        missing = [role for role, kind in self.cast.items() if kind == "missing"]
        allowed = {"heal": [*present, ALL], "rescue": [*missing, ALL], "freed": missing}
        allowed["repair"] = allowed["heal"]
        if (outcome.damage or outcome.repair) and self.systems != ("platoon",):
            raise InputError('damage and repair are for tanks. Give systems = ["platoon"].')
        if (outcome.volunteers or outcome.detach or outcome.honour) and self.systems != ("army",):
            raise InputError('volunteers, detach and honour are only for systems = ["army"].')
        for key, targets in vars(outcome).items():
            if key == "next" or not isinstance(targets, tuple | dict):
                continue
            roles = allowed.get(key, present + (missing if isinstance(targets, dict) else []))
            for role in sorted(set(targets) - set(roles)):
                advice = f"Use {listing(roles, 'or')}." if roles else "Nobody in the cast fits."
                raise InputError(f"{key} cannot apply to {quote(role)}. {advice}")

    def _texts(self) -> Iterator[str]:
        yield self.text
        yield from (choice.label for choice in self.choice)
        for outcome in self.outcomes:
            yield from (outcome.text, *outcome.marks)

    @cached_property
    def outcomes(self) -> tuple[StoryOutcome, ...]:
        return (*self.choice, *(choice.fail for choice in self.choice if choice.fail))

    @cached_property
    def slots(self) -> set[str]:
        return slots_in(" ".join(self._texts()))

    @cached_property
    def needs_commander(self) -> bool:
        named = "commander" in self.slots or "eve" in self.when
        return named or any(outcome.commander for outcome in self.outcomes)

    @cached_property
    def promotes(self) -> set[str]:
        return {role for outcome in self.outcomes for role in outcome.promote}

    @cached_property
    def sequels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key for outcome in self.outcomes for key in outcome.next))


def chain_lengths(stories: dict[str, StoryEvent]) -> dict[str, int]:
    """How many more battles each story can take to reach its end. Refuses a broken chain."""
    for story in stories.values():
        for key in story.sequels:
            if key not in stories or not stories[key].follows:
                raise InputError(
                    f"The event {quote(story.id)} leads to {quote(key)}, but no event with "
                    "follows = true has that id."
                )
    lengths: dict[str, int] = {}
    while waiting := [story for story in stories.values() if story.id not in lengths]:
        ready = [story for story in waiting if all(key in lengths for key in story.sequels)]
        if not ready:
            raise InputError(f"The chain from the event {quote(waiting[0].id)} never ends.")
        for story in ready:
            lengths[story.id] = max((lengths[key] + 1 for key in story.sequels), default=0)
    return lengths
