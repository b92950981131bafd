"""What a page was sent, and reading it with errors that name the field."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from shutil import copyfileobj

from starlette.datastructures import UploadFile
from starlette.requests import Request

from lonegeneral.engine.errors import StaleError
from lonegeneral.engine.text import find, whole_number
from lonegeneral.play.session import MAX_SEED, checked_seed
from lonegeneral.saves.files import explained

MAX_FIELDS = 20_000
MAX_FIELD_BYTES = 16_000_000


class StaleFormError(StaleError):
    def __str__(self) -> str:
        return f"This {self.args[0]} had already changed, so nothing was done. Look it over again."


def stamp(value: object) -> str:
    """Which state of a stored thing a form was drawn from. `ui.stamp` puts it in the form."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Upload:
    """A file that was sent: its `data` or, where it may be large, the `path` that it is at."""

    filename: str
    data: bytes = b""
    path: Path | None = None


@dataclass
class Form:
    """The fields of a POST or a query. Templates show them again after an error."""

    values: dict[str, list[str]] = field(default_factory=dict)
    uploads: dict[str, Upload] = field(default_factory=dict)
    posted: bool = False

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def all(self, name: str) -> list[str]:
        return self.values.get(name, [])

    def text(self, name: str, default: str = "") -> str:
        return self.values.get(name, [default])[0]

    def flag(self, name: str, default: bool = False) -> bool:
        """A checkbox. `default` holds only until the form is sent."""
        return bool(self.text(name)) if self.posted or name in self else default

    def number(self, name: str, what: str, low: int, high: int, default: int | None = None) -> int:
        """A whole number. With no default, it is required."""
        if default is not None and not self.text(name).strip():
            return default
        return whole_number(self.text(name), what, low, high)

    def optional_number(self, name: str, what: str, low: int, high: int) -> int | None:
        return self.number(name, what, low, high) if self.text(name).strip() else None

    def seed(self) -> int:
        """The seed that was typed or, with none, a fresh one at each call."""
        return checked_seed(self.optional_number("seed", "the seed", -MAX_SEED, MAX_SEED))

    def check_stamp(self, value: object, what: str) -> None:
        """Refuse a form that was drawn from another state of the thing that it would change."""
        if self.text("stamp") != stamp(value):
            raise StaleFormError(what)

    def one_of(self, name: str, what: str, known: Iterable[str], default: str = "") -> str:
        return find(self.text(name) or default, known, what)


async def read_form(request: Request, uploads_to: Path | None = None) -> Form:
    form = Form(posted=request.method == "POST")
    if not form.posted:
        for name, text in request.query_params.multi_items():
            form.values.setdefault(name, []).append(text)
        return form
    async with request.form(
        max_files=4, max_fields=MAX_FIELDS, max_part_size=MAX_FIELD_BYTES
    ) as fields:
        for name, value in fields.multi_items():
            if not isinstance(value, UploadFile):
                form.values.setdefault(name, []).append(value)
            elif value.filename and uploads_to:
                path = uploads_to / str(len(form.uploads))
                with explained(path), path.open("wb") as file:
                    copyfileobj(value.file, file)
                form.uploads[name] = Upload(value.filename, path=path)
            elif value.filename:
                form.uploads[name] = Upload(value.filename, await value.read())
    return form
