"""Checking that bytes are a whole JPEG or PNG, and keeping only what draws the picture.

It runs in a browser too, where there is no imaging library, so no pixel is decoded. Whatever is
not known to be needed goes: EXIF, XMP, comments, thumbnails and anything after the end.
"""

import re
import struct
import zlib
from collections.abc import Iterator

from lonegeneral.engine.errors import InputError

MAX_BYTES = 2_000_000
MAX_SIDE = 4096
# What a picture is shrunk to, and from. A full game then still fits an import in the browser.
LONG_SIDE, SHRUNK_BYTES, MAX_FILE_BYTES = 1600, 350_000, 50_000_000
_JPEG, _PNG = b"\xff\xd8", b"\x89PNG\r\n\x1a\n"
_FRAMES, _SCAN, _END, _EXIF, _ADOBE = (0xC0, 0xC1, 0xC2), 0xDA, 0xD9, 0xE1, 0xEE
_HUFFMAN, _QUANTISATION, _RESTARTS = 0xC4, 0xDB, 0xDD
_MARKER = re.compile(rb"\xff{1,64}([^\xff])")
_END_OF_SCAN = re.compile(rb"\xff[^\x00\xd0-\xd7]")
_ORIENTATION = 0x0112
_PNG_KEPT = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_PNG_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
_INTERLACING = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
                (0, 1, 1, 2))  # fmt: skip


class _BrokenError(Exception):
    pass


def cleaned(data: bytes, source: str) -> bytes:
    """The picture alone. Cleaning it again changes nothing. Raises InputError."""
    if not data.startswith((_JPEG, _PNG)):
        raise InputError(f"{source} is not a JPEG or PNG picture.")
    if len(data) > MAX_BYTES:
        raise InputError(f"{source} is over the limit of {MAX_BYTES / 1e6:g} MB for a picture.")
    try:
        kept, sides = _png(data) if data.startswith(_PNG) else _jpeg(data)
    except (_BrokenError, struct.error, zlib.error, LookupError):
        raise InputError(f"{source} is cut short or damaged, so it is no picture.") from None
    if max(sides) > MAX_SIDE:
        raise InputError(f"{source} is over the limit of {MAX_SIDE:,} pixels a side.")
    return kept


def suffix_of(data: bytes) -> str:
    return "png" if data.startswith(_PNG) else "jpg"


def _require(condition: object) -> None:
    if not condition:
        raise _BrokenError


def _jpeg(data: bytes) -> tuple[bytes, tuple[int, ...]]:
    kept, sides, seen, turn = [], (0, 0), set(), 1
    for marker, body, scan in _segments(data):
        if marker in _FRAMES:
            _require(sides == (0, 0) and len(body) == 6 + 3 * body[5])
            sides = struct.unpack_from(">HH", body, 1)
        elif marker == _SCAN:
            _require(all(sides) and scan and _QUANTISATION in seen)
        elif marker == _EXIF and body.startswith(b"Exif\0\0"):
            turn = _orientation(body[6:])
        seen.add(marker)
        if marker in (*_FRAMES, _SCAN, _HUFFMAN, _QUANTISATION, _RESTARTS):
            kept += [_segment(marker, body), scan]
        elif marker == _ADOBE and body.startswith(b"Adobe"):  # it says how colours are stored
            kept.append(_segment(marker, body[:12]))
    _require(_SCAN in seen)
    return b"".join([_JPEG, _opening(turn, _ADOBE in seen), *kept, bytes([0xFF, _END])]), sides


def _segments(data: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Each marker up to the end, with its body and, for a scan, the coded pixels that follow."""
    at = len(_JPEG)
    while found := _MARKER.match(data, at):
        marker, start = found[1][0], found.end()
        if marker == _END:
            return
        at = end = start + struct.unpack_from(">H", data, start)[0]
        _require(start + 2 <= end <= len(data))
        if marker == _SCAN:
            after = _END_OF_SCAN.search(data, end)
            at = after.start() if after else len(data)
        yield marker, data[start + 2 : end], data[end:at]
    raise _BrokenError


def _segment(marker: int, body: bytes) -> bytes:
    return struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body


def _orientation(exif: bytes) -> int:
    order = "<" if exif.startswith(b"II") else ">"
    try:
        (first,) = struct.unpack_from(f"{order}I", exif, 4)
        for number in range(struct.unpack_from(f"{order}H", exif, first)[0]):
            tag, _, _, value = struct.unpack_from(f"{order}HHIH", exif, first + 2 + 12 * number)
            if tag == _ORIENTATION and value in range(1, 9):
                return int(value)
    except struct.error:
        pass
    return 1


def _opening(turn: int, is_adobe: bool) -> bytes:
    """A header by which programs know a JPEG. It says which way is up, and nothing else."""
    if turn != 1:
        entry = struct.pack(">IHHHIHHI", 8, 1, _ORIENTATION, 3, 1, turn, 0, 0)
        return _segment(_EXIF, b"Exif\0\0MM\0*" + entry)
    return b"" if is_adobe else _segment(0xE0, b"JFIF\0\1\1\0\0\1\0\1\0\0")


def _png(data: bytes) -> tuple[bytes, tuple[int, ...]]:
    kept, pixels, at, kind = [_PNG], [], len(_PNG), b""
    _require(data[at + 4 : at + 8] == b"IHDR")
    while kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", data, at)
        chunk, at = data[at : at + length + 12], at + length + 12
        _require(struct.unpack_from(">I", chunk, length + 8)[0] == zlib.crc32(chunk[4:-4]))
        _require(kind != b"IEND" or not length)
        kept += [chunk] if kind in _PNG_KEPT else []
        pixels += [chunk[8:-4]] if kind == b"IDAT" else []
    width, height, depth, colours, _, _, interlaced = struct.unpack(">IIBBBBB", kept[1][8:-4])
    _require(width and height and depth in (1, 2, 4, 8, 16))
    if max(width, height) <= MAX_SIDE:
        bits, wanted = depth * _PNG_CHANNELS[colours], 0
        for left, top, across, down in _INTERLACING if interlaced else [(0, 0, 1, 1)]:
            if columns := len(range(left, width, across)):
                wanted += len(range(top, height, down)) * (1 + (columns * bits + 7) // 8)
        _check_inflates_to(b"".join(pixels), wanted)
    return b"".join(kept), (width, height)


def _check_inflates_to(data: bytes, wanted: int) -> None:
    inflater = zlib.decompressobj()
    while wanted >= 0 and not inflater.eof and (piece := inflater.decompress(data, 1 << 20)):
        data, wanted = inflater.unconsumed_tail, wanted - len(piece)
    _require(not wanted and inflater.eof and not inflater.unused_data)
