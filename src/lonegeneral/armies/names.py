"""Names and numbers as every reader understands them, whatever saving and pasting did to them."""

import re
import unicodedata

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import capital, printable, quote

MAX_LIST_NAME = 200

_PLAIN = {
    **dict.fromkeys("“”„‟″＂ʺ˝", '"'),
    **dict.fromkeys("‘’‚‛′´", "'"),
    **dict.fromkeys("\u2010\u2011\u2013\u2212", "-"),
    **dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\u2028\u2029\x85\x0b\x0c", "\n"),
    **dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad\u2066\u2067\u2068\u2069", ""),
}
_FANCY = re.compile(f"[{''.join(_PLAIN)}]")
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,20}m")
_SMALL_WORDS = frozenset({"a", "and", "for", "in", "of", "on", "the", "to", "vs", "when", "with"})
_FIXED_WORDS = {"ap": "AP", "tough": "Tough", "hero": "Hero", "melee": "Melee"}
_COUNTED = re.compile(r"([0-9]{1,30}) ?[xX×](?: |(?<=[x×])(?=[A-Z][a-z]))(?=.)")


def plain(text: str) -> str:
    """Text with the typography of word processors and chat apps undone."""
    straight = _FANCY.sub(lambda match: _PLAIN[match[0]], _COLOUR_CODE.sub("", text))
    return unicodedata.normalize("NFC", printable(straight))


def tidy_name(text: str, what: str) -> str:
    """The name of an army, a unit, a weapon or an item: one line, and not empty."""
    name = " ".join(plain(text).split())
    if not name:
        raise InputError(f"The {what} has no name.")
    if len(name) > MAX_LIST_NAME:
        raise InputError(f"The name {quote(name)} is over the limit of {MAX_LIST_NAME} characters.")
    return name


def rule_name(text: str) -> str:
    """A rule's name in its usual letter case, so that TOUGH and tough are both Tough."""
    name = tidy_name(text, "rule")
    if name.isascii() and (name.islower() or (name.isupper() and len(name) > 3)):
        name = " ".join(
            word if place and word in _SMALL_WORDS else "-".join(map(capital, word.split("-")))
            for place, word in enumerate(name.lower().split())
        )
    return " ".join(_FIXED_WORDS.get(word.lower(), word) for word in name.split())


def is_titled(name: str) -> bool:
    """Whether the words are capitalised like a name, not like a sentence."""
    return all(word in _SMALL_WORDS or not word[0].islower() for word in name.split())


def split_count(text: str) -> tuple[int | None, str]:
    """The number and the name in "3x Rifle". The number is None when there is none."""
    match = _COUNTED.match(text)
    return (int(match[1]), text[match.end() :]) if match else (None, text)
