"""Events: the facts that a step leaves behind. `story/` makes sentences of them."""

from dataclasses import dataclass
from typing import ClassVar

EVENT_TYPES: dict[str, type["Event"]] = {}


class Event:
    """Subclass as a frozen dataclass: `class Drew(Event, tag="pool.drew")`.

    The tag and the field names are part of the save format.
    """

    tag: ClassVar[str]

    def __init_subclass__(cls, tag: str) -> None:
        if EVENT_TYPES.setdefault(tag, cls) is not cls:
            raise TypeError(f"two events are tagged {tag}")
        cls.tag = tag


@dataclass(frozen=True)
class Noted(Event, tag="note"):
    """The player wrote in the journal."""

    text: str


@dataclass(frozen=True)
class Photographed(Event, tag="photograph"):
    """The player added a photograph. A portrait has its subject's id, and their name that day."""

    id: str
    subject: str = ""
    name: str = ""


@dataclass(frozen=True)
class Switched(Event, tag="switch"):
    """The player changed between the app's cards or dice and real ones."""

    what: str
    real: bool
