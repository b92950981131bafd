"""What the loaders refuse, at the entry and the field where the player can put it right."""

from dataclasses import dataclass

from lonegeneral.engine.checks import Place, PlacedError
from lonegeneral.engine.text import capital
from lonegeneral.play.editor.outline import Entry


@dataclass(frozen=True)
class Fault:
    """`key` is one of the entry's fields or lists, the map, or empty for the whole entry."""

    entry: Entry
    key: str
    text: str

    @property
    def place(self) -> Place:
        return (*self.entry.place, self.key) if self.key else self.entry.place

    def is_under(self, place: Place) -> bool:
        return self.place[: len(place)] == place


def placed(root: Entry, error: PlacedError) -> Fault:
    holders = (entry for entry in root.walk() if error.place[: len(entry.place)] == entry.place)
    entry = max(holders, key=lambda entry: len(entry.place))
    key = str(next(iter(error.place[len(entry.place) :]), ""))
    for field in entry.part.fields:
        if error.plain.startswith((f"{field.key} must ", f"{field.key} can ")):  # a key by name
            return Fault(entry, field.key, f"“{field.label}”{error.plain[len(field.key) :]}")
    return Fault(entry, key, capital(error.plain))
