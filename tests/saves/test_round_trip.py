"""Whatever the app writes, with any names, it imports again equal."""

import io
import json
import re
import tempfile
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lonegeneral.armies.reading import read_army
from lonegeneral.engine.commands import Do
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Text
from lonegeneral.play import armies, battle, tanks, tracks
from lonegeneral.play.session import Session
from lonegeneral.rules.battle.options import Options
from lonegeneral.rules.tanks.platoons import Member, Platoon
from lonegeneral.saves import games, json_stream
from lonegeneral.saves.store import Store
from scripts.harness import exported, imported, new_game
from scripts.keep_saves import TYPES
from tests.games import pool_game

STORED_KEYS = sorted(set(re.findall(r"> (\w+):", (TYPES / "format-1.txt").read_text("utf-8"))))
NAMES = st.text(st.characters(), min_size=1, max_size=20) | st.sampled_from(STORED_KEYS)
GROWS_WHEN_NORMALISED = "\u0958" * 50
LOOKS_LIKE_A_GAME = '{"name":"a","kind":"pool","seed":'
GAMES = {
    "pool": "pool --scenario witch-tower",
    "battle": "battle vigil-250 briar-250",
    "campaign": "campaign briar-250 --rules original --battles 2",
    "tracks": "tracks",
    "tanks": "tanks",
}


def play_with(game, name):
    """Put the name wherever the game takes text, over a few steps."""
    for _ in range(3):
        for command in game.commands.values():
            if any(not param.options for param in command.params):
                args = (p.options[0].value if p.options else name for p in command.params)
                with suppress(InputError):
                    game.act(Do(command.name, tuple(args)))
        with suppress(InputError):
            is_text = isinstance(game.prompt, Text)
            game.act(name if is_text else game.runner.suggest(game.last))
    if game.last.number:
        game.undo()


def store_things_called(store, name):
    with suppress(InputError):
        pasted = f"++ {name} [GF 50pts] ++\n\n{name} [5] Q4+ D4+ | 50pts | {name}\n5x {name} (A1)"
        army = armies.add_army(store, read_army(pasted)).army
        Session.create(store, "battle", None, battle.setup(store, army, army, Options(), seed=1))
    with suppress(InputError):
        tracks.shelf(store).put(name, tracks.setup(store))
    with suppress(InputError):
        platoon = Platoon(name, (Member(name),))
        tanks.platoon_shelf(store).put(name, platoon)
        Session.create(store, "tanks", None, tanks.tanks_setup(store, None, [platoon], seed=1))


@pytest.mark.parametrize("kind", GAMES)
@settings(max_examples=8)
@given(name=NAMES)
@example(name="faces")
@example(name=GROWS_WHEN_NORMALISED)
@example(name=LOOKS_LIKE_A_GAME)
@example(name="a\ud800\x00\r\u2028b")
def test_whatever_the_app_writes_it_imports_again_equal(kind, name):
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        store = Store(first)
        game = new_game(store, "game", GAMES[kind], 1)
        play_with(game, name)
        with suppress(InputError), store.database.writing() as db:
            games.rename(db, game.header, name)
        if kind == "tanks":
            store_things_called(store, name)
        file = exported(store)
        imported(Store(second), file)
        assert exported(Store(second)) == file


@pytest.mark.parametrize(
    "encoding, options",
    [
        ("utf-8", {"sort_keys": True, "indent": 1}),
        ("utf-8-sig", {}),
        ("utf-16", {}),
        ("cp1252", {}),
    ],
)
def test_an_export_saved_again_by_another_program(store, tmp_path, monkeypatch, encoding, options):
    monkeypatch.setattr(json_stream, "_CHUNK", 7)
    pool_game(store, "Señor").act("", Do("note", ("é" * 3000,)))
    file = exported(store)
    saved = json.dumps(json.loads(file), ensure_ascii=False, **options).replace("\n", "\r\n")
    imported(Store(tmp_path / "other"), saved.encode(encoding))
    assert exported(Store(tmp_path / "other")) == file


@pytest.mark.parametrize("text", ['[1,\n 2,\n "' + "x" * 900 + '" ?]', "[" + "1," * 900 + "]"])
def test_the_stream_places_an_error_as_the_standard_library_does(monkeypatch, text):
    monkeypatch.setattr(json_stream, "_CHUNK", 7)
    with pytest.raises(json.JSONDecodeError) as wanted:
        json.loads(text.replace(",]", ",?"))
    stream = json_stream.JsonStream(io.BytesIO(text.replace(",]", ",?").encode()), "file", 10**6)
    place = f"line {wanted.value.lineno}, column {wanted.value.colno}$"
    with pytest.raises(json_stream.BrokenJsonError, match=place):
        stream.expect("[")
        while stream.value() and stream.take(","):
            pass
        stream.expect("]")
