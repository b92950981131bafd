"""The kinds of game. Each one's code is imported when it is first played."""

from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import Any, cast

from lonegeneral.engine.rules import Rules
from lonegeneral.engine.text import find
from lonegeneral.story.teller import Teller

HISTORIES = "histories"
"""The page of rules that a warband's and a platoon's campaigns share."""


@dataclass(frozen=True)
class System:
    """One author's rules. Its `name` sets the look of its pages."""

    name: str
    title: str
    summary: str
    credit: str

    @property
    def kinds(self) -> list["GameKind"]:
        return [kind for kind in GAME_KINDS.values() if kind.system is self]


@dataclass(frozen=True)
class GameKind:
    """One kind of game. `invitation` is its button on the home page."""

    name: str
    title: str
    system: System
    invitation: str
    uses_cards: bool
    has_missions: bool = False

    @property
    def manual(self) -> str:
        """The name of its page of rules."""
        return HISTORIES if self.has_missions else self.name

    def for_setup(self, setup: object) -> "GameKind":
        """A warband's or a platoon's campaign belongs to the system that its missions use."""
        whose = getattr(setup, "system", "") if self.name == "campaign" else ""
        system = {"warband": _POOL, "platoon": _TRACKS}.get(whose)
        if system is None:
            return self
        title = f"{whose.title()} campaign"
        return replace(self, title=title, system=system, uses_cards=True, has_missions=True)

    def rules(self) -> type[Rules[Any, Any]]:
        return cast(
            type[Rules[Any, Any]],
            resolve_name(f"lonegeneral.rules.{self.name}.rules:{self.name.title()}Rules"),
        )

    def teller(self) -> type[Teller[Any, Any]]:
        return cast(
            type[Teller[Any, Any]],
            resolve_name(f"lonegeneral.story.{self.name}:{self.name.title()}Teller"),
        )


SYSTEMS = _POOL, _WARFARE, _TRACKS = (
    System(
        "pool",
        "Deck and Pool",
        "Declare your action and the enemy’s. Draw a card. Spend your dice.",
        "Deck and Pool follows WGP’s “Here’s an idea for solo gaming” (2015).",
    ),
    System(
        "warfare",
        "Grimdark Warfare",
        "Battles with no map, from your own lists, and a fate for every soldier.",
        "Grimdark Warfare follows Wolfdog Artcorner’s “Solo Grimdark Warfare, Version 1”. "
        "Grimdark Future, Age of Fantasy and Army Forge belong to One Page Rules.",
    ),
    System(
        "tracks",
        "Tracks and Turrets",
        "Fog of war for platoons: the deck decides who sees clearly.",
        "Tracks and Turrets follows the post “Song of Tracks and Turrets”, whose author’s name we "
        "do not know, a variant of Ganesha Games’ Song of Blades and Heroes.",
    ),
)
GAME_KINDS = {
    kind.name: kind
    for kind in (
        GameKind("pool", "Deck and Pool", _POOL, "Deal a game", uses_cards=True),
        GameKind("battle", "Grimdark Warfare battle", _WARFARE, "Fight a battle", uses_cards=False),
        GameKind(
            "campaign", "Grimdark Warfare campaign", _WARFARE, "Start a campaign", uses_cards=False
        ),
        GameKind("tracks", "Tracks and Turrets", _TRACKS, "With miniatures", uses_cards=True),
        GameKind("tanks", "Tank battle", _TRACKS, "Tank battle", uses_cards=True),
    )
}


def game_kind(name: str) -> GameKind:
    return GAME_KINDS[find(name, GAME_KINDS, "kind of game called")]
