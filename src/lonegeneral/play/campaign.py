"""Setting up a campaign, and playtesting one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import repeat
from pathlib import Path
from typing import cast, get_args

from lonegeneral.armies.factions import Faction, draft
from lonegeneral.armies.model import Army, Unit
from lonegeneral.content.campaign import load_content, stories_for
from lonegeneral.content.factions import faction_of, load_factions
from lonegeneral.content.operations import load_operations, market_for, theatre_for
from lonegeneral.engine.dice import Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import find, fold, quote, whole_number
from lonegeneral.lab.campaign.playtest import PLAYERS, Playtest, playtest
from lonegeneral.play.histories import HistoryRequest, history_setup
from lonegeneral.play.identity import Identity, style_of
from lonegeneral.play.seen import lately_seen
from lonegeneral.play.traits import trait_book
from lonegeneral.rules.battle.options import (
    HOUSE_RULES,
    PRESETS,
    Options,
    plain_value,
    read_options,
)
from lonegeneral.rules.battle.orders import Policy
from lonegeneral.rules.campaign.content import Wargear
from lonegeneral.rules.campaign.setup import (
    MAX_BATTLES,
    USUAL_BATTLES,
    CampaignSetup,
    Difficulty,
    EnemyList,
    Extras,
    FactionStyle,
    Recruit,
    starting_size,
)
from lonegeneral.rules.campaign.vocabulary import SystemName
from lonegeneral.saves.store import Store
from lonegeneral.story.blocks import Block
from lonegeneral.story.campaign.playtest import comparison_blocks, playtest_blocks

ENDLESS = "endless"
EXTRAS = {
    "matching": "Enemies are matched to your army by forecast, which suits an odd list",
    "commander": "An enemy commander waits at the end",
    "salvage": "Kills pay salvage",
    "promotions": "Promotions, deeds, scars and honours",
    "events": "Story events",
}
MAX_ENEMY_LISTS = 10
IMPORTED_RATE = 0.8
"""What a point of an imported list is worth, in the points of the factions' catalogues."""
SKIRMISH, SKIRMISH_RATE = 500, 0.95
"""Below these points, lists are priced more as ours are."""
PLAYTEST_GAMES = 500
HISTORY_GAMES = 40
"""The usual number for a warband or a platoon, whose missions take far longer to play."""
MAX_PLAYTEST_GAMES = 100_000
PLAYTEST_SETUPS = 4
WARBAND_SETUPS = 8
"""A warband's missions are drawn by its set-up's seed, so a playtest needs more of them."""
Progress = Callable[[float], None]


@dataclass(frozen=True)
class CampaignRequest:
    """A campaign as the player asks for it.

    `battles` is None for one without end. `settings` holds house rules and the `EXTRAS`. The
    enemy is `enemy_lists` or else the catalogue of `enemy_faction`, which the seed chooses if it
    is not given. New units can be bought from `books` too. If `fresh`, as when the player gave no
    seed, it prefers words that they have not lately read.
    """

    army: Army
    rules: str = "refined"
    settings: Mapping[str, str] = field(default_factory=dict)
    battles: int | None = USUAL_BATTLES
    difficulty: str = "normal"
    enemy_faction: Faction | None = None
    enemy_lists: Sequence[Army] = ()
    books: Sequence[Army] = ()
    warnings: Sequence[str] = ()
    identity: Identity = field(default_factory=Identity)
    fresh: bool = False

    @property
    def name(self) -> str:
        return self.army.name

    @property
    def system(self) -> SystemName:
        return "army"


AnyRequest = CampaignRequest | HistoryRequest


def read_battles(text: str) -> int | None:
    if fold(text) == ENDLESS:
        return None
    try:
        return whole_number(text, "the number of battles", 1, MAX_BATTLES)
    except InputError as error:
        raise InputError(f"{error} For a campaign without end, use {ENDLESS}.") from None


def read_settings(rules: str, settings: Mapping[str, str]) -> tuple[Options, Extras]:
    known = [*HOUSE_RULES, *(extra.name for extra in fields(Extras))]
    given = {find(k.replace("-", "_"), known, "house rule called"): v for k, v in settings.items()}
    options = read_options(rules, {key: text for key, text in given.items() if key in HOUSE_RULES})
    switches = {key: _switch(key, text) for key, text in given.items() if key not in HOUSE_RULES}
    return options, replace(Extras.of(find(rules, PRESETS, "set of rules called")), **switches)


def _switch(key: str, text: str) -> bool:
    if plain_value(text) not in ("off", "on"):
        raise InputError(f"The house rule {key} cannot be {quote(text)}. Use off or on.")
    return plain_value(text) == "on"


def campaign_setup(
    store: Store, wanted: CampaignRequest, seed: int, progress: Progress | None = None
) -> CampaignSetup:
    """Where enemies are matched, this runs the forecasts: the web does it in the worker."""
    folder = store.content
    army = replace(wanted.army, kind=wanted.identity.kind or wanted.army.kind)
    options, extras = read_settings(wanted.rules, wanted.settings)
    difficulty = cast(
        Difficulty, find(wanted.difficulty, get_args(Difficulty), "difficulty called")
    )
    for listed in (army, *wanted.enemy_lists):
        if listed.points < 1:
            raise InputError(f"{quote(listed.name)} costs no points. A campaign runs on points.")
    if len(wanted.enemy_lists) > MAX_ENEMY_LISTS:
        raise InputError(f"A campaign takes at most {MAX_ENEMY_LISTS} enemy lists.")

    stream = Stream((seed, "enemies"))
    ours = faction_of(army, folder)
    theirs = wanted.enemy_faction or stream.pick(_rivals(store, wanted, ours))
    recruits = _recruits([army, Army(ours.name, ours.catalogue), *wanted.books])
    theatre, wargear = None, tuple[Wargear, ...]()
    if options.operations:
        loaded, names = load_operations(folder), Stream((seed, "market"))
        wargear, hirelings = market_for(loaded, ours.kind, ours.genre, starting_size(army), names)
        theatre, recruits = theatre_for(loaded, ours.genre), recruits + hirelings
    drafts = USUAL_BATTLES if theatre else min(wanted.battles or USUAL_BATTLES, USUAL_BATTLES)
    enemies = [(listed.name, listed.units) for listed in wanted.enemy_lists] or [
        ("", draft(theirs.catalogue, starting_size(army), stream)) for _ in range(drafts)
    ]
    units = [*(recruit.unit for recruit in recruits), *(u for _, some in enemies for u in some)]
    traits = trait_book(store).only(units)
    sizes = [starting_size(army)] * len(enemies)
    if theatre:
        rates = [_rate(store, some, sizes[0]) for _, some in enemies]
        worth = sizes[0] * _rate(store, army.units, sizes[0])
        sizes = [max(1, round(worth / rate)) for rate in rates]
    if extras.matching:
        from lonegeneral.lab.campaign.matching import even_points

        sizes = even_points(army, [some for _, some in enemies], options, traits, seed, progress)
    styles = [
        style_of(wanted.enemy_faction or faction_of(listed, folder), listed)
        for listed in wanted.enemy_lists
    ]
    our_style = style_of(ours, army, wanted.identity)
    kinds = {style.kind for style in styles} | {theirs.kind}
    # A faction's own scars and words do not suit an army that is said to be something else.
    own_words = ours.key if ours == load_factions(folder).get(ours.key) else ""
    content = load_content(ours.genre, folder, own_words, ours.kind, theirs.kind, options.orders)
    promoting = {benefit.name for benefit in content.benefits}
    return CampaignSetup(
        army=army,
        battles=wanted.battles,
        difficulty=difficulty,
        options=options,
        extras=extras,
        ours=our_style,
        theirs=_unlike(our_style, style_of(theirs)),
        recruits=recruits,
        enemies=tuple(
            EnemyList(*enemy, size, style and _unlike(our_style, style))
            for enemy, size, style in zip(enemies, sizes, styles or repeat(None), strict=False)
        ),
        traits=traits,
        content=content,
        stories=stories_for(ours.kind, kinds, folder) if extras.events else (),
        warnings=tuple(wanted.warnings),
        seen=lately_seen(store) if wanted.fresh else {},
        theatre=theatre,
        wargear=tuple(piece for piece in wargear if piece.benefit.name not in promoting),
    )


def setup_at(home: Path, wanted: CampaignRequest, seed: int) -> CampaignSetup:
    """`campaign_setup` for the worker process, which has no store of its own."""
    return campaign_setup(Store(home), wanted, seed)


def check_playtest(wanted: AnyRequest, games: int) -> None:
    if wanted.battles is None:
        raise InputError("A campaign without end cannot be playtested. Give a number of battles.")
    whole_number(str(games), "the number of games", 1, MAX_PLAYTEST_GAMES)


def playtest_setups(store: Store, wanted: AnyRequest, games: int, seed: int) -> list[CampaignSetup]:
    """A few set-ups, against each likely enemy in turn, so that no one draft decides the result."""
    check_playtest(wanted, games)
    if isinstance(wanted, HistoryRequest):
        count = min(games, WARBAND_SETUPS if wanted.warband else 1)
        return [history_setup(store, wanted, seed + n) for n in range(count)]
    rivals = _rivals(store, wanted, faction_of(wanted.army, store.content))
    return [
        campaign_setup(store, replace(wanted, enemy_faction=rivals[n % len(rivals)]), seed + n)
        for n in range(min(games, PLAYTEST_SETUPS))
    ]


def read_policy(text: str) -> Policy:
    return cast(Policy, find(text, get_args(Policy), "policy called"))


def playtest_campaign(
    store: Store,
    wanted: AnyRequest,
    games: int,
    seed: int,
    progress: Progress | None = None,
    policy: Policy = "best",
) -> Playtest:
    setups = playtest_setups(store, wanted, games, seed)
    return playtest(setups, games, seed, progress, PLAYERS[policy])


def playtest_job(
    home: Path,
    wanted: AnyRequest,
    games: int,
    seed: int,
    policies: Sequence[Policy],
    progress: Progress,
) -> list[Block]:
    """Each policy meets the same enemies with the same seeds. It needs a choice to differ in."""
    setups = playtest_setups(Store(home), wanted, games, seed)
    if not (setups[0].options.orders or setups[0].options.operations):
        policies = ["best"]
    found: dict[Policy, Playtest] = {}

    def overall(share: float) -> None:
        progress((len(found) + share) / len(policies))

    for policy in policies:
        found[policy] = playtest(setups, games, seed, overall, PLAYERS[policy])
    first, system = policies[0], wanted.system
    return [
        *comparison_blocks(found, system),
        *playtest_blocks(wanted.name, found[first], first, system),
    ]


def _rivals(store: Store, wanted: CampaignRequest, ours: Faction) -> list[Faction]:
    """The factions that the enemy may be."""
    if wanted.enemy_faction:
        return [wanted.enemy_faction]
    if wanted.enemy_lists:
        return [faction_of(wanted.enemy_lists[0], store.content)]
    others = [f for f in load_factions(store.content).values() if f.key != ours.key]
    neighbours = [faction for faction in others if faction.setting == ours.setting]
    return neighbours or [faction for faction in others if faction.genre == ours.genre] or others


def _rate(store: Store, units: Sequence[Unit], size: int) -> float:
    factions = load_factions(store.content).values()
    ours = {(u.name, u.quality, u.defense) for faction in factions for u in faction.catalogue}
    if all((u.name, u.quality, u.defense) in ours for u in units):
        return 1
    return SKIRMISH_RATE if size < SKIRMISH else IMPORTED_RATE


def _recruits(sources: Sequence[Army]) -> tuple[Recruit, ...]:
    found: dict[Unit, str] = {}
    for source in sources:
        for unit in source.units:
            found.setdefault(replace(unit, joined_to=None, xp=0), source.name)
    return tuple(Recruit(unit, source) for unit, source in found.items())


def _unlike(ours: FactionStyle, theirs: FactionStyle) -> FactionStyle:
    return replace(theirs, look=theirs.look.apart_from(ours.look))
