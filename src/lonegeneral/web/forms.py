"""What a page was sent, and reading it with errors that name the field."""

import hashlib
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import BinaryIO
from urllib.parse import urlencode

from starlette.datastructures import UploadFile
from starlette.requests import Request

from lonegeneral.engine.errors import StaleError
from lonegeneral.engine.text import find, whole_number
from lonegeneral.play.session import MAX_SEED, checked_seed

MAX_FIELDS = 20_000
MAX_FIELD_BYTES = 16_000_000
MAX_QUERY_CHARACTERS = 8000
TOKEN = "once"
_WHOLE = "again"


class StaleFormError(StaleError):
    def __str__(self) -> str:
        return f"This {self.args[0]} had already changed, so nothing was done. Look it over again."


def stamp(value: object) -> str:
    """Which state of a stored thing a form was drawn from. `ui.stamp` puts it in the form."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Upload:
    """A file that was sent. It stays open until the request is answered."""

    filename: str
    file: BinaryIO

    @property
    def data(self) -> bytes:
        self.file.seek(0)
        return self.file.read()


@dataclass
class Form:
    """The fields of a POST or a query. Templates show them again after an error."""

    values: dict[str, list[str]] = field(default_factory=dict)
    uploads: dict[str, Upload] = field(default_factory=dict)
    posted: bool = False
    request_id: str = ""
    """The same for every repeat of one POST from one of our pages, and otherwise empty."""

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def all(self, name: str) -> list[str]:
        return self.values.get(name, [])

    def text(self, name: str, default: str = "") -> str:
        return self.values.get(name, [default])[0]

    def flag(self, name: str, default: bool = False) -> bool:
        """A checkbox. `default` holds only until the form is sent."""
        return bool(self.text(name)) if self.posted or name in self or _WHOLE in self else default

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

    def as_query(self) -> str:
        """The fields, to fill the same form again. Any too long for an address are left out."""
        values = {**self.values, _WHOLE: ["1"]}
        while len(query := urlencode(values, doseq=True)) > MAX_QUERY_CHARACTERS:
            del values[max(values, key=lambda name: sum(map(len, values[name])))]
        return query

    def check_stamp(self, value: object, what: str) -> None:
        """Refuse a form that was drawn from another state of the thing that it would change."""
        if self.text("stamp") != stamp(value):
            raise StaleFormError(what)

    def one_of(self, name: str, what: str, known: Iterable[str], default: str = "") -> str:
        return find(self.text(name) or default, known, what)


async def read_form(request: Request) -> Form:
    if request.method == "POST":
        form: Form = request.state.form
        return form
    form = Form()
    for name, text in request.query_params.multi_items():
        form.values.setdefault(name, []).append(text)
    return form


@asynccontextmanager
async def posted_form(request: Request) -> AsyncIterator[Form]:
    """Read a POST, for `read_form` to give out while the block lasts."""
    form = request.state.form = Form(posted=True)
    async with request.form(
        max_files=4, max_fields=MAX_FIELDS, max_part_size=MAX_FIELD_BYTES
    ) as fields:
        files = []
        for name, value in fields.multi_items():
            if not isinstance(value, UploadFile):
                form.values.setdefault(name, []).append(value)
            elif value.filename:
                form.uploads[name] = Upload(value.filename, value.file)
                files.append((name, value.filename, value.size))
        if token := form.values.pop(TOKEN, None):
            sent = (request.url.path, request.url.query, sorted(form.values.items()), files)
            form.request_id = stamp((token, sent))
        yield form
