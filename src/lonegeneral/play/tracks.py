"""Setting up a game of Tracks and Turrets with miniatures."""

import os
from pathlib import Path

from lonegeneral.content.files import MAX_CONTENT_BYTES, load_topic, read_file, read_toml
from lonegeneral.content.problems import asking_for
from lonegeneral.engine.errors import InputError, NotFoundError
from lonegeneral.engine.text import find, fold, quote, shortened
from lonegeneral.play.shelves import shelf_of
from lonegeneral.rules.tracks.forces import Forces
from lonegeneral.saves.shelf import Shelf
from lonegeneral.saves.store import Store

DEFAULT_FORCES = "armour"


def shelf(store: Store) -> Shelf[Forces]:
    return shelf_of(store, "line-up")


def ready_made(store: Store) -> dict[str, Forces]:
    """The forces files that ship with the app, and those in the player's content folder."""
    return load_topic("forces", Forces, store.content)


def ready_made_on_offer(store: Store) -> dict[str, Forces]:
    """One whose name a stored line-up has too is offered as "NAME (ready-made)"."""
    stored = set(map(fold, shelf(store).names()))
    return {
        f"{name} (ready-made)" if fold(name) in stored else name: forces
        for name, forces in ready_made(store).items()
    }


def line_ups(store: Store) -> dict[str, Forces]:
    return shelf(store).all() | ready_made_on_offer(store)


def save(store: Store, name: str, forces: Forces, replacing: str | None = None) -> str:
    """With no name, it is called after its sides."""
    name = name.strip() or shelf(store).free_name(shortened(" v ".join(forces.names), 70))
    if not replacing and fold(name) in map(fold, ready_made_on_offer(store)):
        raise InputError(f"{quote(name)} is a ready-made line-up. Choose another name.")
    return shelf(store).put(name, forces, replacing)


def named(store: Store, name: str) -> Forces:
    """Stored forces or, failing that, ready-made ones."""
    if name in shelf(store):
        return shelf(store).get(name)
    with asking_for("forces", name):
        known = ready_made_on_offer(store)
        return known[find(name, [*known, *shelf(store).names()], "forces file or line-up called")]


def setup(store: Store, forces: str | os.PathLike[str] | None = None) -> Forces:
    """Forces from a file, or by their name. With neither, two tank platoons."""
    if forces is None:
        return ready_made(store)[DEFAULT_FORCES]
    path = Path(forces)
    if isinstance(forces, str) and not os.path.isfile(path):  # noqa: PTH113 (never raises)
        try:
            return named(store, forces)
        except NotFoundError:
            if not (path.suffix or path.parent.name or os.path.exists(path)):  # noqa: PTH110
                raise
    return read_toml(read_file(path, MAX_CONTENT_BYTES), Forces, str(path))
