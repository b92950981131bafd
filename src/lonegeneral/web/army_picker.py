"""Reading the fields that `armies/picker.html` draws: a named army, pasted text or an upload."""

from dataclasses import replace
from pathlib import PurePosixPath

from lonegeneral.armies.model import Reading
from lonegeneral.armies.reading import read_army
from lonegeneral.armies.writing import write_army
from lonegeneral.engine.errors import InputError
from lonegeneral.play.armies import find_army
from lonegeneral.saves.store import Store
from lonegeneral.web.forms import Form

_BOOK = "This is an army book, so it fields one of each unit. The barracks can pick from it."


def picked_army(store: Store, form: Form, field: str) -> Reading:
    """An upload, else pasted text, else the stored or built-in army that was chosen."""
    reading = sent_list(form, field)
    if reading is None:
        return Reading(find_army(store, form.text(field)))
    return replace(reading, warnings=(_BOOK, *reading.warnings)) if reading.is_book else reading


def sent_list(form: Form, field: str) -> Reading | None:
    """The uploaded or pasted list, if there is one."""
    upload = form.uploads.get(f"{field}_file")
    if upload is None:
        pasted = form.text(f"{field}_text")
        return read_army(pasted) if pasted.strip() else None
    try:
        reading = read_army(upload.data, PurePosixPath(upload.filename).stem)
    except InputError as error:
        raise InputError(f"{upload.filename}: {error}") from None
    if not reading.is_book:
        # A browser forgets the file when the form is shown again, so the form keeps its list.
        form.values[f"{field}_text"] = [write_army(reading.army)]
    return reading
