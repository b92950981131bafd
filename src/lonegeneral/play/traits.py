"""The traits that a player's games use: ours, their files, and the names that they have mapped."""

from lonegeneral.content.traits import load_traits
from lonegeneral.engine.errors import NotFoundError
from lonegeneral.engine.text import clean_name, quote, suggest
from lonegeneral.play.shelves import shelf_of
from lonegeneral.rules.battle.traits import TraitBook
from lonegeneral.saves.shelf import Shelf
from lonegeneral.saves.store import Store


def _mappings(store: Store) -> Shelf[str]:
    return shelf_of(store, "trait mapping")


def trait_book(store: Store) -> TraitBook:
    return load_traits(store.content, _mappings(store).all())


def map_trait(store: Store, name: str, known: str) -> None:
    """Play the rule `name` as the trait `known`, in games that start from now on."""
    name, known = clean_name(name, "the trait's name"), clean_name(known, "the known trait")
    book = load_traits(store.content)
    if book.find(known) is None:
        advice = suggest(known, sorted(trait.name for trait in book.traits))
        raise NotFoundError(f"There is no trait called {quote(known)}. {advice}")
    shelf = _mappings(store)
    shelf.put(name, known, replacing=name)


def unmap_trait(store: Store, name: str) -> None:
    _mappings(store).remove(name)
