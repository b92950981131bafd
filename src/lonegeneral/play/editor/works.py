"""A setting or a scenario that is open in the editor.

Every change is stored at once. One that passes the checks goes into play; one that does not is
kept as unfinished, while the last version that passed plays on.
"""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lonegeneral import codec
from lonegeneral.content.files import BUILT_IN, file_named, read_content
from lonegeneral.content.problems import collecting
from lonegeneral.engine.checks import PlacedError, within
from lonegeneral.engine.errors import InputError, NotFoundError
from lonegeneral.engine.text import clean_name, find, fold, listing, quote
from lonegeneral.play.editor import changes, files, setting_users
from lonegeneral.play.editor.faults import Fault, placed
from lonegeneral.play.editor.outline import Entry, Outline, Tables
from lonegeneral.play.editor.pool_scenario import POOL_SCENARIO
from lonegeneral.play.editor.setting import SETTING
from lonegeneral.play.editor.setting_users import Rename
from lonegeneral.play.editor.tank_scenario import TANK_SCENARIO
from lonegeneral.rules.pool.checks import LONGEST_NAME
from lonegeneral.saves.files import explained
from lonegeneral.saves.store import Store

OUTLINES = {outline.topic: outline for outline in (SETTING, POOL_SCENARIO, TANK_SCENARIO)}
_NOTES = "editor"


@dataclass(frozen=True)
class Notes:
    """What an unfinished file remembers: the finished one that it began from, and its renames."""

    began_from: str = ""
    renames: tuple[Rename, ...] = ()


@dataclass
class Work:
    outline: Outline
    name: str
    root: Entry
    began_from: str = ""
    renames: list[Rename] = field(default_factory=list)

    @property
    def store(self) -> Store:
        return self.root.store

    @property
    def title(self) -> str:
        return self.root.name or self.name

    @property
    def finished_file(self) -> Path | None:
        return files.found(self.store, self.outline.topic, self.name)

    @property
    def unfinished_file(self) -> Path | None:
        return files.found(self.store, files.unfinished(self.outline.topic), self.name)

    @property
    def is_in_play(self) -> bool:
        """Whether games use it just as it is here."""
        return not self.unfinished_file and not self.faults

    @property
    def was_changed_by_hand(self) -> bool:
        """Whether finishing it would overwrite what was since done to the finished file."""
        return bool(self.unfinished_file) and self.began_from != _version(self.finished_file)

    @cached_property
    def faults(self) -> list[Fault]:
        return [placed(self.root, error) for error in self._errors()]

    def _errors(self) -> list[PlacedError]:
        if errors := codec.faults(self.root.table, self.outline.root.kind):
            return errors
        value = self.root.loaded()
        try:
            with within():
                self.outline.check(self.store, self.name, value)
        except PlacedError as error:
            return [error]
        if self.outline is SETTING:
            return setting_users.misfits(self.store, self.name, value, self.renames)
        return []

    def fill(self, entry: Entry, answers: changes.Answers) -> None:
        old = entry.name
        changes.fill(entry, answers)
        if self.outline is SETTING and entry.parent and entry.name != old:
            self.renames.append(Rename(entry.part.key, old, entry.name))

    def save(self) -> None:
        self.outline.tidy(self.root)
        vars(self).pop("faults", None)
        topic = self.outline.topic
        if self.faults:
            notes = codec.dump(Notes(self.began_from, tuple(self.renames)))
            path = files.path_for(self.store, files.unfinished(topic), self.name)
            return files.write(path, self.root.table | {_NOTES: notes})
        files.write(files.path_for(self.store, topic, self.name), self.root.table)
        if self.renames:
            setting_users.carry(self.store, self.name, self.renames)
        self.renames, self.began_from = [], _version(self.finished_file)
        _remove(self.unfinished_file)
        return None

    def discard_changes(self) -> None:
        if not self.finished_file:
            raise InputError("There is no finished version to go back to.")
        _remove(self.unfinished_file)

    @property
    def needed_by(self) -> list[str]:
        """What has to go before this can."""
        if self.outline is not SETTING or files.is_ours(self.outline.topic, self.name):
            return []
        return setting_users.titles(self.store, self.name)

    def delete(self) -> None:
        if users := self.needed_by:
            raise InputError(
                f"{listing(map(quote, users))} would be left with no setting. Delete that first."
            )
        if self.outline is SETTING and not files.is_ours(self.outline.topic, self.name):
            setting_users.forget_house_rules(self.store, self.name)
        _remove(self.unfinished_file)
        _remove(self.finished_file)


def outline_of(topic: str) -> Outline:
    return OUTLINES[find(topic, OUTLINES, "editor for")]


def names(store: Store, outline: Outline) -> list[str]:
    """Of all that the player has of this kind, whether made here or by hand."""
    return sorted({path.stem for path in files.own_paths(store, outline.topic)})


def open_work(store: Store, outline: Outline, name: str) -> Work:
    finished = files.found(store, outline.topic, name)
    path = files.found(store, files.unfinished(outline.topic), name) or finished
    if path is None:
        raise NotFoundError(f"You have no {outline.noun} called {quote(name)}.")
    tables, source = files.tables_in(path), f"{path.parent.name}/{path.name}"
    notes = Notes(_version(finished))
    if path != finished:
        notes = codec.load(tables.pop(_NOTES, {}), Notes, source)
    if not changes.is_editable(outline.root, tables):
        codec.load(tables, outline.root.kind, f"The editor cannot open {source}")
        raise InputError(f"The editor cannot open {source}.")
    root = Entry(outline.root, tables, store)
    return Work(outline, name, root, notes.began_from, list(notes.renames))


def sources(store: Store, outline: Outline) -> dict[str, str]:
    """What a new one can start from, and its label."""
    copies = {name: f"A copy of {each.title}" for name, each in outline.known(store).items()}
    return {label: label for label in outline.starters(store)} | copies


def create(store: Store, outline: Outline, title: str, source: str) -> Work:
    title, topic = clean_name(title, "the title", LONGEST_NAME), outline.topic
    source = find(source, sources(store, outline), "starting point called")
    if any(fold(each.title) == fold(title) for each in outline.known(store).values()):
        raise InputError(
            f"There is already a {outline.noun} called {quote(title)}. Pick another title."
        )
    tables = outline.starters(store).get(source) or _in_play(store, outline, source)
    tables = {"title": title} | {k: v for k, v in tables.items() if k not in ("title", "order")}
    work = Work(outline, files.free_name(store, topic, title), Entry(outline.root, tables, store))
    work.save()
    return work


def _in_play(store: Store, outline: Outline, name: str) -> Tables:
    """The player's file of that name or, if there is none or it is skipped, ours."""
    with collecting() as skipped:
        outline.known(store)
    path = files.found(store, outline.topic, name)
    if path is None or any(problem.path == path for problem in skipped):
        path = file_named(BUILT_IN / outline.topic, name)
    assert path
    return files.tables_in(path)


def _version(path: Path | None) -> str:
    with suppress(InputError):
        return hashlib.sha256(read_content(path)).hexdigest()[:16] if path else ""
    return ""


def _remove(path: Path | None) -> None:
    if path:
        with explained(path):
            path.unlink()
