"""No stored type changes unseen."""

from dataclasses import dataclass, make_dataclass

import pytest

from lonegeneral.engine.events import EVENT_TYPES
from lonegeneral.saves.formats import current_version
from scripts.keep_saves import TYPES
from scripts.stored_types import lines_of, stored_types


def test_the_stored_types_are_those_that_are_recorded():
    recorded = (TYPES / f"format-{current_version()}.txt").read_text("utf-8")
    assert stored_types().splitlines() == recorded.splitlines(), (
        "See docs/saves.md, then run: python -m scripts.keep_saves --types"
    )


def test_a_new_field_in_any_event_is_seen():
    stored_types()  # every game's events are now loaded
    for tag, event in EVENT_TYPES.items():
        fields = [(name, field.type) for name, field in event.__dataclass_fields__.items()]
        assert lines_of({tag: make_dataclass("Wider", [*fields, ("extra", int, 0)])}) != lines_of(
            {tag: make_dataclass("Same", fields)}
        )


@dataclass(frozen=True)
class Tank:
    name: str
    wounds: int = 0


@pytest.mark.parametrize(
    "fields",
    [
        [("name", str), ("wounds", int, 1)],
        [("name", str), ("wounds", int | None, 0)],
        [("name", str), ("damage", int, 0)],
        [("name", str)],
    ],
)
def test_a_change_deep_inside_is_seen_and_a_class_s_name_is_not(fields):
    def held(kind):
        return lines_of({"state": make_dataclass("State", [("tanks", tuple[kind, ...])])})

    assert held(make_dataclass("Tank", fields)) != held(Tank)
    assert held(make_dataclass("Vehicle", [("name", str), ("wounds", int, 0)])) == held(Tank)
