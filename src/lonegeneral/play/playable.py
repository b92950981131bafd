"""One game's rules and words, and the way between its steps and their stored form."""

import json
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic

from lonegeneral.codec import dump, dump_event, load, load_event
from lonegeneral.engine.commands import Do
from lonegeneral.engine.dice import FaceCounts
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Over
from lonegeneral.engine.rules import Rules, Setup, State
from lonegeneral.engine.runner import Step
from lonegeneral.play.catalog import GameKind, game_kind
from lonegeneral.saves.records import Status, StepRecord
from lonegeneral.story.teller import Teller


@dataclass(frozen=True)
class Playable(Generic[Setup, State]):
    kind: GameKind
    rules: Rules[Setup, State]
    teller: Teller[Setup, State]
    _kept: list[tuple[StepRecord, Step[State]]] = field(default_factory=list, compare=False)

    def status(self, state: State) -> Status:
        prompt = self.rules.prompt(state)
        result = prompt.result if isinstance(prompt, Over) else None
        return Status(self.teller.sides(state), self.teller.progress(state), result)

    def record(self, step: Step[State]) -> StepRecord:
        counted = {"app": step.app_rolls, "real": step.real_rolls}
        return StepRecord(
            number=step.number,
            action=dump(step.action),
            label=step.label,
            real_cards=step.real_cards,
            real_dice=step.real_dice,
            revealed=step.revealed,
            rolls={source: _counts(faces) for source, faces in counted.items() if faces},
            events=tuple(map(dump_event, step.events)),
            state=dump(step.state),
        )

    def position(self, record: StepRecord) -> Step[State]:
        """A game's last step. It is kept, since a page and the tap on it both open that one."""
        step = next((step for kept, step in self._kept if kept == record), None)
        if step is None:
            step = self.step(record)
            self._kept[:] = [(record, step)]
        return step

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
            app_rolls=face_counts(record.rolls.get("app", {})),
            real_rolls=face_counts(record.rolls.get("real", {})),
        )


@lru_cache(maxsize=8)
def playable_for(kind_name: str, setup_json: str) -> Playable[Any, Any]:
    """The playable for a stored set-up. It is cached, so a tap does not read the set-up again."""
    kind = game_kind(kind_name)
    rules = kind.rules()
    setup = load(json.loads(setup_json), rules.setup_type, "The set-up")
    return Playable(kind.for_setup(setup), rules(setup), kind.teller()(setup))


@lru_cache(maxsize=16)
def events_in(stored: str, tags: frozenset[str], step: int) -> tuple[Event, ...]:
    """One step's events with these tags, or all. Each tap's journal shows the last few again."""
    wanted = (event for event in json.loads(stored) if not tags or event.get("event") in tags)
    return tuple(load_event(event, f"Step {step}") for event in wanted)


def face_counts(counts: dict[str, tuple[int, ...]]) -> FaceCounts:
    return Counter(
        {
            (int(sides), face): count
            for sides, faces in counts.items()
            for face, count in enumerate(faces, 1)
            if count
        }
    )


def _counts(faces: FaceCounts) -> dict[str, tuple[int, ...]]:
    kinds = sorted({sides for sides, _ in faces})
    return {str(s): tuple(faces[s, face] for face in range(1, s + 1)) for s in kinds}
