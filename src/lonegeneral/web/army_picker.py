"""Reading the fields that `armies/picker.html` draws: a named army, pasted text or an upload."""

from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from lonegeneral.armies.model import Army, Reading
from lonegeneral.armies.reading import read_army
from lonegeneral.armies.writing import write_army
from lonegeneral.engine.errors import InputError
from lonegeneral.play.armies import Entry, find_army, unknown_rules
from lonegeneral.saves.store import Store
from lonegeneral.web.forms import Form

LONGEST_LINKED_LIST = 8000
_BOOK = "This is an army book, so it fields one of each unit. The barracks can pick from it."
_PASTED = "-"
"""The choice of the pasted or uploaded list. No army can be called so."""


@dataclass(frozen=True)
class SentList:
    """A list as it was uploaded or, with no file's name, pasted."""

    data: bytes
    filename: str = ""

    def read(self, code_page: str = "") -> Reading:
        try:
            return read_army(self.data, PurePosixPath(self.filename).stem, code_page)
        except InputError as error:
            raise InputError(f"{self.filename}: {error}" if self.filename else str(error)) from None


def picked_army(store: Store, form: Form, field: str, unknown: bool = True) -> Reading:
    """The army that was chosen. A sent list comes with a word on its unknown rules, if asked.

    The picker's script keeps its menu true, so the menu decides. Without it, a list comes first.
    """
    chosen, sent = form.text(field), sent_list(form, field)
    if chosen != _PASTED and (sent is None or form.text(f"{field}_by_menu")):
        return Reading(find_army(store, chosen))
    if sent is None:
        raise InputError("Paste a list or choose a file, or else choose an army from the menu.")
    form.values[field] = [_PASTED]
    reading = sent.read()
    if sent.filename:
        # A browser forgets the file when the form is shown again, so the form keeps its list.
        form.values[f"{field}_text"] = [write_army(reading.army, reading.is_book)]
    remarks = [
        *[_BOOK] * reading.is_book,
        *reading.remarks,
        *(unknown_rules(store, reading.army) if unknown else ()),
    ]
    return replace(reading, remarks=tuple(remarks))


def sent_list(form: Form, field: str) -> SentList | None:
    """The uploaded list, else the pasted one, if there is one."""
    if upload := form.uploads.get(f"{field}_file"):
        return SentList(upload.data, upload.filename)
    pasted = form.text(f"{field}_text")
    return SentList(pasted.encode(errors="replace")) if pasted.strip() else None


def army_fields(field: str, army: Army, known: list[Entry]) -> dict[str, str]:
    """The army by its name or, where none that is kept has these units, as a pasted list."""
    same = [entry for entry in known if entry.army.units == army.units]
    if same:
        return {field: min(same, key=lambda entry: entry.army.name != army.name).key}
    text = write_army(army)
    return {field: _PASTED, f"{field}_text": text if len(text) <= LONGEST_LINKED_LIST else ""}
