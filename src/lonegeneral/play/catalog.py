"""The kinds of game, and the ways to play them. A game's code is imported when it is played."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import Any, cast

from lonegeneral.engine.rules import Rules
from lonegeneral.engine.text import find
from lonegeneral.saves.games import setup_has
from lonegeneral.saves.records import Header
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

    def ways(self, occasion: "Occasion") -> list["Way"]:
        return [way for way in WAYS if way.system is self and way.address(occasion)]


@dataclass(frozen=True)
class Occasion:
    """A player's first choice: one evening or a campaign, with miniatures or without."""

    is_campaign: bool
    has_miniatures: bool

    @property
    def name(self) -> str:
        length = "campaign" if self.is_campaign else "evening"
        return f"{length}-{'table' if self.has_miniatures else 'screen'}"

    @property
    def length(self) -> str:
        return "A campaign" if self.is_campaign else "One evening"

    @property
    def place(self) -> str:
        return "with miniatures" if self.has_miniatures else "on screen"


@dataclass(frozen=True)
class Way:
    """A way to play, and the address of its form for each place where it can be played."""

    system: System
    invitation: str
    summary: str
    on_screen: str = ""
    on_table: str = ""
    is_campaign: bool = False

    def address(self, occasion: Occasion) -> str:
        """Empty if it does not suit the occasion."""
        if occasion.is_campaign != self.is_campaign:
            return ""
        return self.on_table if occasion.has_miniatures else self.on_screen


@dataclass(frozen=True)
class GameKind:
    """One kind of game."""

    name: str
    title: str
    system: System
    uses_cards: bool
    has_missions: bool = False

    @property
    def manual(self) -> str:
        """The name of its page of rules."""
        return HISTORIES if self.has_missions else self.name

    def for_setup(self, setup: object) -> "GameKind":
        """A warband's or a platoon's campaign belongs to the system that its missions use."""
        return self.for_whom(lambda whose: getattr(setup, "system", "") == whose)

    def for_whom(self, belongs_to: Callable[[str], bool]) -> "GameKind":
        systems = {"warband": _POOL, "platoon": _TRACKS} if self.name == "campaign" else {}
        if not (whose := next(filter(belongs_to, systems), "")):
            return self
        system = systems[whose]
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
        GameKind("pool", "Deck and Pool", _POOL, uses_cards=True),
        GameKind("battle", "Grimdark Warfare battle", _WARFARE, uses_cards=False),
        GameKind("campaign", "Grimdark Warfare campaign", _WARFARE, uses_cards=False),
        GameKind("tracks", "Tracks and Turrets", _TRACKS, uses_cards=True),
        GameKind("tanks", "Tank battle", _TRACKS, uses_cards=True),
    )
}
OCCASIONS = {
    occasion.name: occasion
    for occasion in (Occasion(long, table) for long in (False, True) for table in (False, True))
}
WAYS = (
    Way(
        _POOL,
        "Deal a game",
        "Any figures, any objective, two taps an exchange",
        on_table="/new/pool?table=miniatures",
    ),
    Way(
        _POOL,
        "Play a scenario",
        "Fantasy, science fiction or Victorian horror",
        on_screen="/new/pool#scenarios",
        on_table="/new/pool?table=miniatures#scenarios",
    ),
    Way(
        _POOL,
        "A fresh mission",
        "Made and balanced for your warband",
        on_screen="/new/pool/mission",
        on_table="/new/pool/mission?table=miniatures",
    ),
    Way(
        _POOL,
        "Lead a warband",
        "Jobs, loot and scars, and a villain at the end",
        on_screen="/new/campaign/warband",
        on_table="/new/campaign/warband?table=miniatures",
        is_campaign=True,
    ),
    Way(
        _WARFARE,
        "Fight a battle",
        "No map: your Army Forge list, or one of ours",
        on_screen="/new/battle",
    ),
    Way(
        _WARFARE,
        "Raise an army",
        "Operations, promotions and a chronicle",
        on_screen="/new/campaign",
        on_table="/new/campaign?table=miniatures",
        is_campaign=True,
    ),
    Way(
        _TRACKS,
        "Activate your models",
        "Fog of war for a skirmish in any setting",
        on_table="/new/tracks",
    ),
    Way(
        _TRACKS,
        "Tank battle",
        "Platoon against platoon, by our own tank rules",
        on_screen="/new/tanks",
        on_table="/new/tanks?miniatures=1",
    ),
    Way(
        _TRACKS,
        "Command a platoon",
        "Named crews, lasting damage and salvage",
        on_screen="/new/campaign/platoon",
        on_table="/new/campaign/platoon?table=miniatures",
        is_campaign=True,
    ),
)


def game_kind(name: str) -> GameKind:
    return GAME_KINDS[find(name, GAME_KINDS, "kind of game called")]


def saved_kind(db: sqlite3.Connection, game: Header) -> GameKind | None:
    """For a list of games, which loads no rules. A damaged game may have none."""
    kind = GAME_KINDS.get(game.kind)
    return kind and kind.for_whom(lambda whose: setup_has(db, game.id, whose))
