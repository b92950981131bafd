"""The kinds of game. Each one's code is imported when it is first played."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, cast

from lonegeneral.engine.rules import Rules
from lonegeneral.engine.text import find
from lonegeneral.story.teller import Teller

POOL_CREDIT = "Deck and Pool follows WGP’s “Here’s an idea for solo gaming” (2015)."
WARFARE_CREDIT = (
    "Grimdark Warfare follows Wolfdog Artcorner’s “Solo Grimdark Warfare, Version 1”. "
    "Grimdark Future, Age of Fantasy and Army Forge belong to One Page Rules."
)
TRACKS_CREDIT = (
    "Tracks and Turrets follows the post “Song of Tracks and Turrets”, whose author’s name we "
    "do not know, a variant of Ganesha Games’ Song of Blades and Heroes."
)


@dataclass(frozen=True)
class GameKind:
    """One kind of game. `mood` is its system, which sets the look of its pages."""

    name: str
    title: str
    mood: str
    credit: str
    uses_cards: bool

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


GAME_KINDS = {
    kind.name: kind
    for kind in (
        GameKind("pool", "Deck and Pool", "pool", POOL_CREDIT, True),
        GameKind("battle", "Grimdark Warfare battle", "warfare", WARFARE_CREDIT, False),
        GameKind("campaign", "Grimdark Warfare campaign", "warfare", WARFARE_CREDIT, False),
        GameKind("tracks", "Tracks and Turrets", "tracks", TRACKS_CREDIT, True),
        GameKind("tanks", "Tank battle", "tracks", TRACKS_CREDIT, True),
    )
}


def game_kind(name: str) -> GameKind:
    return GAME_KINDS[find(name, GAME_KINDS, "kind of game called")]
