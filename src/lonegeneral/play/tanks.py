"""Setting up a tank battle, the stored platoons and designs, recaps and playtests."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from lonegeneral.content.files import MAX_CONTENT_BYTES, read_file, read_toml
from lonegeneral.content.problems import asking_for
from lonegeneral.content.tanks import SKIRMISH, load_scenarios
from lonegeneral.engine.checks import check_range
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import find, fold, quote
from lonegeneral.lab.tanks import Playtest, playtest
from lonegeneral.play.session import Session
from lonegeneral.play.shelves import shelf_of
from lonegeneral.rules.tanks.platoons import STANDARD, Design, Platoon
from lonegeneral.rules.tanks.rules import deployment
from lonegeneral.rules.tanks.scale import Scale, read_scale
from lonegeneral.rules.tanks.scenario import Scenario, TanksSetup
from lonegeneral.rules.tanks.skirmish import skirmish
from lonegeneral.rules.tanks.state import TanksState
from lonegeneral.rules.tanks.stock import BUILT_IN_PLATOONS
from lonegeneral.saves.shelf import Shelf
from lonegeneral.saves.store import Store
from lonegeneral.story.blocks import Block
from lonegeneral.story.tanks import TanksTeller
from lonegeneral.story.tanks.playtest import playtest_blocks
from lonegeneral.story.tanks.recap import Go, Recap, goes_in, recap_of, recap_start
from lonegeneral.story.tanks.replay import Position, positions

Game = Session[TanksSetup, TanksState]
MOST_GAMES = 20_000
ScenarioMaker = Callable[[int], Scenario]
"""Gives a scenario for a seed. Only a skirmish differs from seed to seed."""


def platoon_shelf(store: Store) -> Shelf[Platoon]:
    return shelf_of(store, "platoon")


def design_shelf(store: Store) -> Shelf[Design]:
    return shelf_of(store, "design")


def designs(store: Store) -> list[Design]:
    return [*STANDARD, *design_shelf(store).all().values()]


def users_of(store: Store, design: Design) -> dict[str, Platoon]:
    """The stored platoons that have this very design. Each holds a copy of those that it uses."""
    return {name: p for name, p in platoon_shelf(store).all().items() if design in p.design}


def save_design(store: Store, design: Design, replacing: str | None = None) -> None:
    """The platoons that use the design in `replacing` are refitted with this one."""
    if any(fold(design.name) == fold(standard.name) for standard in STANDARD):
        raise InputError(f"{quote(design.name)} is a standard design. Choose another name.")
    old = design_shelf(store).get(replacing) if replacing else design
    refitted = {name: p.refitted(old, design) for name, p in users_of(store, old).items()}
    design_shelf(store).put(design.name, design, replacing)
    for name, platoon in refitted.items():
        platoon_shelf(store).put(name, platoon, name)


def built_in_platoons(store: Store) -> dict[str, Platoon]:
    """Ours, but for any whose name a stored platoon has taken."""
    shelf = platoon_shelf(store)
    return {p.name: p.with_designs() for p in BUILT_IN_PLATOONS if p.name not in shelf}


def all_platoons(store: Store) -> dict[str, Platoon]:
    return platoon_shelf(store).all() | built_in_platoons(store)


def named_platoon(store: Store, name: str) -> Platoon:
    """A stored or built-in platoon."""
    if name in (shelf := platoon_shelf(store)):
        return shelf.get(name)
    known = all_platoons(store)
    return known[find(name, known, "stored platoon or built-in one called")]


def find_platoon(store: Store, name: str) -> Platoon:
    """A stored or built-in platoon, or one in a TOML file."""
    if name not in platoon_shelf(store) and _is_file_name(name):
        return read_toml(read_file(Path(name), MAX_CONTENT_BYTES), Platoon, name)
    return named_platoon(store, name)


def table_scale(miniatures: bool, typed: str | None) -> Scale | None:
    """The scale of a battle with miniatures, and none for one on hexes."""
    if typed is not None and not miniatures:
        raise InputError("A scale is for a battle with miniatures. Ask for miniatures too.")
    if not miniatures:
        return None
    return Scale() if typed is None else read_scale(typed)


def scenario_makers(store: Store, platoons: Sequence[Platoon] = ()) -> dict[str, ScenarioMaker]:
    """Every scenario by name: the tutorial first, and the skirmish last."""
    makers: dict[str, ScenarioMaker] = {
        name: partial(_fixed, scenario) for name, scenario in load_scenarios(store.content).items()
    }
    return makers | {SKIRMISH: partial(skirmish, platoons=tuple(platoons))}


def find_maker(store: Store, name: str | None, platoons: Sequence[Platoon] = ()) -> ScenarioMaker:
    """A scenario by its name, title or file. With none: the tutorial, or a skirmish of platoons."""
    if len(platoons) > 2:
        raise InputError(f"A battle has two platoons, not {len(platoons)}.")
    if platoons and name and fold(name) != SKIRMISH:
        raise InputError(
            f"The scenario {quote(name)} brings its own tanks. Platoons fight in a {SKIRMISH}."
        )
    if name and _is_file_name(name):
        return partial(_fixed, read_toml(read_file(Path(name), MAX_CONTENT_BYTES), Scenario, name))
    with asking_for("tanks", name or ""):
        makers = scenario_makers(store, platoons)
        if not name:
            return makers[SKIRMISH] if platoons else next(iter(makers.values()))
        titles = {fold(s.title): key for key, s in load_scenarios(store.content).items()}
        key = name if name in makers else titles.get(fold(name), name)
        return makers[find(key, makers, "tank scenario called")]


def tanks_setup(
    store: Store,
    scenario: str | None = None,
    platoons: Sequence[Platoon] = (),
    bots: Sequence[str] = (),
    seed: int = 0,
    scale: Scale | None = None,
) -> TanksSetup:
    """`bots` are sides, by name or as "1" and "2". `seed` draws a skirmish's map.

    A `scale` puts the battle on a table, without the lessons, which speak of the screen.
    """
    made = find_maker(store, scenario, platoons)(seed)
    sides = {"1": 0, "2": 1} | {name: side for side, name in enumerate(made.names)}
    played = sorted({sides[find(name, sides, "side called")] for name in bots})
    forces = tuple(force.with_designs() for force in made.side)
    made = replace(made, side=forces, lesson=() if scale else made.lesson)
    return TanksSetup(made, tuple(played), scale=scale)


def recap(session: Game) -> Recap:
    """It reads back only as far as it must."""
    teller, first, span = TanksTeller(session.setup), session.last.number, 12
    while True:
        first, span = first - span, span * 3
        goes = goes_in(teller, session.history(first))
        if first <= 0 or recap_start(goes, session.state) is not None:
            return recap_of(goes, session.state)


def replay(session: Game) -> tuple[list[Go], list[Position]]:
    """Every go; and the deployment, then the position after each."""
    teller = TanksTeller(session.setup)
    goes = goes_in(teller, session.history())
    return goes, positions(deployment(teller.battlefield), goes)


def run_playtest(
    maker: ScenarioMaker,
    games: int,
    seed: int,
    progress: Callable[[float], None] = lambda done: None,
) -> Playtest:
    check_range("The number of games", games, 1, MOST_GAMES)
    return playtest(maker, games, seed, progress)


def playtest_job(
    maker: ScenarioMaker, games: int, seed: int, progress: Callable[[float], None]
) -> list[Block]:
    return playtest_blocks(maker(seed).title, run_playtest(maker, games, seed, progress))


def _fixed(scenario: Scenario, seed: int) -> Scenario:
    return scenario


def _is_file_name(name: str) -> bool:
    return name.lower().endswith(".toml") or "/" in name
