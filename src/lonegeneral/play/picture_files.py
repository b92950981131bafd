"""A post's pictures as files in a folder. In a browser, `static/post.js` draws them instead."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from lonegeneral.engine.errors import InputError
from lonegeneral.saves.files import explained, whole_file
from lonegeneral.story.blog import PictureFile


def write_pictures(pictures: Iterable[PictureFile], folder: Path) -> None:
    """The folder is made if need be. A file of the same name is replaced, and any other stays."""
    with explained(folder):
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file. Give a folder, which need not exist yet.")
        folder.mkdir(parents=True, exist_ok=True)
    for picture in pictures:
        source = picture.source
        with whole_file(folder / picture.name) as file:
            file.write(png(source) if isinstance(source, str) else source.read())


def png(svg: str) -> bytes:
    """It brings its own font, since a computer may have none. Other scripts use the system's."""
    from resvg_py import svg_to_bytes

    fonts = files("font_roboto") / "files"
    faces = [str(fonts / f"Roboto-{weight}.ttf") for weight in ("Regular", "Bold")]
    return svg_to_bytes(svg, font_files=faces, serif_family="Roboto")
