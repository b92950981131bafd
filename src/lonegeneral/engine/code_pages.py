"""Guessing the code page of a file that is not Unicode. Nothing in the file says which it is."""

import re
from itertools import islice

CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "utf-8": "Unicode",
    "cp932": "Japanese",
    "gbk": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
}
"""The likeliest first, each with its name for players."""

_ALIKE = ("cp1252", "cp1250", "cp1254")
_WORDS_TRIED = 200
_WORD = re.compile(rb"[0-9A-Za-z\x80-\xff]{1,80}")
_HIGH = re.compile(rb"[\x80-\xff]")
_TYPOGRAPHY = frozenset("‘’“”„–—…•×\u00a0")
_END_OF_LATIN = "\u0250"


def likeliest_code_page(data: bytes) -> str:
    """The one in which the words look most like words."""
    words = _telling_words(data)
    return min(CODE_PAGES, key=lambda page: _oddness(words, page))


def is_plainly_western(data: bytes) -> bool:
    """Whether it reads well as Western European, and no differently in the pages nearest that."""
    readings = {data.decode(page, "replace") for page in _ALIKE}
    return len(readings) == 1 and not _oddness(_telling_words(data), _ALIKE[0])


def _telling_words(data: bytes) -> list[bytes]:
    """The first words that differ from page to page."""
    first = _HIGH.search(data)
    words = _WORD.finditer(data, max(0, first.start() - 40) if first else len(data))
    return list(islice((word[0] for word in words if not word[0].isascii()), _WORDS_TRIED))


def _oddness(words: list[bytes], page: str) -> int:
    texts = (f"  {word.decode(page, 'replace')} " for word in words)
    return sum(_is_odd(*text[at : at + 4]) for text in texts for at in range(len(text) - 3))


def _is_odd(earlier: str, before: str, letter: str, after: str) -> bool:
    """A symbol, a capital inside a word, two alphabets side by side, or accent upon accent."""
    if letter.isascii() or letter in _TYPOGRAPHY:
        return False
    if not letter.isalpha() or before.isdigit():
        return True
    if letter.isupper() and before.isalpha() and (before.islower() or after.islower()):
        return True
    if letter < _END_OF_LATIN:
        return all(near.isalpha() and not near.isascii() for near in (earlier, before, after))
    return any(near.isascii() and near.isalpha() for near in (before, after))
