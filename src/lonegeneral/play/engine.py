"""One game's rules and words, and the way between its steps and their stored form."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic

from lonegeneral.codec import dump, dump_event, load, load_event
from lonegeneral.play.catalog import Kind, kind_called
from lonegeneral.saves.records import Status, StepRecord
from lonegeneral.story.teller import Teller
from lonegeneral.table.commands import Do
from lonegeneral.table.dice import Tally
from lonegeneral.table.events import Event
from lonegeneral.table.prompts import Over
from lonegeneral.table.rules import Rules, Setup, State
from lonegeneral.table.runner import Step


@dataclass(frozen=True)
class Engine(Generic[Setup, State]):
    kind: Kind
    rules: Rules[Setup, State]
    teller: Teller[Setup, State]

    def status(self, state: State) -> Status:
        prompt = self.rules.prompt(state)
        result = prompt.result if isinstance(prompt, Over) else None
        return Status(self.teller.sides(state), self.teller.progress(state), result)

    def record(self, step: Step[State]) -> StepRecord:
        tallies = {"app": step.app_rolls, "real": step.real_rolls}
        return StepRecord(
            number=step.number,
            action=dump(step.action),
            label=step.label,
            real_cards=step.real_cards,
            real_dice=step.real_dice,
            revealed=step.revealed,
            rolls={source: _counts(tally) for source, tally in tallies.items() if tally},
            events=tuple(map(dump_event, step.events)),
            state=dump(step.state),
        )

    def step(self, record: StepRecord) -> Step[State]:
        source = f"Step {record.number}"
        action = record.action
        return Step(
            number=record.number,
            state=load(record.state, self.rules.state_type, source),
            real_cards=record.real_cards,
            real_dice=record.real_dice,
            action=action if isinstance(action, str) else load(action, Do, source),
            label=record.label,
            events=tuple(load_event(event, source) for event in record.events),
            revealed=record.revealed,
            app_rolls=tally_of(record.rolls.get("app", {})),
            real_rolls=tally_of(record.rolls.get("real", {})),
        )


@lru_cache(maxsize=8)
def engine_for(kind_name: str, setup_json: str) -> Engine[Any, Any]:
    """The engine for a stored set-up. It is cached, so a tap does not read the set-up again."""
    kind = kind_called(kind_name)
    rules = kind.rules()
    setup = load(json.loads(setup_json), rules.setup_type, "The set-up")
    return Engine(kind, rules(setup), kind.teller()(setup))


@lru_cache(maxsize=16)
def events_in(stored: str, tags: frozenset[str], step: int) -> tuple[Event, ...]:
    """One step's events with these tags, or all. Each tap's journal shows the last few again."""
    wanted = (event for event in json.loads(stored) if not tags or event.get("event") in tags)
    return tuple(load_event(event, f"Step {step}") for event in wanted)


def tally_of(counts: dict[str, tuple[int, ...]]) -> Tally:
    return Counter(
        {
            (int(sides), face): count
            for sides, faces in counts.items()
            for face, count in enumerate(faces, 1)
            if count
        }
    )


def _counts(tally: Tally) -> dict[str, tuple[int, ...]]:
    kinds = sorted({sides for sides, _ in tally})
    return {str(s): tuple(tally[s, face] for face in range(1, s + 1)) for s in kinds}
