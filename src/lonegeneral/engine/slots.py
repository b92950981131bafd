"""Text with slots in it, such as "{a} was found asleep at {place}"."""

import re
from collections.abc import Collection, Mapping

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import capital, quote, suggest

_SLOT = re.compile(r"\{([^{}]*)\}")
_SENTENCE_END = re.compile(r'(^|[.!?]["”]? )["“]?$')


def slots_in(text: str) -> set[str]:
    return set(_SLOT.findall(text))


def check_slots(text: str, known: Collection[str]) -> None:
    """Refuse a text that could ever be shown with a slot unfilled."""
    for slot in sorted(slots_in(text) - set(known)):
        raise InputError(f"there is no slot {quote(slot)} here. {suggest(slot, known)}")
    if re.search("[{}]", _SLOT.sub("", text)):
        raise InputError(f"a brace in {quote(text)} has no partner. Write a slot as {{place}}.")


def fill(text: str, slots: Mapping[str, str]) -> str:
    """The text with its slots filled. Once "{a}" has been named, "a.short" stands for it."""
    named: set[str] = set()

    def value(match: re.Match[str]) -> str:
        slot = match[1]
        word = slots.get(f"{slot}.short", slots[slot]) if slot in named else slots[slot]
        named.add(slot)
        return capital(word) if _SENTENCE_END.search(text, 0, match.start()) else word

    return _SLOT.sub(value, text)


def after(said: str, name: str) -> str:
    """A name as it stands after these words: as it is, if they end a sentence."""
    return name if _SENTENCE_END.search(said) else inline(name)


def could_give(text: str, filled: str) -> bool:
    """Whether `filled` has all of this text's own words."""
    return all(part in filled for part in _SLOT.split(text)[::2])


def inline(name: str) -> str:
    """A name as it stands inside a sentence: "the Night Shift"."""
    return "the" + name[3:] if name.startswith("The ") else name
