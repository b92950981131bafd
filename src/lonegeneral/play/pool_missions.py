"""Asking for a generated mission by the names of warbands."""

from dataclasses import dataclass
from typing import get_args

from lonegeneral.content.missions import mission_book
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import find, fold, quote
from lonegeneral.play import pool
from lonegeneral.rules.pool.missions import balancing
from lonegeneral.rules.pool.missions.plan import MissionRequest
from lonegeneral.rules.pool.scenario import Difficulty
from lonegeneral.rules.pool.setting import MOST_FIGURES, Warband
from lonegeneral.rules.pool.state import PoolSetup
from lonegeneral.saves.store import Store
from lonegeneral.story.blocks import Paragraph
from lonegeneral.story.pool.briefing import balance_text

RANDOM = "random"
"""The scenario that stands for a generated mission."""
DIFFICULTIES: dict[str, Difficulty] = {level: level for level in get_args(Difficulty)}


def any_setup(
    seed: int,
    goal: int | None = None,
    scenario: str | None = None,
    *,
    warband: str | None = None,
    enemy: str | None = None,
    difficulty: str | None = None,
    objective: str | None = None,
    store: Store | None = None,
    progress: balancing.Progress = lambda done: None,
    miniatures: bool = False,
    **rules: bool | None,
) -> PoolSetup:
    """As `pool.setup`, or else the seed's mission for the scenario "random".

    With no warband, a scenario of the player's that has that name is still theirs.
    """
    if fold(scenario or "") != RANDOM or (
        not warband and RANDOM in map(fold, pool.scenarios(store))
    ):
        if difficulty is not None or objective is not None:
            raise InputError(
                "A difficulty or an objective is for a generated mission: the scenario "
                f"{quote(RANDOM)}."
            )
        return pool.setup(
            goal,
            scenario,
            warband=warband,
            enemy=enemy,
            miniatures=miniatures,
            store=store,
            **rules,
        )
    if goal is not None:
        raise InputError("A generated mission has its own objective: add no goal.")
    if not warband:
        raise InputError("A generated mission needs your warband, such as free-company.")
    asked = request(
        seed, warband, enemy, difficulty, objective, store=store, miniatures=miniatures, **rules
    )
    return balancing.generate(asked, progress)


def request(
    seed: int,
    warband: str,
    enemy: str | None = None,
    difficulty: str | None = None,
    objective: str | None = None,
    *,
    store: Store | None = None,
    miniatures: bool = False,
    stats: bool | None = None,
    special_rules: bool | None = None,
    outnumbering: bool | None = None,
    softening: bool | None = None,
) -> MissionRequest:
    """Left as None, a mission is normal, with special rules and outnumbering, and no stats."""
    mine = pool.find_warband(warband, store)
    theirs = pool.find_warband(enemy, store) if enemy else usual_enemy(mine, store)
    return MissionRequest(
        seed,
        pool.shared_setting(mine, theirs, store),
        mine,
        theirs,
        mission_book(mine.setting, store.content if store else None),
        DIFFICULTIES[
            find("normal" if difficulty is None else difficulty, DIFFICULTIES, "difficulty")
        ],
        objective or "",
        stats=bool(stats),
        special_rules=special_rules is not False,
        outnumbering=outnumbering is not False,
        softening=softening,
        miniatures=miniatures,
    )


@dataclass(frozen=True)
class Tuned(Paragraph):
    """A lab job's result: it says how hard a mission came out, and holds what remakes it."""

    tuning: balancing.Tuning


def tuned(asked: MissionRequest, progress: balancing.Progress) -> list[Tuned]:
    tuning = balancing.tune(asked, progress)
    return [Tuned(balance_text(balancing.mission(asked, tuning)), tuning)]


def usual_enemy(mine: Warband, store: Store | None = None) -> Warband:
    """The setting's last other warband or, with none, one of each of its ready figures."""
    for band in reversed(pool.warbands(store).values()):
        if fold(band.setting) == fold(mine.setting) and band != mine:
            return band
    setting = pool.setting_of(mine, store)
    if not setting.figure:
        raise InputError(
            f"{quote(setting.title)} has no other warband and no ready figures. Make a warband "
            "of the enemy figures that you own."
        )
    return Warband(setting.title, mine.setting, setting.figure[-MOST_FIGURES:])
