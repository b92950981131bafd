"""What a warband's or a platoon's campaign is made of, from `jobs/*.toml`."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal

from lonegeneral.armies.factions import Names
from lonegeneral.content.campaign import FactionWords
from lonegeneral.content.files import load_topic
from lonegeneral.content.missions import mission_files
from lonegeneral.content.pool import settings
from lonegeneral.engine.checks import check_unique
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name, find, fold, quote, suggest
from lonegeneral.rules.campaign.content import Benefit, CampaignContent, Voice, Wargear
from lonegeneral.rules.campaign.missions.tank_battle import OBJECTIVES
from lonegeneral.rules.campaign.operations.content import Operation, Theatre
from lonegeneral.rules.campaign.operations.terms import GroundKind, ObjectiveKind
from lonegeneral.rules.tanks.platoons import LONGEST_NAME

_LISTS = ("operation", "ground", "objective", "benefit", "wargear")
"""Those to which each file adds. In the rest, a setting's own replace those for all."""
_ARMY_KEYS = (
    "own", "squad", "aftermath", "order", "hireling", "effects", "exchanges", "both", "ours",
    "theirs", "terrain", "table", "goal", "share", "target", "worth", "fielded", "markers",
)  # fmt: skip
_IDLE_KEYS = {
    "warband": (*_ARMY_KEYS, "tanks", "quality", "leader", "radios", "repairs"),
    "platoon": (*_ARMY_KEYS, "setting", "rule", "wounds"),
}
"""Those that its tables share with others, and that would do nothing in this system."""


@dataclass(frozen=True)
class GearEntry(Benefit):
    rp: float = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0.1 <= self.rp <= 5:
            raise InputError(f"rp must be from 0.1 to 5, not {self.rp:g}.")


@dataclass(frozen=True)
class JobsFile:
    """For every campaign of its `system`, or for those in one `setting`.

    `called` gives a setting's own names for benefits and wargear, and `tanks` are for new tanks.
    """

    system: Literal["warband", "platoon"]
    setting: str = ""
    operation: tuple[Operation, ...] = ()
    ground: tuple[GroundKind, ...] = ()
    objective: tuple[ObjectiveKind, ...] = ()
    benefit: tuple[Benefit, ...] = ()
    wargear: tuple[GearEntry, ...] = ()
    voice: tuple[Voice, ...] = ()
    names: Names | None = None
    tanks: tuple[str, ...] = ()
    scars: tuple[str, ...] = ()
    words: dict[str, str] = field(default_factory=dict)
    called: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for table in _LISTS:
            check_unique(f"{table} tables", map(_key, getattr(self, table)))
        FactionWords(self.scars, self.words)
        for name in (*self.tanks, *self.called.values()):
            clean_name(name, "a name in tanks or called", LONGEST_NAME)
        for at, entry in self._entries():
            for key in _given(entry):
                if key in _IDLE_KEYS[self.system]:
                    raise InputError(f"at {at}{key}: it does nothing for a {self.system}.")

    def _entries(self) -> Iterator[tuple[str, object]]:
        """Each table, and its place in the file."""
        yield "", self
        for table in _LISTS:
            for entry in getattr(self, table):
                at = f"{table} {quote(_key(entry))} > "
                yield at, entry
                parts = ((key, getattr(entry, key, None)) for key in ("reward", "asset", "perk"))
                yield from ((f"{at}{key} > ", part) for key, part in parts if part)

    @property
    def content(self) -> CampaignContent:
        benefits = tuple(self._named(benefit) for benefit in self.benefit)
        return CampaignContent(benefits, self.scars, self.voice, self.words)

    @property
    def gear(self) -> tuple[Wargear, ...]:
        return tuple(Wargear(self._named(entry), entry.rp) for entry in self.wargear)

    def _named(self, given: Benefit) -> Benefit:
        name, perk = self.called.get(given.name, given.name), given.perk
        if perk and perk.rule:
            perk = replace(perk, rule=replace(perk.rule, name=name))
        return Benefit(
            name, given.text, given.rank, recon=given.recon, combat=given.combat, perk=perk
        )

    def theatre(self, operations: Collection[Operation]) -> Theatre:
        """A warband's objectives are the mission generator's, so any name will do here."""
        named = (job.terms.objective for job in operations)
        aims = {name: ObjectiveKind(name, "To do", "-", "-") for name in named}
        aims |= {aim.id: aim for aim in self.objective}
        return Theatre("future", tuple(operations), {g.id: g for g in self.ground}, aims)


def job_files(folder: Path | None = None) -> dict[str, JobsFile]:
    ours = load_topic("jobs", JobsFile)

    def check(name: str, files: Mapping[str, JobsFile]) -> None:
        file, replaced = files[name], ours.get(name)
        if file is replaced:
            return
        if file.setting:
            find(file.setting, settings(folder), "setting")
        if file.system == "warband" and file.operation:
            books = mission_files(folder).values()
            _check_terms(file, "objective", [aim.name for book in books for aim in book.objective])
        for changed in filter(None, (file, replaced)):
            _check(_merged(files.values(), changed.system, changed.setting))

    return load_topic("jobs", JobsFile, folder, check)


def load_jobs(
    system: Literal["warband", "platoon"], setting: str = "", folder: Path | None = None
) -> JobsFile:
    """Ours and the player's as one. A later entry replaces one with the same id or name."""
    return _merged(job_files(folder).values(), system, setting)


def _merged(
    files: Collection[JobsFile], system: Literal["warband", "platoon"], setting: str
) -> JobsFile:
    general = [file for file in files if file.system == system and not file.setting]
    own = [
        f for f in files if f.system == system and f.setting and fold(f.setting) == fold(setting)
    ]
    both = general + own
    lists = {
        table: tuple({_key(e): e for file in both for e in getattr(file, table)}.values())
        for table in _LISTS
    }
    for table in ("voice", "tanks", "scars"):
        found = [tuple(e for file in side for e in getattr(file, table)) for side in (own, general)]
        lists[table] = found[0] or found[1]
    return JobsFile(
        system,
        setting,
        names=next((file.names for file in reversed(both) if file.names), None),
        words={slot: word for file in both for slot, word in file.words.items()},
        called={name: own_name for file in both for name, own_name in file.called.items()},
        **lists,
    )


def _key(entry: object) -> str:
    return str(getattr(entry, "id", None) or getattr(entry, "name", ""))


def _given(entry: Any) -> list[str]:
    """The keys that are not at their defaults."""
    return [f.name for f in fields(entry) if f.default not in (MISSING, getattr(entry, f.name))]


def _check(whole: JobsFile) -> None:
    """A campaign must be able to begin with it, and always have something to offer."""
    if not whole.names or (whole.system == "platoon" and not whole.tanks):
        raise InputError("this leaves no names, or no names for tanks. Give some.")
    names = [b.name for b in (*whole.content.benefits, *(piece.benefit for piece in whole.gear))]
    check_unique("benefits and pieces of wargear", names)
    _check_terms(whole, "ground", [ground.id for ground in whole.ground])
    if whole.system == "platoon":
        _check_terms(whole, "objective", [a.id for a in whole.objective if a.id in OBJECTIVES])
    check_offers(whole.operation)


def _check_terms(file: JobsFile, key: str, ids: list[str]) -> None:
    for job in file.operation:
        if (given := getattr(job.terms, key)) not in ids:
            raise InputError(
                f"at operation {quote(job.id)} > terms > {key}: there is no {key} "
                f"{quote(given)}. {suggest(given, ids)}"
            )


def check_offers(operations: Collection[Operation]) -> None:
    always = [
        job
        for job in operations
        if not (job.asset or job.after_defeat or job.reward.rescue or job.reward.wargear)
    ]
    for final, what in ((True, "final operation"), (False, "operation that is always on offer")):
        if all(job.final != final for job in always):
            raise InputError(f"this leaves no {what}. Add one.")
