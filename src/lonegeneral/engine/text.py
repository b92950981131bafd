"""Players' text: decoding it, checking it, and quoting it back in messages."""

import codecs
import re
import unicodedata
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from lonegeneral.engine.code_pages import likeliest_code_page
from lonegeneral.engine.errors import InputError, NotFoundError

MAX_NAME = 80
MAX_TEXT = 4000

# Control characters, lone surrogates and direction overrides: each could make a terminal or a
# page show something other than the text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\ufffe\uffff]")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}([,. '’])[0-9]{3}(?:\1[0-9]{3}){0,5}")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def encoding_of(data: bytes) -> str:
    """Which of Unicode's encodings a file is in, to judge by how it begins."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    head = data[:400]
    if encoding == "utf-8" and head.count(0) * 4 > len(head):
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    return encoding


def code_page_of(data: bytes) -> str:
    """A guess at the code page of a file that is not Unicode. For one that is, nothing."""
    if encoding_of(data) != "utf-8":
        return ""
    try:
        data.decode()
    except UnicodeDecodeError:
        return likeliest_code_page(data.removeprefix(codecs.BOM_UTF8))
    return ""


def decode(data: bytes, code_page: str = "") -> str:
    """Text as editors save it: Unicode, or the given or likeliest code page, with any line end."""
    encoding = code_page or code_page_of(data) or encoding_of(data)
    text = data.removeprefix(codecs.BOM_UTF8).decode(encoding, "replace")
    return re.sub("\r\r?\n|\r", "\n", text.lstrip("\ufeff"))


def printable(text: str) -> str:
    """The text without anything that a terminal would obey. Tabs and line breaks stay."""
    return _UNPRINTABLE.sub("", text)


def clean_text(text: str, what: str, limit: int = MAX_TEXT) -> str:
    """Free text as it is stored. It may be empty, and may have several lines."""
    text = unicodedata.normalize("NFC", printable(text.replace("\r\n", "\n"))).strip()
    if len(text) > limit:
        raise InputError(f"{capital(what)} has {len(text):,} characters; the limit is {limit:,}.")
    return text


def clean_name(text: str, what: str = "the name", limit: int = MAX_NAME) -> str:
    """A name as it is stored: one line, and not empty."""
    name = " ".join(clean_text(text, what, limit).split())
    if not name:
        raise InputError(f"{capital(what)} is empty. Give 1 to {limit} characters.")
    return name


def ungrouped(text: str) -> str:
    """A typed number without the marks between its thousands: "10,000" is "10000".

    One dot may be a decimal point, so "10.000" is refused. Other text comes back to be judged.
    """
    typed = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    grouped = _THOUSANDS.fullmatch(typed)
    if not grouped:
        return typed
    digits = typed.replace(grouped[1], "")
    if typed.count(".") == 1:
        raise InputError(f"{quote(text)} may be {digits} or a decimal. Type it without the dot.")
    return digits


def whole_number(text: str, what: str, low: int, high: int) -> int:
    """A typed number, within its range."""
    try:
        typed = ungrouped(text)
    except InputError as error:
        raise InputError(f"{capital(what)} must be a whole number. {error}") from None
    if not re.fullmatch(r"[+-]?[0-9]{1,19}", typed) or not low <= int(typed) <= high:
        raise InputError(
            f"{capital(what)} must be a whole number from {low:,} to {high:,}, not {quote(text)}."
        )
    return int(typed)


def fold(text: str) -> str:
    """The form in which two names are compared."""
    return " ".join(unicodedata.normalize("NFC", printable(text)).casefold().split())


def find(name: str, known: Iterable[str], what: str) -> str:
    """The known name that was meant, whatever its letter case."""
    names = list(known)
    if name in names:
        return name
    for candidate in names:
        if fold(candidate) == fold(name):
            return candidate
    raise NotFoundError(f"There is no {what} {quote(name)}. {suggest(name, names)}")


def numbered(name: str, is_taken: Callable[[str], bool]) -> str:
    """The name itself or, where it is taken, the first free one of "name 2", "name 3"..."""
    candidate, number = name[:MAX_NAME].strip(), 1
    while is_taken(candidate):
        number += 1
        candidate = f"{name[: MAX_NAME - 6].strip()} {number}"
    return candidate


def suggest(typed: str, known: Iterable[str]) -> str:
    """A sentence or two on what would be accepted in place of what was typed."""
    names = {fold(name): name for name in known}
    if not names:
        return "There are none yet."
    close = get_close_matches(fold(typed[:MAX_NAME]), names, n=1)
    guess = f"Did you mean {quote(names[close[0]])}? " if close else ""
    shown = list(names.values())
    if len(shown) > 14:
        shown = [*shown[:12], f"one of {len(shown) - 12} more"]
    return f"{guess}Use {listing(shown, 'or')}."


def quote(text: str, limit: int = MAX_NAME) -> str:
    """Typed text, shortened and made safe to show inside a message."""
    return f'"{" ".join(printable(shortened(text, limit)).split())}"'


def shortened(text: str, limit: int) -> str:
    """At most `limit` characters. The middle goes, since names often differ only at the end."""
    if len(text) <= limit:
        return text
    end = max(1, (limit - 1) // 3)
    return f"{text[: limit - 1 - end].rstrip()}…{text[-end:].lstrip()}"


def listing(items: Iterable[str], word: str = "and") -> str:
    """Items as a phrase: "a, b and c"."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {word} {last}" if most else last


def a(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun: "1 die", "3 dice"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    """A modifier: "+1", "−2"."""
    return f"{number:+}".replace("-", "−")


def percent(chance: float) -> str:
    """A chance for display. Only the impossible is 0%, and only the certain 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{float(chance):.0%}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
