"""Setting up a game of Deck and Pool, and the warbands and house rules kept for it."""

from collections.abc import Iterable
from typing import TypeVar

from lonegeneral.content import pool as content
from lonegeneral.content.problems import asking_for
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import find, fold, numbered, quote, shortened
from lonegeneral.play.shelves import shelf_of
from lonegeneral.rules.pool.checks import LONGEST_NAME, check_known
from lonegeneral.rules.pool.naming import join
from lonegeneral.rules.pool.scenario import Scenario
from lonegeneral.rules.pool.setting import HouseRule, Setting, Warband
from lonegeneral.rules.pool.state import PoolSetup
from lonegeneral.saves.shelf import Shelf
from lonegeneral.saves.store import Store

Titled = TypeVar("Titled", Scenario, Warband)


def setup(
    goal: int | None = None,
    scenario: str | None = None,
    *,
    warband: str | None = None,
    enemy: str | None = None,
    stats: bool | None = None,
    special_rules: bool | None = None,
    miniatures: bool = False,
    outnumbering: bool | None = None,
    softening: bool | None = None,
    store: Store | None = None,
) -> PoolSetup:
    """A game to `goal` successes, a `scenario`, or one that ends on the player's word.

    `warband` and `enemy` put figures into a game that is no scenario. A layer or an optional rule
    left as None is as the scenario was balanced; two warbands have special rules alone. With a
    `store`, the player's own content, warbands and house rules count too.
    """
    if scenario is not None:
        if goal is not None or warband or enemy:
            raise InputError(
                "A scenario has its own objective and figures: add no goal or warband."
            )
        found = find_scenario(scenario, store)
        return PoolSetup(
            setting=setting_of(found, store),
            scenario=found,
            stats=found.stats if stats is None else stats,
            special_rules=found.special_rules if special_rules is None else special_rules,
            miniatures=miniatures,
            outnumbering=found.outnumbering if outnumbering is None else outnumbering,
            softening=found.softening if softening is None else softening,
        )
    if warband is None and enemy is None:
        return PoolSetup(
            goal,
            stats=bool(stats),
            special_rules=bool(special_rules),
            outnumbering=bool(outnumbering),
            softening=bool(softening),
        )
    if warband is None or enemy is None:
        raise InputError("Figures need two warbands: yours and the enemy's.")
    mine, theirs = find_warband(warband, store), find_warband(enemy, store)
    return PoolSetup(
        goal,
        shared_setting(mine, theirs, store),
        player=mine.figure,
        enemy=join((*mine.figure, *theirs.figure))[len(mine.figure) :],
        stats=bool(stats),
        special_rules=special_rules is not False,
        warbands=(mine.title, theirs.title),
        outnumbering=bool(outnumbering),
        softening=bool(softening),
    )


def shared_setting(mine: Warband, theirs: Warband, store: Store | None = None) -> Setting:
    setting = setting_of(mine, store)
    if setting != setting_of(theirs, store):
        raise InputError(
            f"{quote(mine.title)} is for the setting {quote(mine.setting)}, and "
            f"{quote(theirs.title)} for {quote(theirs.setting)}. Pick two from one setting."
        )
    return setting


def scenarios(store: Store | None = None) -> dict[str, Scenario]:
    return content.scenarios(store.content if store else None)


def find_scenario(name: str, store: Store | None = None) -> Scenario:
    return scenarios(store)[scenario_key(name, store)]


def scenario_key(name: str, store: Store | None = None) -> str:
    with asking_for("pool-scenarios", name):
        return _key_of(name, scenarios(store), "scenario")


def _key_of(name: str, known: dict[str, Titled], what: str) -> str:
    """What was meant by a key, such as a file's name, or by a title."""
    by_title = {fold(entry.title): key for key, entry in reversed(known.items())}
    key = name if name in known else by_title.get(fold(name), name)
    return find(key, known, what)


def settings(store: Store | None = None) -> dict[str, Setting]:
    """Every setting as its file has it, without house rules."""
    return content.settings(store.content if store else None)


def find_setting(name: str, store: Store | None = None) -> Setting:
    """A setting, with the player's house rules for it."""
    key, setting = content.find_setting(name, store.content if store else None)
    for house in house_rules(store, key) if store else ():
        try:
            setting = house.added_to(setting)
        except InputError as error:
            raise InputError(
                f"The house rule {quote(house.rule.name)} no longer fits {setting.title}: {error}"
            ) from None
    return setting


def setting_of(user: Scenario | Warband, store: Store | None = None) -> Setting:
    """The setting that a scenario or a warband names, which must have all that it asks for."""
    try:
        setting = find_setting(user.setting, store)
        for figure in user.figure if isinstance(user, Warband) else ():
            setting.check(figure)
    except InputError as error:
        kind = "warband" if isinstance(user, Warband) else "scenario"
        raise InputError(f"In the {kind} {quote(user.title)}: {error}") from None
    return setting


def faults(bands: Iterable[Warband], store: Store) -> list[str]:
    """Why any of these do not fit their setting, for a list that would otherwise omit them."""
    found = []
    for band in bands:
        try:
            setting_of(band, store)
        except InputError as fault:
            found.append(str(fault))
    return found


def warbands(store: Store | None = None) -> dict[str, Warband]:
    """Stored warbands by their names, then those from files by theirs. None hides another."""
    files = file_warbands(store) if store else content.warbands()
    stored = stored_warbands(store).all() if store else {}
    taken = files.keys() | stored.keys()
    keys = (numbered(name, taken.__contains__) if name in files else name for name in stored)
    return dict(zip(keys, stored.values(), strict=True)) | files


def file_warbands(store: Store) -> dict[str, Warband]:
    return content.warbands(store.content, list(_house_shelf(store).all().values()))


def find_warband(name: str, store: Store | None = None) -> Warband:
    return warbands(store)[warband_key(name, store)]


def warband_key(name: str, store: Store | None = None) -> str:
    with asking_for("warbands", name):
        return _key_of(name, warbands(store), "warband")


def stored_warbands(store: Store) -> Shelf[Warband]:
    return shelf_of(store, "warband")


def save_warband(store: Store, warband: Warband, replacing: str | None = None) -> None:
    setting_of(warband, store)
    title = fold(warband.title)
    for key, band in file_warbands(store).items():
        if title in (fold(key), fold(band.title)) and title != fold(replacing or ""):
            raise InputError(
                f"The name {quote(warband.title)} is taken by a ready-made warband. "
                f"Choose another, such as {quote(copy_title(store, band))}."
            )
    stored_warbands(store).put(warband.title, warband, replacing)


def copy_title(store: Store, warband: Warband) -> str:
    """A free name for a copy."""
    return stored_warbands(store).free_name(f"{shortened(warband.title, LONGEST_NAME - 10)} (copy)")


def house_rules(store: Store, setting: str) -> list[HouseRule]:
    return [house for house in _house_shelf(store).all().values() if house.setting == setting]


def add_house_rule(store: Store, house: HouseRule) -> None:
    setting = find_setting(house.setting, store)
    check_known("The house rule", "figure", house.figures, (f.name for f in setting.figure))
    house.added_to(setting)
    _house_shelf(store).put(_house_name(house.setting, house.rule.name), house)


def remove_house_rule(store: Store, setting: str, name: str) -> None:
    """Games under way keep their own copy of it. A stored warband has to give it up first."""
    name = find(name, (house.rule.name for house in house_rules(store, setting)), "house rule")
    for band in stored_warbands(store).all().values():
        for figure in band.figure:
            if band.setting == setting and name in figure.rules:
                raise InputError(
                    f"{figure.name}, of the warband {quote(band.title)}, has {name}. "
                    "Take it off that figure first."
                )
    _house_shelf(store).remove(_house_name(setting, name))


def _house_shelf(store: Store) -> Shelf[HouseRule]:
    return shelf_of(store, "house rule")


def _house_name(setting: str, rule: str) -> str:
    return f"{rule} ({setting[:36]})"
