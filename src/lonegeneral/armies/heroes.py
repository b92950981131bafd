"""Telling somebody's name ("Zarek Thal") from a post that anybody could hold ("Company Leader")."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from lonegeneral.armies.kinds import Kind
from lonegeneral.armies.model import Army, Unit

_POST_WORDS = """
    abbess abbot acolyte adept admiral agent alchemist alpha ancient apothecary archer
    archivist archmage archon artificer assassin banshee bard baron bearer beast berserker
    biker bishop boss brother brute bully butcher cannoneer canoness cantor captain celestial
    champion chaplain chief chieftain cleric colonel commander commissar construct corporal
    count countess crone daemon demon destroyer director doctor dragon druid duke elder elite
    emperor empress enchantress engineer executioner fanatic father fighter foreman general
    ghost ghoul giant guard guardian gunner harbinger herald hero hitman horror hunter
    inquisitor judge keeper king knight lady leader legate lich lieutenant lord mage magus
    major marshal master matriarch matron mechanic medic mistress monk mother mystic noble
    officer ogre operative oracle overseer paladin patriarch pharaoh pilot preacher priest
    priestess prime prince princess prophet psychic queen raider ranger reaper reaver revenant
    rider robot sage scout seer sentinel sergeant shaman sister slayer sniper soldier sorcerer
    sorceress specialist spirit spy stalker suit thane troll trooper tyrant vampire veteran
    walker warden warlock warrior wight witch wizard wraith
"""
_POSTS = frozenset(_POST_WORDS.split())
_ENDINGS = ("lord", "master", "boss", "mancer", "smith", "chief", "priest", "seer", "bearer")
_TANK_TOUGH = 6
_EPITHET = re.compile(r"""\w,? the \w|\w, \w|["“]""", re.IGNORECASE)
_POST_OF = re.compile(r" of .*", re.IGNORECASE)


def is_hero(unit: Unit) -> bool:
    return unit.size == 1 and any(rule.name == "Hero" for rule in unit.rules)


def is_named(unit: Unit) -> bool:
    """Whether a lone model's name in the list is its own.

    It is if the model is Unique, if the player changed it from the book's, or if it is a hero's
    and does not end in a post.
    """
    if unit.size > 1:
        return False
    if any(rule.name == "Unique" for rule in unit.rules):
        return True
    words = _words(unit.name)
    if unit.book_name:
        return words != _words(unit.book_name) and not all(map(_is_post, words))
    if not (is_hero(unit) and words):
        return False
    holder = _POST_OF.sub("", unit.name)
    return bool(_EPITHET.search(holder)) or not _is_post((_words(holder) or words)[-1])


def named_heroes(
    army: Army, catalogue: Sequence[Unit] = (), kind: Kind | None = None
) -> frozenset[str]:
    """The names that are somebody's own. One that comes twice, or in the catalogue, is not.

    Nor is that of a human army's tank: the soldier is whoever has charge of it.
    """
    copies = Counter(unit.name for unit in (*army.units, *catalogue))
    people = (u for u in army.units if kind != "human" or is_hero(u) or u.tough < _TANK_TOUGH)
    return frozenset(unit.name for unit in people if copies[unit.name] == 1 and is_named(unit))


def with_heroes_named(army: Army, heroes: Collection[str], names: Sequence[str]) -> tuple[str, ...]:
    """A name for each model in turn: a named hero's own, or else the one in `names`."""
    models = (unit.name for unit in army.units for _ in range(unit.size))
    return tuple(own if own in heroes else name for own, name in zip(models, names, strict=True))


def _words(name: str) -> list[str]:
    """Without numbers, and without a mount or a weapon: "Captain 2 on Horse" is a captain."""
    bare = re.sub(r" (?:on|with|in) .*| ?\(.*", "", name.casefold())
    return re.findall(r"[^\W\d_]+", bare)


def _is_post(word: str) -> bool:
    return word in _POSTS or word.removesuffix("s") in _POSTS or word.endswith(_ENDINGS)
