"""A picture file made small and upright, as `web/static/photographs.js` makes it in a browser."""

import io
import warnings
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from lonegeneral.engine.errors import InputError
from lonegeneral.saves.image_files import LONG_SIDE, MAX_FILE_BYTES, SHRUNK_BYTES

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
QUALITIES = (85, 75, 60)


def shrunk(path: Path) -> bytes:
    """As a JPEG. Raises InputError."""
    picture = _opened(path)
    side = LONG_SIDE
    while True:
        picture.thumbnail((side, side))
        for quality in QUALITIES:
            picture.save(file := io.BytesIO(), "JPEG", quality=quality)
            if file.tell() <= SHRUNK_BYTES:
                return file.getvalue()
        side = max(picture.size) * 4 // 5


def _opened(path: Path) -> Image.Image:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {str(error.strerror).lower()}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_FILE_BYTES / 1e6:g} MB for a picture.")
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=FORMATS)
            picture.thumbnail((LONG_SIDE, LONG_SIDE))
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except UnidentifiedImageError:
        raise InputError(f"{path} is not a JPEG, PNG, WebP, GIF or BMP picture.") from None
    except Image.DecompressionBombError:
        raise InputError(f"{path} has too many pixels to be read.") from None
    except (OSError, ValueError, SyntaxError):
        raise InputError(f"{path} is cut short or damaged, so it is no picture.") from None
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")
