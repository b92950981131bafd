"""The five kinds of army, and what each calls being hurt. A kind never changes a rule."""

from dataclasses import dataclass
from typing import Literal, cast, get_args

from lonegeneral.engine.text import find

Kind = Literal["human", "brute", "machine", "swarm", "undead"]
KINDS: tuple[Kind, ...] = get_args(Kind)
EXAMPLES: dict[Kind, str] = {
    "human": "people, elves, dwarves",
    "brute": "orcs, ogres, beastfolk",
    "machine": "robots, constructs",
    "swarm": "hives, insects",
    "undead": "skeletons, ghosts",
}
UNCREWED: tuple[Kind, ...] = ("machine", "swarm")
"""The kinds whose tanks and monsters are soldiers themselves, with nobody in charge of them."""


@dataclass(frozen=True)
class Harm:
    """One kind's words for hurt and death. Each field is named for the human word."""

    dead: str
    killed: str
    died: str
    dies: str
    buried: str
    injured: str
    injury: str
    wounded: str
    shaken: str
    heal: str
    heals: str
    healed: str

    def word(self, condition: str) -> str:
        """For a fate or a condition, such as "dead", "shaken" or "left"."""
        return "left behind" if condition == "left" else str(vars(self).get(condition, condition))


HARM: dict[Kind, Harm] = {
    "human": Harm(
        "dead", "killed", "died", "dies", "buried",
        "injured", "injury", "wounded", "shaken", "heal", "heals", "healed",
    ),
    "brute": Harm(
        "dead", "slain", "died", "dies", "howled for",
        "mauled", "mauling", "bloodied", "dazed", "mend", "mends", "mended",
    ),
    "machine": Harm(
        "destroyed", "destroyed", "was destroyed", "is destroyed", "wrote off",
        "damaged", "fault", "dented", "stalled", "refit", "is repaired", "repaired",
    ),
    "swarm": Harm(
        "dead", "killed", "died", "dies", "reclaimed",
        "maimed", "maiming", "cracked", "stunned", "regrow", "regrows", "regrown",
    ),
    "undead": Harm(
        "unmade", "unmade", "was unmade", "is unmade", "laid to rest",
        "broken", "break", "tattered", "rattled", "mend", "mends", "mended",
    ),
}  # fmt: skip


def large_model(kind: Kind, soldier: str, unit: str) -> str:
    """What a tank or a monster is called: "Orlo’s Lancer", or "Cog the Lancer"."""
    return f"{soldier} the {unit}" if kind in UNCREWED else f"{soldier}’s {unit}"


def read_kind(text: str) -> Kind:
    return cast(Kind, find(text, KINDS, "kind of army called"))
