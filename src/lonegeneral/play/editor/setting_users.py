"""What rests on a setting: scenarios, warbands and house rules.

They follow its renames, and a change that would still break one of them is a fault of the setting.
"""

import copy
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from lonegeneral.codec import dump, load
from lonegeneral.content.missions import mission_files
from lonegeneral.engine.checks import PlacedError
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import fold, listing, quote
from lonegeneral.play import pool
from lonegeneral.play.editor import files
from lonegeneral.play.editor.changes import renamed
from lonegeneral.play.editor.outline import Tables
from lonegeneral.play.shelves import shelf_of
from lonegeneral.rules.pool.scenario import Scenario
from lonegeneral.rules.pool.setting import HouseRule, Setting, Warband
from lonegeneral.rules.pool.state import PoolSetup
from lonegeneral.saves.store import Store

T = TypeVar("T", Scenario, Warband, HouseRule)


@dataclass(frozen=True)
class Rename:
    """Of an entry in one of a setting's lists."""

    key: str
    old: str
    new: str


def misfits(
    store: Store, name: str, setting: Setting, renames: Sequence[Rename]
) -> list[PlacedError]:
    """What is in play now, and would not be with the setting changed to this."""
    found = []
    for house in pool.house_rules(store, name):
        try:
            setting = _following(house, renames).added_to(setting)
        except InputError as error:
            if _fits_now(store, house):
                told = f"Your house rule {quote(house.rule.name)} would no longer fit. {error}"
                found.append(PlacedError(told, "rule"))
    for key, scenario in _of(name, pool.scenarios(store)).items():
        changed = _following(scenario, renames if files.found(store, "pool-scenarios", key) else ())
        try:
            PoolSetup(setting=setting, scenario=changed)
        except InputError as error:
            gone = {p.figure for _, p in changed.placements} - {f.name for f in setting.figure}
            told = (
                f"The scenario {quote(scenario.title)} needs {listing(map(quote, sorted(gone)))}. "
                "Take that out of the scenario, or add it here again."
            )
            found.append(PlacedError(told if gone else str(error), "figure"))
    for key, band in _of(name, pool.warbands(store)).items():
        is_ours = files.is_ours("warbands", key) and not files.found(store, "warbands", key)
        try:
            for figure in _following(band, () if is_ours else renames).figure:
                setting.check(figure)
        except InputError as error:
            if not pool.faults([band], store):
                found.append(
                    PlacedError(
                        f"The warband {quote(band.title)} would no longer fit. {error}", "rule"
                    )
                )
    return found


def carry(store: Store, name: str, renames: Sequence[Rename]) -> None:
    """Make the renames in all that names this setting, unfinished scenarios too."""
    for kind, path, tables in list(_files_of(store, name)):
        changed = copy.deepcopy(tables)
        with suppress(TypeError, AttributeError):  # written by hand, and skipped for its shape
            _follow(kind, changed, renames)
            if changed != tables:
                files.write(path, changed)
    for shelf in (shelf_of(store, "warband"), shelf_of(store, "house rule")):
        for key, user in _of(name, shelf.all()).items():
            if (followed := _following(user, renames)) != user:
                shelf.put(key, followed, key)


def titles(store: Store, name: str) -> list[str]:
    """Of the player's scenarios, warbands and missions files that need this setting."""
    bands = _of(name, pool.stored_warbands(store).all()).values()
    in_files = (str(tables.get("title", path.stem)) for _, path, tables in _files_of(store, name))
    books = mission_files(store.content).items()
    voices = (f"missions/{key}.toml" for key, book in books if fold(book.setting) == fold(name))
    return list(dict.fromkeys([*in_files, *(band.title for band in bands), *voices]))


def forget_house_rules(store: Store, name: str) -> None:
    for house in pool.house_rules(store, name):
        pool.remove_house_rule(store, name, house.rule.name)


def _fits_now(store: Store, house: HouseRule) -> bool:
    with suppress(InputError):
        return bool(pool.find_setting(house.setting, store))
    return False


def _of(name: str, users: dict[str, T]) -> dict[str, T]:
    return {key: user for key, user in users.items() if fold(user.setting) == fold(name)}


def _files_of(store: Store, name: str) -> Iterator[tuple[type, Path, Tables]]:
    for kind, topic in ((Scenario, "pool-scenarios"), (Warband, "warbands")):
        for path in files.own_paths(store, topic):
            try:
                tables = files.tables_in(path)
            except InputError:
                continue
            if fold(str(tables.get("setting"))) == fold(name):
                yield kind, path, tables


def _following(user: T, renames: Sequence[Rename]) -> T:
    tables = dump(user)
    _follow(type(user), tables, renames)
    return load(tables, type(user), "After the renaming")


def _follow(kind: type, tables: Tables, renames: Sequence[Rename]) -> None:
    for rename in renames:
        _FOLLOWERS[kind](tables, rename)


def _swap(table: Tables, key: str, rename: Rename) -> None:
    if key in table:
        held = renamed(table[key], rename.old, rename.new)
        table[key] = list(dict.fromkeys(held)) if isinstance(held, list) else held


def _in_scenario(tables: Tables, rename: Rename) -> None:
    """One with no name of its own goes by the new one, unless another has that."""
    placements = [*tables.get("player", ()), *tables.get("enemy", ())]
    taken = {fold(p.get("name") or p.get("figure", "")) for p in placements} - {fold(rename.old)}
    for placed in placements:
        if rename.key != "figure" or placed.get("figure") != rename.old:
            continue
        placed["figure"] = rename.new
        if not placed.get("name") and fold(rename.new) in taken:
            placed["name"] = rename.old
        elif not placed.get("name"):
            for stage in tables.get("stage", ()):
                _swap(stage, "figures", rename)


def _in_warband(tables: Tables, rename: Rename) -> None:
    for figure in tables.get("figure", ()):
        _swap(figure, {"rule": "rules", "action": "skills"}.get(rename.key, ""), rename)


def _in_house_rule(tables: Tables, rename: Rename) -> None:
    if rename.key == "figure":
        _swap(tables, "figures", rename)
    elif rename.key == "action":
        _swap(tables["rule"], "action", rename)


_FOLLOWERS: dict[Any, Callable[[Tables, Rename], None]] = {
    Scenario: _in_scenario,
    Warband: _in_warband,
    HouseRule: _in_house_rule,
}
