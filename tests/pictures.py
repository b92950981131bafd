"""Picture files as cameras write them, and files that are no picture."""

import io
import random

from PIL import Image, PngImagePlugin

PLACE = b"Hougoumont"
RED, BLUE = (220, 30, 30), (30, 30, 220)


def saved(picture, form, **options):
    picture.save(file := io.BytesIO(), form, **options)
    return file.getvalue()


def flag(size):
    """Red on the left, and blue on the right."""
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0] // 2, size[1]))
    return picture


def located(turn=1):
    exif = Image.Exif()
    exif[0x0112] = turn
    exif.get_ifd(0x8825).update({1: "N", 2: (50.0, 40.0, 14.0), 28: PLACE})
    return exif


def jpeg(size=(64, 48), turn=1, **options):
    """It tells where it was taken in each way that a JPEG can. Turn 6 puts its red side on top."""
    told = {"exif": located(turn), "comment": PLACE, "xmp": b"<gps>%s</gps>" % PLACE}
    return saved(flag(size), "JPEG", **told, **options) + b"a film of " + PLACE


def png(size=(64, 48), mode="RGB"):
    text = PngImagePlugin.PngInfo()
    text.add_text("Location", PLACE.decode())
    return saved(flag(size).convert(mode), "PNG", exif=located(), pnginfo=text) + PLACE


def noise(size, seed=1):
    return Image.frombytes("RGB", size, random.Random(seed).randbytes(size[0] * size[1] * 3))


def opened(data):
    return Image.open(io.BytesIO(data))


def is_red_on_top(picture):
    top, bottom = (picture.getpixel((picture.width // 4, y)) for y in (2, picture.height - 3))
    return top[0] > 200 > top[2] and bottom[2] > 200 > bottom[0]


NO_PICTURES = {
    "text.jpg": b"The bridge held.",
    "empty.jpg": b"",
    "drawing.svg": b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"></svg>',
    "half.jpg": saved(noise((200, 200)), "JPEG")[:9000],
    "half.png": saved(noise((200, 200)), "PNG")[:9000],
    "iphone.heic": b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(200),
}
