"""The editor's files in the content folder.

Work that does not pass the checks waits in `unfinished-TOPIC/`, which no loader reads, and which
goes with an export like any other content.
"""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import tomli_w

from lonegeneral.content.files import (
    BUILT_IN,
    MAX_CONTENT_BYTES,
    check_size,
    content_files,
    file_named,
    read_content,
    read_tables,
)
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import decode, fold
from lonegeneral.play.editor.outline import Tables
from lonegeneral.play.own_content import write_file
from lonegeneral.saves.store import Store

_LONGEST_NAME = 30
# Names that a command gives a meaning of its own, and those that Windows keeps for devices.
_RESERVED = re.compile(r"skirmish|random|con|prn|aux|nul|com[0-9]|lpt[0-9]")


def unfinished(topic: str) -> str:
    return f"unfinished-{topic}"


def found(store: Store, folder: str, name: str) -> Path | None:
    return file_named(store.content / folder, name)


def path_for(store: Store, folder: str, name: str) -> Path:
    return found(store, folder, name) or store.content / folder / f"{name}.toml"


def own_paths(store: Store, topic: str) -> list[Path]:
    """Finished and unfinished."""
    return [p for p in content_files(store.content) if p.parent.name in (topic, unfinished(topic))]


def tables_in(path: Path) -> Tables:
    return read_tables(read_content(path), f"{path.parent.name}/{path.name}")


def as_toml(tables: Tables) -> str:
    return tomli_w.dumps(tables, multiline_strings=True)


def has_comments(path: Path) -> bool:
    with suppress(InputError):
        return decode(read_content(path)).count("#") > as_toml(tables_in(path)).count("#")
    return False


def write(path: Path, tables: Tables) -> None:
    """The writer keeps no comments, so a file with some is first copied to `commented-TOPIC/`."""
    text = as_toml(tables)
    check_size(text.encode(), MAX_CONTENT_BYTES, path.name)
    if has_comments(path):
        aside = path.parent.with_name(f"commented-{path.parent.name}") / path.name
        write_file(aside, decode(read_content(path)))
    write_file(path, text)


def is_ours(topic: str, name: str) -> bool:
    return file_named(BUILT_IN / topic, name) is not None


def free_name(store: Store, topic: str, title: str, also_taken: Collection[str] = ()) -> str:
    """A file's name that hides none of ours, and none of the player's on any computer."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", title.lower()))
    stem = "-".join(words)[:_LONGEST_NAME].strip("-") or "mine"
    paths = (*own_paths(store, topic), *(BUILT_IN / topic).iterdir())
    taken = {fold(name) for name in (*also_taken, *(path.stem for path in paths))}
    name, number = stem, 1
    while fold(name) in taken or _RESERVED.fullmatch(name):
        number += 1
        name = f"{stem}-{number}"
    return name
