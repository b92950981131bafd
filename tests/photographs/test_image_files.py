import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from lonegeneral.engine.errors import InputError
from lonegeneral.play.shrinking import shrunk
from lonegeneral.saves.image_files import SHRUNK_BYTES, cleaned
from tests.pictures import NO_PICTURES, PLACE, flag, is_red_on_top, jpeg, noise, opened, png, saved


def png_of(header, rows):
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", *header), b"IDAT" + zlib.compress(rows), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


SOUND = {
    "baseline": jpeg(),
    "progressive": jpeg(progressive=True),
    "restarts": jpeg(restart_marker_blocks=1),
    "cmyk": saved(flag((9, 9)).convert("CMYK"), "JPEG", comment=PLACE),
    "interlaced": png_of((2, 2, 8, 0, 0, 0, 1), b"\0a\0b\0cd"),
    **{f"png {mode}": png((13, 7), mode) for mode in ("RGB", "RGBA", "P", "1", "LA")},
}


@pytest.mark.parametrize("name", SOUND)
def test_cleaning_keeps_every_pixel_and_nothing_else(name):
    clean = cleaned(SOUND[name], "It")
    assert opened(clean).tobytes() == opened(SOUND[name]).tobytes()
    assert PLACE not in clean
    assert not opened(clean).getexif()
    assert cleaned(clean, "It") == clean


def test_of_exif_only_the_way_up_is_kept():
    clean = cleaned(jpeg(turn=6), "It")
    assert dict(opened(clean).getexif()) == {0x0112: 6}
    assert is_red_on_top(ImageOps.exif_transpose(opened(clean)))
    assert cleaned(clean, "It") == clean


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (NO_PICTURES["drawing.svg"], "not a JPEG or PNG"),
        (b"\xff\xd8\xff\xd9", "cut short or damaged"),
        (png_of((2, 2, 8, 0, 0, 0, 0), b"\0ab"), "cut short or damaged"),
        (png_of((2, 2, 8, 0, 0, 0, 0), bytes(5_000_000)), "cut short or damaged"),
        (png_of((60_000, 60_000, 8, 0, 0, 0, 0), b""), "4,096 pixels"),
        (jpeg((4097, 8)), "4,096 pixels"),
        (jpeg() + bytes(2_000_000), "2 MB"),
    ],
    ids=range(7),
)
def test_what_is_no_picture_is_refused_with_its_cause(data, said):
    with pytest.raises(InputError, match=said):
        cleaned(data, "It")


@pytest.mark.parametrize("name", ["progressive", "png P"])
def test_no_beginning_of_a_picture_is_a_picture(name):
    whole = cleaned(SOUND[name], "It")
    for length in range(len(whole)):
        with pytest.raises(InputError):
            cleaned(whole[:length], "It")


@given(st.sampled_from([jpeg(turn=6), png()]), st.integers(0, 700), st.binary(max_size=3))
def test_a_spoilt_picture_is_cleaned_or_refused(data, at, patch):
    try:
        clean = cleaned(data[:at] + patch + data[at + 2 :], "It")
    except InputError:
        return
    assert cleaned(clean, "It") == clean


def test_a_file_is_shrunk_and_turned_upright(tmp_path):
    (path := tmp_path / "a").write_bytes(jpeg((4000, 3000), turn=6))
    assert opened(shrunk(path)).size == (1200, 1600)
    assert is_red_on_top(opened(shrunk(path)))
    path.write_bytes(saved(noise((1200, 900)), "BMP"))
    assert SHRUNK_BYTES / 2 < len(shrunk(path)) <= SHRUNK_BYTES
    path.write_bytes(saved(Image.new("RGBA", (9, 9)), "WEBP"))
    assert opened(shrunk(path)).getpixel((4, 4)) == (255, 255, 255)
