"""Walking a large JSON file, with only one value in memory at a time.

The standard library parses each value. This keeps the place between them, and can find it again
after damage, which a streaming parser cannot.
"""

import codecs
import json
import re
from typing import IO, Any

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import encoding_of

_CHUNK, _LONGEST_LINE = 1 << 14, 1 << 21
_LONGEST_TOKEN = 1000  # the most that a number, or a pattern that is sought, can span
_NOT_SPACE = re.compile("[^ \t\r\n\ufeff]")
_DECODER = json.JSONDecoder()


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


class BrokenJsonError(Exception):
    """The message says where."""


class JsonStream:
    def __init__(self, file: IO[bytes], source: str, limit: int) -> None:
        self._file, self._source, self._limit = file, source, limit
        head = file.read(400)
        self._decoder = codecs.getincrementaldecoder(encoding_of(head))("windows-1252")
        self._text, self._at = self._decoder.decode(head), 0
        self._bytes, self._line, self._column = len(head), 1, 1

    def peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        return self._text[self._at] if self.skip_to(_NOT_SPACE) else ""

    def take(self, mark: str) -> bool:
        """Pass over this punctuation, if it is next."""
        found = self.peek() == mark
        self._at += found
        return found

    def expect(self, mark: str) -> None:
        """With "", the end of the file."""
        if not self.take(mark):
            raise self._broken(self._at)

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                at_end = len(self._text) - error.pos < _LONGEST_TOKEN
                if (at_end or error.msg.startswith("Unterminated")) and self._read_more():
                    continue
                raise self._broken(error.pos) from None
            except (ValueError, RecursionError):
                raise InputError(
                    f"{self._source} has a number or a depth of nesting beyond reason."
                ) from None
            if end < len(self._text) or not self._read_more():
                self._at = end
                return value

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """A match of what comes next, which is not passed over."""
        self.peek()
        while len(self._text) - self._at < _LONGEST_TOKEN and self._read_more():
            pass
        return pattern.match(self._text, self._at)

    def skip_to(self, pattern: re.Pattern[str], at_least: int = 0) -> bool:
        """Go to the next match. False where the file ends first."""
        self._at = min(self._at + at_least, len(self._text))
        while not (found := pattern.search(self._text, self._at)):
            self._at = max(self._at, len(self._text) - _LONGEST_TOKEN)
            if not self._read_more():
                self._at = len(self._text)
                return False
        self._at = found.start()
        return True

    def _read_more(self) -> bool:
        """Drop what has been passed over, and read as much again as is left. False at the end.

        It reads on to the end of a line, which in an export is a game. Stopping within one means
        parsing it twice, from large buffers whose holes glibc's allocator fails to use again.
        """
        data = self._file.read(max(_CHUNK, len(self._text) - self._at))
        data += self._file.readline(_LONGEST_LINE)
        if not data:
            return False
        self._bytes += len(data)
        if self._bytes > self._limit:
            raise InputError(f"{self._source} is over the limit of {self._limit / 1e6:,g} MB.")
        self._line, self._column = self._place(self._at)
        self._text, self._at = self._text[self._at :] + self._decoder.decode(data), 0
        return True

    def _place(self, position: int) -> tuple[int, int]:
        if lines := self._text.count("\n", 0, position):
            return self._line + lines, position - self._text.rindex("\n", 0, position)
        return self._line, self._column + position

    def _broken(self, position: int) -> BrokenJsonError:
        line, column = self._place(position)
        return BrokenJsonError(f"it stops being JSON at line {line}, column {column}")
