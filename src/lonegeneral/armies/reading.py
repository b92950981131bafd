"""Reading an army from whatever a player has. The format is recognised by content."""

import re
from dataclasses import replace

from lonegeneral.armies.forge_json import SHARE_AS_TEXT, read_json
from lonegeneral.armies.forge_text import EXAMPLE, has_unit_line, read_text
from lonegeneral.armies.model import MAX_BYTES, Guess, Reading
from lonegeneral.armies.names import MAX_LIST_NAME, plain
from lonegeneral.armies.spreadsheet import REQUIRED, find_table, read_table
from lonegeneral.engine.code_pages import CODE_PAGES, is_plainly_western
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import code_page_of, decode, listing, shortened

__all__ = ["Reading", "read_army", "refuse_link"]

UNNAMED = "Unnamed army"

_JSON = re.compile(r"""^[ \t`]{0,20}(\{\s*["“”}]|\[\s*[\[{\]])""", re.MULTILINE)
_LINK = re.compile(r"army-?forge[\w.-]{0,40}\.(?:com|net)|onepagerules\.com", re.IGNORECASE)
_AS_CSV = "Save a spreadsheet as CSV, or copy a document's text and paste it."
_NOT_TEXT = (
    ((b"%PDF",), f"This is a PDF, which cannot be read. {SHARE_AS_TEXT}"),
    ((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"), f"This is an office or zip file. {_AS_CSV}"),
    ((b"{\\rtf",), "This is rich text (RTF). Save it as plain text, or copy and paste it."),
    ((b"\x89PNG", b"\xff\xd8\xff", b"GIF8"), f"This is a picture. {SHARE_AS_TEXT}"),
    (
        (b"<!DOCTYPE", b"<!doctype", b"<html", b"<?xml"),
        f"This is a web page or XML, which cannot be read. {SHARE_AS_TEXT}",
    ),
)


def read_army(data: bytes | str, name: str = "", code_page: str = "") -> Reading:
    """Army Forge text or JSON, an army book, or a table. `name` serves if the list has none.

    A file that is not Unicode is read in `code_page` or, with none given, the likeliest one.
    """
    data = _checked(data)
    guessed = "" if code_page else code_page_of(data)
    name = shortened(" ".join(plain(name).split()), MAX_LIST_NAME) or UNNAMED
    reading = _read(decode(data, code_page or guessed), name)
    if not guessed or is_plainly_western(data):
        return reading
    text = f"The file's encoding was guessed as {CODE_PAGES[guessed]}. Check the letters in names."
    return replace(reading, guesses=(Guess("encoding", text, (guessed,)), *reading.guesses))


def _read(text: str, name: str) -> Reading:
    if not text.strip():
        raise InputError("The list is empty.")
    opening = _JSON.search(text)
    if opening and (not text[: opening.start()].strip() or not has_unit_line(text)):
        return read_json(text, opening.start(1), name)
    if (layout := find_table(text)) and not has_unit_line(text):
        return read_table(text, layout, name)
    if reading := read_text(text, name):
        return reading
    refuse_link(text)
    raise InputError(
        f'No units were found. Use Army Forge\'s "Share as Text", where a unit looks like '
        f"{EXAMPLE}, or a table with the columns {listing(REQUIRED)}."
    )


def refuse_link(text: str) -> None:
    """Players try the address of their list, which holds nothing that can be read offline."""
    if _LINK.search(text):
        raise InputError(f"This is a link to Army Forge, not the list itself. {SHARE_AS_TEXT}")


def _checked(data: bytes | str) -> bytes:
    if isinstance(data, str):
        data = data[: MAX_BYTES + 1].encode(errors="replace")
    if len(data) > MAX_BYTES:
        raise InputError("The list is over the limit of 5 MB a file.")
    for marks, message in _NOT_TEXT:
        if data[:200].lstrip().startswith(marks):
            raise InputError(message)
    return data
