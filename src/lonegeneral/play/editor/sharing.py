"""A setting or a scenario as one file: an export that holds it, and all that it needs."""

import io
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import IO

from lonegeneral.content.files import read_content, read_tables
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import decode, fold, quote
from lonegeneral.play import pool
from lonegeneral.play.editor import files
from lonegeneral.play.editor.outline import Tables
from lonegeneral.play.editor.pool_scenario import POOL_SCENARIO
from lonegeneral.play.editor.setting import SETTING
from lonegeneral.play.editor.works import OUTLINES, Work, open_work
from lonegeneral.play.own_content import try_out, vetted_file, write_file
from lonegeneral.saves.archive import ContentFile, read_archive, write_archive
from lonegeneral.saves.store import Store


def shared_file(work: Work) -> bytes:
    """A scenario brings the player's own setting, and a setting its scenarios."""
    if not work.is_in_play:
        raise InputError(f"{quote(work.title)} is unfinished. Put it right, and then share it.")
    store, wanted = work.store, [(work.outline.topic, work.name)]
    if work.outline is POOL_SCENARIO:
        setting = fold(work.root["setting"])
        wanted += [(SETTING.topic, key) for key in pool.settings(store) if fold(key) == setting]
    elif work.outline is SETTING:
        users = (k for k, s in pool.scenarios(store).items() if fold(s.setting) == fold(work.name))
        wanted += [(POOL_SCENARIO.topic, key) for key in users]
    content = [
        ContentFile(f"{topic}/{name}.toml", files.as_toml(files.tables_in(path)))
        for topic, name in wanted
        if (path := files.found(store, topic, name))
    ]
    write_archive(file := io.BytesIO(), [], content=content)
    return file.getvalue()


def take(store: Store, file: IO[bytes], source: str) -> Work:
    """Add a shared file, and open what was shared."""
    with read_archive(file, source) as archive:
        if archive.everything or len(archive.games) or archive.shelf:
            raise InputError(f"{source} is an export of games. Import it on the Saves page.")
        if archive.breaks:
            raise InputError(archive.breaks[0])
        shared = [vetted_file(archive, values) for values in archive.content]
    if not shared or any(PurePosixPath(each.path).parent.name not in OUTLINES for each in shared):
        raise InputError(f"{source} is not a shared setting or scenario.")
    shared = fitted(store, shared, source)
    for each in reversed(shared):
        if not (store.content / each.path).exists():
            write_file(store.content / each.path, each.text)
    first = PurePosixPath(shared[0].path)
    return open_work(store, OUTLINES[first.parent.name], first.stem)


def fitted(store: Store, shared: Sequence[ContentFile], source: str) -> list[ContentFile]:
    """Shared files, checked, under names that replace nothing. A scenario follows its setting."""
    found: dict[str, ContentFile] = {}
    settings: dict[str, str] = {}
    for file in sorted(shared, key=lambda file: not file.path.startswith(f"{SETTING.topic}/")):
        topic, name = PurePosixPath(file.path).parent.name, PurePosixPath(file.path).stem
        if topic not in OUTLINES:
            found[file.path] = file
            continue
        tables = read_tables(file.text.encode(), f"{source}: {file.path}")
        if topic == POOL_SCENARIO.topic and (
            moved := settings.get(fold(str(tables.get("setting"))))
        ):
            tables["setting"] = (
                tables["setting"] if fold(moved) == fold(tables["setting"]) else moved
            )
        taken = [
            PurePosixPath(each.path).stem
            for each in found.values()
            if each.path.startswith(f"{topic}/")
        ]
        new, text = _here(store, topic, tables) or (
            files.free_name(store, topic, name, taken),
            files.as_toml(tables),
        )
        if topic == SETTING.topic:
            settings[fold(name)] = new
        found[file.path] = ContentFile(f"{topic}/{new}.toml", text)
    try:
        try_out(store, {file.path: file.text for file in found.values()})
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    return [found[file.path] for file in shared]


def _here(store: Store, topic: str, tables: Tables) -> tuple[str, str] | None:
    """The name and the text of the same thing, if the player has it already."""
    for path in files.own_paths(store, topic):
        with suppress(InputError):
            if path.parent.name == topic and files.tables_in(path) == tables:
                return path.stem, decode(read_content(path))
    return None
