"""What `battle/_screen.html` draws, for a battle on its own or inside a campaign."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from markupsafe import Markup

from lonegeneral.art.soldiers import FATES, emblem, figure, silhouette_of, sprites
from lonegeneral.engine.errors import NotFoundError
from lonegeneral.engine.events import Event
from lonegeneral.rules.battle.events import Exchanged
from lonegeneral.rules.battle.forces import SIDES, BattleSetup
from lonegeneral.rules.battle.state import BattleState
from lonegeneral.rules.battle.tables import Phase
from lonegeneral.story.battle import Account, lines, orders, report
from lonegeneral.story.battle.dice import dice_blocks, fate_text, roll_call
from lonegeneral.story.battle.frames import Frame, conditions, frames
from lonegeneral.story.battle.situation import Situation
from lonegeneral.story.battle.tables import BANDS, PHASES, TableResult, latest_phase, results
from lonegeneral.story.blocks import Block, Bullets, Heading, Paragraph

MOST_FIGURES, MOST_SQUADS = 120, 24
MOST_LISTED = 1000
"""With more soldiers and volleys than this, the dice and the roll call are left to the report."""
# Each size of figure: its class, how many fit across a phone, and the most that it is used for.
_DENSITIES = (("few", 17, 34), ("many", 23, 69), ("vast", 30, float("inf")))
_LARGE = ("vehicle", "artillery", "beast", "brute", "rider", "hero")


@dataclass(frozen=True)
class SquadView:
    """Each soldier is a few drawings, each with the frames in which it shows.

    While an order is awaited, the first squad standing of each `group` carries its `badges`.
    """

    title: str
    label: str
    large: bool
    soldiers: list[list[tuple[Markup, list[int]]]]
    group: str = ""
    badges: Sequence[str] = ()

    @property
    def width(self) -> float:
        """In figures, with the gap beside it."""
        return len(self.soldiers) * (1.2 if self.large else 1) + 0.9


@dataclass(frozen=True)
class ArmyView:
    side: int
    name: str
    emblem: Markup
    about: str
    squads: list[SquadView]
    density: str
    more: int
    won: bool


@dataclass(frozen=True)
class BattleView:
    """The last `fresh` exchanges have just been rolled, so the screen plays them through."""

    state: BattleState
    sprites: Markup
    armies: list[ArmyView]
    frames: list[Frame]
    fresh: int
    now: Situation | None
    commanded: bool
    ground: list[str]
    afterthoughts: list[str]
    preamble: list[str]
    warnings: list[str]
    result: str
    aftermath: list[str]
    phase: Phase | None
    tables: dict[Phase, list[TableResult]]
    key: dict[str, Markup]
    bands: Sequence[str] = BANDS


def battle_view(
    setup: BattleSetup, state: BattleState, events: Iterable[Event], fresh: Iterable[Event] = ()
) -> BattleView:
    """`events` are this battle's so far, and `fresh` those of the last tap."""
    account = Account(setup, events)
    moments = frames(account)
    now = Situation(account, state) if state.engagement else None
    return BattleView(
        state=state,
        sprites=sprites(account.look(0), account.look(1)),
        armies=[_army(account, state, side, moments, now) for side in SIDES],
        frames=moments,
        fresh=sum(isinstance(event, Exchanged) for event in fresh),
        now=now,
        commanded=setup.options.orders,
        ground=orders.ground_lines(account),
        afterthoughts=orders.afterthoughts(account),
        preamble=report.doctrine_lines(setup),
        warnings=[*setup.warnings, *report.cautions(setup)],
        result=lines.result_line(account),
        aftermath=[lines.aftermath_line(account, n) for n in SIDES] if account.outcome else [],
        phase=state.phase if state.phase in PHASES else latest_phase(account),
        tables={phase: results(account, phase) for phase in PHASES},
        key={
            account.word(fate): figure(account.look(0), "trooper", fate, size=32) for fate in FATES
        },
    )


def battle_detail(account: Account, name: str) -> list[Block]:
    """What one of the screen's sheets holds. It is drawn only when that is opened."""
    if name == "why" and account.fight:
        swings = orders.swing_blocks(account, 3)
        return [Bullets(report.reasons(account)), *swings, *report.trait_blocks(account, 3)]
    if name not in ("armies", "dice", "soldiers"):
        raise NotFoundError("This battle has no such detail.")
    forces = account.setup.forces
    if name == "armies" and sum(len(force.squads) for force in forces) <= MOST_LISTED:
        return report.army_blocks(account, 3)
    soldiers = sum(len(force.by_id) for force in forces)
    if soldiers + len(account.events) > MOST_LISTED:
        return [Paragraph("These armies are too large for this. See the report.")]
    if name == "dice":
        return dice_blocks(account)
    return [b for n in SIDES for b in (Heading(account.names[n], 3), roll_call(account, n))]


def _army(
    account: Account, state: BattleState, side: int, moments: list[Frame], now: Situation | None
) -> ArmyView:
    force, look = account.setup.forces[side], account.look(side)
    looks = conditions(account, side, moments)
    drawn = force.squads[:MOST_SQUADS]
    stride = -(-sum(len(squad.soldiers) for squad in drawn) // MOST_FIGURES)
    squads = []
    leads, badges = (_leads(account, side), now.badges()) if now else ({}, {})
    for index, (squad, title) in enumerate(zip(drawn, account.titles[side], strict=False)):
        silhouette, soldiers = silhouette_of(squad.unit), []
        for soldier in squad.soldiers[::stride]:
            label = soldier.name
            if account.fight:
                label += f". {fate_text(account, side, soldier)}"
            runs = groupby(range(len(moments)), looks[soldier.id].__getitem__)
            soldiers.append(
                [
                    (figure(look, silhouette, fate, label=label, flip=bool(side)), [*n])
                    for fate, n in runs
                ]
            )
        fates = lines.fates_line(account, side, squad.soldiers)
        shown = f"{len(squad.soldiers)}× {title}" if len(soldiers) < len(squad.soldiers) else title
        view = SquadView(shown, f"{title}: {fates}", silhouette in _LARGE, soldiers)
        if (group := leads.get(index)) is not None:
            view = replace(view, group=f"{side}-{group}", badges=badges.get((side, group), ()))
        squads.append(view)
    about = f"{force.points:,} points"
    if account.struck[side]:
        about = lines.fates_line(account, side, only=("down",)) or about
    if account.fight:
        about = lines.fates_line(account, side, only=("dead", "left", "injured")) or "no losses"
    width = sum(squad.width for squad in squads)
    density, per_row = next((name, n) for name, n, most in _DENSITIES if width <= most)
    return ArmyView(
        side=side,
        name=force.name,
        emblem=emblem(look, 22),
        about=about,
        squads=_packed(squads, per_row),
        density=density,
        more=len(force.squads) - len(drawn),
        won=state.winner == side,
    )


def _leads(account: Account, side: int) -> dict[int, int]:
    """The first squad with anyone standing in each group, and that group."""
    force, struck = account.setup.forces[side], account.struck[side]
    standing = {
        n
        for n, squad in enumerate(force.squads)
        if any(struck.get(s.id) != "down" for s in squad.soldiers)
    }
    return {
        next((n for n in squads if n in standing), squads[0]): group
        for group, squads in enumerate(force.groups)
    }


def _packed(squads: list[SquadView], per_row: int) -> list[SquadView]:
    """The squads in an order that wraps into few rows: each takes the first row with room."""
    rows: list[list[SquadView]] = []
    for squad in sorted(squads, key=lambda squad: -squad.width):
        room = (row for row in rows if sum(s.width for s in (*row, squad)) <= per_row)
        if row := next(room, None):
            row.append(squad)
        else:
            rows.append([squad])
    return [squad for row in rows for squad in row]
