"""The public library. It mirrors the command line, and like it speaks in names and plain values."""

import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast, get_args

from lonegeneral.armies.model import Army
from lonegeneral.armies.reading import read_army
from lonegeneral.engine.commands import Do
from lonegeneral.engine.text import find
from lonegeneral.play import (
    armies,
    battle,
    campaign,
    histories,
    identity,
    pool_missions,
    reports,
    tanks,
    tracks,
)
from lonegeneral.play.backups import keep_up
from lonegeneral.play.photographs import Album
from lonegeneral.play.session import AnySession, Session, check_new_name, checked_seed
from lonegeneral.rules.battle.options import read_options
from lonegeneral.rules.campaign.setup import USUAL_BATTLES
from lonegeneral.saves import games
from lonegeneral.saves.store import Store

NameOrPath = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """What a game is asking. `kind` is "choice", "text", "roll" or "draw"."""

    id: str
    kind: str
    question: str
    options: tuple[str, ...]


class Game:
    """A saved game, got from a Library. Every change is saved before its method returns."""

    def __init__(self, session: AnySession) -> None:
        self._session = session

    @property
    def name(self) -> str:
        return self._session.name

    @property
    def steps(self) -> int:
        """How many answers and commands have been given."""
        return self._session.last.number

    @property
    def state(self) -> dict[str, Any]:
        """The same `state` as `show --json` prints."""
        return self._session.rules.summary(self._session.state)

    @property
    def result(self) -> str | None:
        """None until the game is over; then "won", "lost", "draw" or the winning side's name."""
        return self._session.over.result if self._session.over else None

    @property
    def prompt(self) -> Prompt | None:
        """What the game is asking, or None once it is over."""
        asked = self._session.prompt
        if asked is None:
            return None
        options = tuple(option.value for option in asked.options)
        return Prompt(id=asked.id, kind=asked.kind, question=asked.question, options=options)

    def answer(self, *answers: str | int) -> None:
        """Answer prompts in order: all of them, or none."""
        self._session.act(*map(str, answers))

    def do(self, command: str, *args: str | int) -> None:
        """Give a command, such as `do("note", "The bridge held")`."""
        self._session.act(Do(command, tuple(map(str, args))))

    def add_photo(self, file: NameOrPath, caption: str = "", soldier: str | int = "") -> None:
        """Add a picture file at this step or, with a `soldier`, as their portrait."""
        Album(self._session).add_file(Path(file), caption, str(soldier))

    def undo(self) -> None:
        """Take back one answer or command."""
        self._session.undo()

    def redo(self) -> None:
        """Put back what `undo` took last."""
        self._session.redo()

    def auto(self) -> None:
        """Let the built-in player finish a game that has an end."""
        self._session.auto()

    def report(
        self, format: str = "md", *, short: bool = False, pictures: str | Path | None = None
    ) -> str:
        """The full log or, if `short`, the turning points, as "md", "html" or "blog".

        A blog's pictures are written into the folder `pictures`.
        """
        form = find(format, get_args(reports.ReportFormat), "report format called")
        folder = None if pictures is None else Path(pictures)
        return reports.report(self._session, cast(reports.ReportFormat, form), short, folder)


class Library:
    """The games and armies in a data folder: `home`, or the one that the app itself uses."""

    def __init__(self, home: NameOrPath | None = None) -> None:
        self._store = Store(home)
        if fault := keep_up(self._store):
            warnings.warn(fault, stacklevel=2)

    def games(self) -> list[str]:
        """The names of the saved games, the last played first."""
        with self._store.database.reading() as db:
            return [header.name for header in games.list_games(db)]

    def open(self, name: str) -> Game:
        return Game(Session.named(self._store, name))

    def army(self, army: NameOrPath) -> dict[str, Any]:
        """A list file, or a stored or built-in army, as `army show --json` prints it."""
        return armies.describe_army(armies.resolve_army(self._store, army))

    def add_army(self, text: str | bytes) -> str:
        """Store a list in any format that the app reads, and return its name."""
        reading = read_army(text)
        for warning in reading.warnings:
            warnings.warn(warning, stacklevel=2)
        return armies.store_army(self._store, reading.army, is_book=reading.is_book).key

    def new_pool(
        self,
        name: str,
        *,
        goal: int | None = None,
        scenario: str | None = None,
        warband: str | None = None,
        enemy: str | None = None,
        difficulty: str | None = None,
        objective: str | None = None,
        outnumbering: bool | None = None,
        softening: bool | None = None,
        miniatures: bool = False,
        seed: int | None = None,
        real_cards: bool = False,
        real_dice: bool = False,
    ) -> Game:
        """Deck and Pool: to a goal, a scenario or, with neither, until you say so.

        The scenario "random" is a mission generated for `warband`.
        """
        seed = checked_seed(seed)
        check_new_name(self._store, name)
        setup = pool_missions.any_setup(
            seed,
            goal,
            scenario,
            warband=warband,
            enemy=enemy,
            difficulty=difficulty,
            objective=objective,
            outnumbering=outnumbering,
            softening=softening,
            miniatures=miniatures,
            store=self._store,
        )
        return self._new("pool", name, setup, seed, real_cards, real_dice)

    def new_battle(
        self,
        name: str,
        army: NameOrPath,
        enemy: NameOrPath,
        *,
        rules: str = "refined",
        house_rules: Mapping[str, str] | None = None,
        seed: int | None = None,
        real_dice: bool = False,
    ) -> Game:
        """One Grimdark Warfare battle. `house_rules` holds the keys of `--set`."""
        seed, options = checked_seed(seed), read_options(rules, _as_text(house_rules))
        setup = battle.setup(self._store, self._army(army), self._army(enemy), options, seed=seed)
        return self._new("battle", name, setup, seed, False, real_dice)

    def new_campaign(
        self,
        name: str,
        army: NameOrPath | None = None,
        *,
        warband: str | None = None,
        platoon: NameOrPath | None = None,
        enemy: str | None = None,
        stats: bool = False,
        rules: str | None = None,
        house_rules: Mapping[str, str] | None = None,
        battles: int | None = USUAL_BATTLES,
        difficulty: str = "normal",
        kind: str | None = None,
        names: NameOrPath | Sequence[str] = (),
        colours: Sequence[str] = (),
        seed: int | None = None,
        real_cards: bool = False,
        real_dice: bool = False,
    ) -> Game:
        """A campaign for an `army`, a `warband` or a `platoon`. With `battles=None` it has no end.

        `enemy` is the enemy's army or warband. An army's `rules` are "refined" if not given.
        `names` is a list of soldiers' names, or a file of them; `colours` a main one and an accent.
        """
        fresh, seed = seed is None, checked_seed(seed)
        check_new_name(self._store, name)
        for_an_army = {"rules": rules, "house_rules": house_rules}
        looks = {"kind": kind, "names": names, "colours": colours}
        histories.check_whose(army, warband, platoon, {**for_an_army, **looks}, stats)
        enemies = () if enemy is None else (enemy,)
        if army is None:
            ours = None if platoon is None else os.fspath(platoon)
            asked = histories.named_request(self._store, warband, ours, enemies, stats)
            asked = replace(asked, battles=battles, difficulty=difficulty, fresh=fresh)
            setup = histories.history_setup(self._store, asked, seed)
            return self._new("campaign", name, setup, seed, real_cards, real_dice)
        if isinstance(names, str | os.PathLike):
            names = identity.names_in_file(Path(names))
        own = identity.read_identity(
            kind,
            identity.read_names(map(str, names), "the names"),
            colours.split(",") if isinstance(colours, str) else colours,
        )
        plan = campaign.CampaignRequest(
            self._army(army),
            "refined" if rules is None else rules,
            _as_text(house_rules),
            battles,
            difficulty,
            enemy_lists=[*map(self._army, enemies)],
            identity=own,
            fresh=fresh,
        )
        setup = campaign.campaign_setup(self._store, plan, seed)
        return self._new("campaign", name, setup, seed, real_cards, real_dice)

    def new_tracks(
        self,
        name: str,
        *,
        forces: NameOrPath | None = None,
        seed: int | None = None,
        real_cards: bool = False,
        real_dice: bool = False,
    ) -> Game:
        """Tracks and Turrets with miniatures. `forces` is a forces file or a line-up's name."""
        setup = tracks.setup(self._store, forces)
        return self._new("tracks", name, setup, seed, real_cards, real_dice)

    def new_tanks(
        self,
        name: str,
        *,
        scenario: str | None = None,
        bots: Sequence[str] = (),
        platoons: Sequence[NameOrPath] = (),
        miniatures: bool = False,
        scale: str | None = None,
        seed: int | None = None,
        real_cards: bool = False,
        real_dice: bool = False,
    ) -> Game:
        """The tank battle. `bots` names the sides that the app plays.

        With `miniatures` it is fought on a table, where `scale` is one hex's length: "3in".
        """
        seed = checked_seed(seed)
        found = [tanks.find_platoon(self._store, os.fspath(given)) for given in platoons]
        on_table = tanks.table_scale(miniatures, scale)
        setup = tanks.tanks_setup(self._store, scenario, found, bots, seed, on_table)
        return self._new("tanks", name, setup, seed, real_cards, real_dice)

    def _army(self, army: NameOrPath) -> Army:
        reading = armies.resolve_army(self._store, army)
        for warning in battle.list_warnings(reading):
            warnings.warn(warning, stacklevel=3)
        return reading.army

    def _new(
        self, kind: str, name: str, setup: object, seed: int | None, cards: bool, dice: bool
    ) -> Game:
        return Game(Session.create(self._store, kind, name, setup, seed, cards, dice))


def _as_text(house_rules: Mapping[str, object] | None) -> dict[str, str]:
    return {key: str(value) for key, value in (house_rules or {}).items()}
