"""A form that was opened on a stored thing, or on none."""

from typing import Generic, TypeVar

from lonegeneral.engine.text import fold
from lonegeneral.saves.shelf import Shelf
from lonegeneral.web.forms import Form

T = TypeVar("T")


class Editing(Generic[T]):
    """The thing that a form's `field` names. With none stored, `name` is empty."""

    def __init__(self, shelf: Shelf[T], form: Form, field: str) -> None:
        self.shelf, self.form, self.asked = shelf, form, form.text(field)
        self.name = next((name for name in shelf.names() if fold(name) == fold(self.asked)), "")
        self.value = shelf.get(self.name) if self.name else None

    def check(self) -> None:
        """Refuse the form if its thing has been changed or removed since it was drawn."""
        if self.asked:
            self.form.check_stamp(self.value, self.shelf.kind)

    def replaced_by(self, name: str) -> str | None:
        """What a save under this name overwrites. Under a new one, the old thing stays."""
        return self.name if self.name and fold(name) == fold(self.name) else None
