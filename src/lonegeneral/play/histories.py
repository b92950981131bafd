"""Setting up a warband's or a platoon's campaign."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast, get_args

from lonegeneral.armies.factions import Names
from lonegeneral.armies.model import Army, Unit
from lonegeneral.content.campaign import stories_for
from lonegeneral.content.jobs import JobsFile, check_offers, load_jobs
from lonegeneral.content.kinds import load_kind
from lonegeneral.content.missions import mission_book
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import find, fold, listing, quote
from lonegeneral.play import pool, pool_missions, tanks
from lonegeneral.play.seen import lately_seen
from lonegeneral.rules.battle.options import Options
from lonegeneral.rules.battle.traits import TraitBook
from lonegeneral.rules.campaign.content import Benefit, Perk
from lonegeneral.rules.campaign.missions.terms import PlatoonTerms, WarbandTerms
from lonegeneral.rules.campaign.missions.warband import price
from lonegeneral.rules.campaign.operations.content import Operation
from lonegeneral.rules.campaign.setup import (
    USUAL_BATTLES,
    CampaignSetup,
    Difficulty,
    EnemyList,
    Extras,
    FactionStyle,
    Recruit,
    starting_size,
)
from lonegeneral.rules.campaign.vocabulary import SystemName
from lonegeneral.rules.pool.missions.plan import MissionRequest
from lonegeneral.rules.pool.setting import Setting, Warband
from lonegeneral.rules.tanks.platoons import Platoon
from lonegeneral.saves.store import Store
from lonegeneral.story.pool.words import rule_text

READY_ENEMIES = 5
"""A warband that is given no enemy meets this many of its setting's last ready figures."""
_UNUSED_STAT = 4


@dataclass(frozen=True)
class HistoryRequest:
    """A campaign for a `warband` or a `platoon`, as the player asks for it.

    A warband's `enemy` holds the enemy figures that they own, and `stats` turns that layer on.
    If `fresh`, it prefers words that they have not lately read.
    """

    warband: Warband | None = None
    platoon: Platoon | None = None
    battles: int | None = USUAL_BATTLES
    difficulty: str = "normal"
    enemy: Warband | None = None
    stats: bool = False
    fresh: bool = False

    def __post_init__(self) -> None:
        check_whose(None, self.warband, self.platoon, {}, self.stats)
        _check_enemy(self.platoon, self.enemy)

    @property
    def name(self) -> str:
        return self.warband.title if self.warband else self.platoon.name if self.platoon else ""

    @property
    def system(self) -> SystemName:
        return "warband" if self.warband else "platoon"


def check_whose(
    army: object, warband: object, platoon: object, for_an_army: Mapping[str, object], stats: bool
) -> None:
    """Refuse choices that do not go together. `for_an_army` holds those that only an army has."""
    given = {"an army": army, "a warband": warband, "a platoon": platoon}
    whose = [who for who, name in given.items() if name is not None]
    if len(whose) != 1:
        advice = f"Give one, not {listing(whose)}." if whose else "Give one of them."
        raise InputError(f"A campaign is for {listing(given, 'or')}. {advice}")
    if army is None and (unfit := [name for name, value in for_an_army.items() if value]):
        verb = "are" if unfit[1:] else "is"
        raise InputError(f"{listing(unfit)} {verb} for an army’s campaign, not {whose[0]}’s.")
    if stats and warband is None:
        raise InputError(f"Stats are for a warband’s campaign, not {whose[0]}’s.")


def _check_enemy(platoon: object, enemy: object) -> None:
    if enemy and platoon is not None:
        raise InputError("A platoon’s enemy is made up for each battle, so it cannot be chosen.")


def named_request(
    store: Store,
    warband: str | None,
    platoon: str | None,
    enemies: Sequence[str] = (),
    stats: bool = False,
) -> HistoryRequest:
    """The usual campaign for a warband or a platoon, by their names."""
    _check_enemy(platoon, enemies)
    if enemies[1:]:
        raise InputError("A warband’s campaign has one enemy: the warband of figures that you own.")
    return HistoryRequest(
        warband=None if warband is None else pool.find_warband(warband, store),
        platoon=None if platoon is None else tanks.find_platoon(store, platoon),
        enemy=pool.find_warband(enemies[0], store) if enemies else None,
        stats=stats,
    )


def history_setup(store: Store, wanted: HistoryRequest, seed: int) -> CampaignSetup:
    if wanted.warband:
        return _for_warband(store, wanted, wanted.warband, seed)
    assert wanted.platoon
    return _for_platoon(store, wanted, wanted.platoon.with_designs())


def _for_warband(store: Store, wanted: HistoryRequest, ours: Warband, seed: int) -> CampaignSetup:
    setting = pool.setting_of(ours, store)
    theirs = wanted.enemy or _usual_enemy(store, ours, setting)
    pool.shared_setting(ours, theirs, store)
    book, jobs = (
        mission_book(ours.setting, store.content),
        load_jobs("warband", ours.setting, store.content),
    )
    asked = MissionRequest(seed, setting, ours, theirs, book, stats=wanted.stats)
    taken = {fold(figure.name) for figure in (*ours.figure, *theirs.figure)}
    figures = (*ours.figure, *(f for f in setting.figure if fold(f.name) not in taken))
    units = [_one(figure.name, price(setting, figure)) for figure in figures]
    founders = units[: len(ours.figure)]
    assert jobs.names
    setup = _setup(
        store,
        wanted,
        jobs,
        Army(ours.title, tuple(founders)),
        [Recruit(unit, setting.title, for_sale=unit not in founders) for unit in units],
        EnemyList(theirs.title, tuple(founders), starting_size(Army("", tuple(founders)))),
        replace(jobs.names, places=tuple(inline(site.name)[:36] for site in book.site)),
        _fitting(jobs.operation, asked),
    )
    rules = (
        Benefit(rule.name, rule_text(setting, rule, mine=True)[:200].rstrip("."), perk=Perk(rule))
        for rule in setting.rule
    )
    benefits = {fold(b.name): b for b in (*setup.content.benefits, *rules)}
    return replace(
        setup,
        ours=replace(setup.ours, heroes=tuple(figure.name for figure in ours.figure)),
        content=replace(setup.content, benefits=tuple(benefits.values())),
        wargear=tuple(piece for piece in setup.wargear if fold(piece.benefit.name) not in benefits),
        warband=WarbandTerms(seed, ours, theirs, setting, book, figures, wanted.stats),
    )


def _usual_enemy(store: Store, ours: Warband, setting: Setting) -> Warband:
    """Nameless figures suit a campaign, in which they are met again and again."""
    own = {fold(figure.name) for figure in ours.figure}
    ready = tuple(figure for figure in setting.figure if fold(figure.name) not in own)
    most = min(READY_ENEMIES, (len(ready) + 1) // 2)
    if most < 2:
        return pool_missions.usual_enemy(ours, store)
    return Warband(setting.title, ours.setting, ready[-most:])


def _fitting(jobs: Collection[Operation], asked: MissionRequest) -> list[Operation]:
    """The jobs whose objectives these figures can play."""
    found = []
    for job in jobs:
        with suppress(InputError):
            replace(asked, objective=job.terms.objective)
            found.append(job)
    try:
        check_offers(found)
    except InputError:
        raise InputError(
            f"Too few jobs fit {quote(asked.warband.title)} and its enemy. Check that the "
            "objectives which the files in jobs/ name are still in missions/."
        ) from None
    return found


def _for_platoon(store: Store, wanted: HistoryRequest, ours: Platoon) -> CampaignSetup:
    jobs = load_jobs("platoon", folder=store.content)
    designs = tuple({fold(d.name): d for d in (*tanks.designs(store), *ours.design)}.values())
    units = {design: _one(design.name, design.price()) for design in designs}
    founders = tuple(units[ours.design_of(member)] for member in ours.tank)
    assert jobs.names
    setup = _setup(
        store,
        wanted,
        jobs,
        Army(ours.name, founders),
        [Recruit(unit, "The depot") for unit in units.values()],
        EnemyList("The enemy", founders, ours.price),
        jobs.names,
        jobs.operation,
    )
    return replace(setup, platoon=PlatoonTerms(ours, designs, jobs.tanks))


def _one(name: str, cost: int) -> Unit:
    return Unit(name, 1, _UNUSED_STAT, _UNUSED_STAT, cost)


def _setup(
    store: Store,
    wanted: HistoryRequest,
    jobs: JobsFile,
    army: Army,
    recruits: Sequence[Recruit],
    enemy: EnemyList,
    names: Names,
    operations: Collection[Operation],
) -> CampaignSetup:
    """All that the two have in common."""
    difficulty = find(wanted.difficulty, get_args(Difficulty), "difficulty called")
    look = load_kind("human").look
    return CampaignSetup(
        army=army,
        battles=wanted.battles,
        difficulty=cast(Difficulty, difficulty),
        options=Options(operations=True),
        extras=replace(Extras.all(True), matching=False),
        ours=FactionStyle("", army.name, look, names),
        theirs=FactionStyle("", enemy.name, look.apart_from(look), names),
        recruits=tuple(recruits),
        enemies=(enemy,),
        traits=TraitBook(),
        content=jobs.content,
        stories=stories_for("human", ["human"], store.content, jobs.system),
        seen=lately_seen(store) if wanted.fresh else {},
        theatre=jobs.theatre(operations),
        wargear=jobs.gear,
    )
