"""What Windows and macOS do differently, simulated from their documentation."""

import asyncio
import errno
import io
import mimetypes
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import connection
from types import SimpleNamespace

import pytest
import typer.core

import run
from lonegeneral.cli.main import main
from lonegeneral.cli.screen import play_command
from lonegeneral.engine.errors import InputError
from lonegeneral.web import processes, server
from tests.games import pool_game
from tests.web import jobs


@pytest.mark.parametrize(
    ("path", "right"),
    [("app.js", "text/javascript"), ("styles/theme.css", "text/css"), ("icon.svg", "image/svg")],
)
def test_the_registry_cannot_change_a_files_type(client, monkeypatch, path, right):
    mimetypes.init()
    for suffix in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert client.get(f"/static/{path}").headers["Content-Type"].startswith(right)


def in_cp1252(*args, typed=b""):
    command = [sys.executable, "-m", "lonegeneral", *args]
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    return subprocess.run(command, input=typed, env=windows, capture_output=True)


def test_redirected_output_keeps_suits_and_minus_signs(store):
    pool_game(store)
    assert "♠ −1".encode() in in_cp1252("do", "raid", "note", "♠ −1").stdout
    assert '"♠"'.encode() in in_cp1252("show", "♠").stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_piped_input_is_read_in_utf8_or_the_code_page(store, monkeypatch, encoding):
    game, typed = pool_game(store), "/note Zoë’s café\r\n".encode(encoding)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), "cp1252"))
    with pytest.raises(SystemExit):
        main(["play", "raid"])
    assert game.reopened().last.action.args == ("Zoë’s café",)


def test_arguments_are_taken_as_typed(store, monkeypatch):
    game, note = pool_game(store), "Paid $LONEGENERAL_HOME"
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["lonegeneral", "do", "raid", "note", note])
    with pytest.raises(SystemExit):
        main()
    assert game.reopened().last.action.args == (note,)


@pytest.mark.parametrize(
    ("system", "name", "typed"),
    [
        ("win32", "raid", "raid"),
        ("win32", "Bob's war & more", '"Bob\'s war & more"'),
        ("win32", "-1 to hit", '-- "-1 to hit"'),
        ("win32", "Paid $$", "\"Paid $$\" (in PowerShell: lonegeneral play 'Paid $$')"),
        ("win32", "%OS% 2", '^%"OS"^%" 2" (in PowerShell: lonegeneral play \'%OS% 2\')'),
        ("win32", '6" gun', '"6"" gun" (in PowerShell: lonegeneral play \'6" gun\')'),
        ("darwin", "Paid $$", "'Paid $$'"),
    ],
)
def test_the_hint_for_resuming_suits_the_shell(monkeypatch, system, name, typed):
    monkeypatch.setattr("lonegeneral.cli.screen.sys", SimpleNamespace(platform=system))
    assert play_command(name) == f"lonegeneral play {typed}"


@pytest.mark.parametrize(("held", "lan"), [("127.0.0.1", True), ("0.0.0.0", False)])
def test_a_port_that_is_held_on_the_other_address_is_busy(monkeypatch, held, lan):
    class Lenient:
        """Only the very same address and port clash."""

        def __init__(self, *_):
            pass

        setsockopt = listen = close = __init__

        def bind(self, address):
            if address == (held, server.USUAL_PORT):
                raise OSError(errno.EADDRINUSE, "in use")
            self.port = address[1]

    monkeypatch.setattr(server, "socket", SimpleNamespace(**vars(socket) | {"socket": Lenient}))
    assert server.listen(None, lan).port == server.USUAL_PORT + 1
    with pytest.raises(InputError, match="is busy"):
        server.listen(server.USUAL_PORT, lan)


@pytest.mark.parametrize(
    ("owner", "method"), [(connection._ConnectionBase, "poll"), (processes._SPAWN.Process, "start")]
)
def test_a_job_whose_pipe_breaks_stops_running(monkeypatch, owner, method):
    def broken(*_):
        raise BrokenPipeError(109, "The pipe has been ended")

    async def lost():
        job = processes.Processes().start("A run", "/lab", jobs.endless)
        await job.ended()
        return job

    monkeypatch.setattr(owner, method, broken)
    with ThreadPoolExecutor(1) as apart:  # Playwright may have a loop running in this thread
        assert "stopped without a result" in apart.submit(asyncio.run, lost()).result().failure


@pytest.mark.skipif(os.name == "nt", reason="Windows copies a launcher instead")
def test_the_environment_links_its_interpreter_even_after_a_failed_copy(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "PROGRAMS", tmp_path / ".venv" / "bin")
    monkeypatch.setattr("venv.EnvBuilder._setup_pip", lambda *_: None)
    run.PROGRAMS.mkdir(parents=True)
    (run.PROGRAMS / "python").write_text("a copy that cannot find its library")
    run.make_environment()
    assert (run.PROGRAMS / "python").is_symlink()
