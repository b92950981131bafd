"""Guessing an army's kind from the words in its list."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from lonegeneral.armies.kinds import KINDS, Kind
from lonegeneral.armies.model import Army, Unit

_SIGNS: dict[Kind, str] = {
    "human": "human men man elf elves elven dwarf dwarves dwarven halfling gnome infantry brother "
    "sister knight guard guardsmen marine militia trooper ranger rifleman riflemen pikemen recruit "
    "veteran sapper cultist inquisitor paladin peasant mercenary pirate rebel empire duchy kingdom",
    "brute": "orc ork orcish goblin hobgoblin grot greenskin ogre troll giant brute beastman "
    "beastmen beastfolk minotaur gnoll kobold ratman ratmen ratfolk rat saurian lizardman "
    "lizardmen lizardfolk demon daemon fiend imp mutant boyz warboss mob cyclops yeti ape treeman "
    "treemen tree branch",
    "machine": "robot robotic bot android droid automaton automata machine mechanical clockwork "
    "construct golem synth synthetic servitor sentinel self-repair protocol mainframe",
    "swarm": "swarm hive brood bug insect insectoid spore larva larvae grub locust mantis wasp "
    "beetle ant termite roach arachnid spider chitin carapace mandible stinger pheromone synapse "
    "bio xeno",
    "undead": "undead dead skeleton skeletal zombie ghoul ghost ghostly wraith spectre specter "
    "spectral banshee vampire vampiric mummy mummies mummified lich liche wight revenant "
    "necromancer tomb grave barrow crypt bone ossified corpse phantom deathless",
}
_KIND_OF = {word: kind for kind, words in _SIGNS.items() for word in words.split()}
# What it counts for when the whole of it points one way. With no sign, an army is human.
_BOOK, _NAME, _UNITS, _HUMAN_ANYWAY = 9, 4, 10, 2
_BY_NAME, _BY_RULE, _BY_WEAPON = 1, 0.8, 0.4
_MOST_CLUES = 3


@dataclass(frozen=True)
class KindGuess:
    """`clues` are the list's own words that point to it, the most telling first."""

    kind: Kind
    clues: tuple[str, ...]


def guess_kind(army: Army) -> KindGuess:
    """Each unit has a say in step with its cost, so that one robot does not make a robot army."""
    scores = {kind: defaultdict[str, float](float) for kind in KINDS}

    def vote(signs: Iterable[tuple[Kind, str]], weight: float) -> None:
        signs = list(signs)
        for kind, word in signs:
            scores[kind][word] += weight / len(signs)

    vote(_signs(army.book), _BOOK)
    vote(_signs(army.name), _NAME)
    total = sum(unit.cost + 1 for unit in army.units)
    for unit in army.units:
        for signs, weight in _evidence(unit):
            vote(signs, weight * _UNITS * (unit.cost + 1) / total)
    totals = {kind: sum(scores[kind].values()) for kind in KINDS}
    totals["human"] += _HUMAN_ANYWAY
    best = max(KINDS, key=totals.__getitem__)
    return KindGuess(best, tuple(w for w, _ in Counter(scores[best]).most_common(_MOST_CLUES)))


def _evidence(unit: Unit) -> Iterator[tuple[list[tuple[Kind, str]], float]]:
    yield list(_signs(f"{unit.name} {unit.book_name}")), _BY_NAME
    yield [sign for rule in unit.rules for sign in _signs(rule.name)], _BY_RULE
    yield [sign for weapon in unit.weapons for sign in _signs(weapon.name)], _BY_WEAPON


@lru_cache(maxsize=1024)
def _signs(text: str) -> tuple[tuple[Kind, str], ...]:
    """A human word counts only alone: Skeleton Knights are not half human."""
    words = re.findall(r"self-repair|[^\W\d_]+", text.casefold())
    known = (word if word in _KIND_OF else word.removesuffix("s") for word in words)
    found = [(_KIND_OF[word], word) for word in known if word in _KIND_OF]
    return tuple([sign for sign in found if sign[0] != "human"] or found)
