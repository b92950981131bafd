"""The tables of a report: the forces, how each side fared, and each model's record."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lonegeneral.art.tracks import track_svg
from lonegeneral.engine.events import Event
from lonegeneral.engine.text import listing
from lonegeneral.rules.tracks.attempt import Attempt, CardMeaning
from lonegeneral.rules.tracks.events import Activated, Added, Corrected, Removed, TurnEnded
from lonegeneral.rules.tracks.forces import Forces
from lonegeneral.rules.tracks.odds import success_chance
from lonegeneral.story.blocks import Block, Heading, Paragraph, Picture, Table
from lonegeneral.story.tracks.activation import track_boxes


def forces(setup: Forces, events: Sequence[Event]) -> list[Block]:
    """As they began, with each model under its latest name."""
    blocks: list[Block] = [Heading("Forces at the start")]
    for side in setup.side:
        blocks.append(Heading(f"{side.name}, aggressiveness {side.aggressiveness}", 3))
        for unit in side.unit:
            own = {name: f" (Quality {value})" for name, value in unit.model_quality.items()}
            named = (latest_name(name, events) + own.get(name, "") for name in unit.models)
            caption = (
                f"{unit.name}: {unit.gear} gear, {unit.leader} leader, Quality {unit.quality}. "
                f"{listing(named)}."
            )
            blocks.append(Picture(track_svg(unit.track), caption, track_boxes(unit.track)))
    if setup.harsh_turnovers:
        blocks.append(Paragraph("Turnovers are harsh: the side’s unmarked models lose their go."))
    return blocks


def latest_name(name: str, events: Sequence[Event]) -> str:
    """What the model that has this name before these events is called after them."""
    for event in events:
        if isinstance(event, Removed) and event.model == name:
            break
        if isinstance(event, Corrected) and (event.what, event.subject) == ("rename", name):
            name = event.value
    return name


def sides(events: Sequence[Event], names: Sequence[str]) -> list[Block]:
    """How boldly each side was played, and how kind its dice were."""
    attempts = [event.attempt for event in events if isinstance(event, Activated)]
    if not attempts:
        return []
    columns = [_figures([a for a in attempts if a.side == side]) for side in range(len(names))]
    rows = [[label, *(column[label] for column in columns)] for label in columns[0]]
    return [Heading("How the sides fared"), Table(["", *names], rows)]


def _figures(attempts: Sequence[Attempt]) -> dict[str, str]:
    chosen = [a.chosen for a in attempts if a.reading == CardMeaning.ON_TRACK]
    expected = sum(a.dice * success_chance(a.quality, a.bonus) for a in attempts)
    return {
        "Activations": str(len(attempts)),
        "Cards on the track": str(len(chosen)),
        "Mean dice chosen": f"{sum(chosen) / len(chosen):.1f}" if chosen else "–",
        "Dice that counted": str(sum(a.dice for a in attempts)),
        "Actions earned": str(sum(a.actions for a in attempts)),
        "Actions that average dice would earn": f"{float(expected):.1f}",
        "Turnovers": str(sum(a.turnover for a in attempts)),
    }


@dataclass
class _Record:
    side: int
    name: str
    attempts: list[Attempt] = field(default_factory=list)
    fate: str = ""


def models(events: Sequence[Event], names: Sequence[str]) -> list[Block]:
    """A row for each model that did or suffered something, under its latest name."""
    records: list[_Record] = []
    present: dict[str, _Record] = {}
    turn = 1

    def record(name: str, side: int) -> _Record:
        if name not in present:
            present[name] = _Record(side, name)
            records.append(present[name])
        return present[name]

    for event in events:
        match event:
            case Activated(attempt):
                record(attempt.model, attempt.side).attempts.append(attempt)
            case Added(model, side):
                record(model, side).fate = f", arrived in turn {turn}"
            case Removed(model, side):
                record(model, side).fate += f", removed in turn {turn}"
                del present[model]
            case Corrected("rename", old, new) if old in present:
                present[new] = present.pop(old)
                present[new].name = new
            case TurnEnded():
                turn += 1
    blocks: list[Block] = [Heading("Models")] if records else []
    for side, name in enumerate(names):
        if rows := [_row(each) for each in records if each.side == side]:
            blocks += [Heading(name, 3), Table(["Model", "Goes", "Actions", "Turnovers"], rows)]
    return blocks


def _row(record: _Record) -> list[str]:
    attempts = record.attempts
    counts = len(attempts), sum(a.actions for a in attempts), sum(a.turnover for a in attempts)
    return [record.name + record.fate, *map(str, counts)]
