"""Whatever is wrong with the save file, the message is plain and the file is left as it was."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.games import pool_game

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX limits and users")


@pytest.fixture
def path(store):
    pool_game(store).auto()
    pool_game(store, "open")
    return store.database.path


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(statement)


DAMAGE = {
    "not a database": lambda data: b"my shopping list" * 100,
    "cut short": lambda data: data[: len(data) // 2],
    "pages overwritten": lambda data: data[:8192] + b"\xff" * 16384 + data[24576:],
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("command", [["games"], ["answer", "open", ""], ["new", "pool", "x"]])
def test_a_damaged_file(cli, path, damage, command):
    path.write_bytes(before := DAMAGE[damage](path.read_bytes()))
    assert "is damaged" in cli.refused(*command)
    assert path.read_bytes() == before


def test_a_wiped_file_is_not_taken_for_a_new_one(cli, path):
    cli("backup", "make")
    path.write_bytes(b"")
    assert "is damaged (it is empty)" in cli.refused("new", "pool", "x")
    assert path.read_bytes() == b""


@pytest.mark.parametrize("state", ["{broken", '{"pool": "many"}'])
def test_one_unreadable_game_leaves_the_others_playable(cli, path, state):
    sql(path, f"UPDATE steps SET state = '{state}' WHERE number > 3")
    assert "is damaged" in cli.refused("show", "raid")
    assert cli.json("answer", "open", "")["steps"] == 1


def test_a_file_from_a_newer_version(cli, client, path):
    sql(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    assert "newer version of Lone General (format 99" in cli.refused("answer", "open", "")
    assert "newer version of Lone General" in client.get("/").text
    assert path.read_bytes() == before


def test_another_program_s_database(cli, store):
    store.home.mkdir()
    sql(store.database.path, "CREATE TABLE recipes (name)")
    assert "not a Lone General save" in cli.refused("games")


def run_after(preparation, *args):
    """The command line in a process of its own, restricted once everything is imported."""
    script = (
        "import os, resource, signal; from lonegeneral.cli.main import main\n"
        "try: main(['show', 'open'])\nexcept SystemExit: pass\n"
        f"{preparation}; main({list(args)!r})"
    )
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


@posix_only
def test_a_disk_that_takes_no_more(path):
    before = path.read_bytes()
    limit = f"resource.setrlimit(resource.RLIMIT_FSIZE, ({len(before)}, {len(before)}))"
    ran = run_after(f"signal.signal(signal.SIGXFSZ, signal.SIG_IGN); {limit}", "auto", "open")
    assert ran.returncode == 2
    assert "full" in ran.stderr
    assert "Traceback" not in ran.stderr
    assert path.read_bytes() == before


@posix_only
def test_a_read_only_folder(path, monkeypatch):
    before = path.read_bytes()
    monkeypatch.chdir(path.parent)
    path.parent.chmod(0o555)
    # Root may write anywhere, so the process gives that up.
    ran = run_after(
        "os.environ['LONEGENERAL_HOME'] = '.'; os.geteuid() or os.setuid(65534)", "auto", "open"
    )
    path.parent.chmod(0o755)
    assert ran.returncode == 2
    assert "read-only" in ran.stderr
    assert path.read_bytes() == before


def test_damage_that_the_worker_finds_is_explained_too(client, path):
    path.write_bytes(b"ruined" * 500)
    assert "is damaged" in client.get("/saves/export").text


def test_unreadable_events_are_damage(cli, path):
    sql(path, "UPDATE steps SET events = '[{' WHERE number = 2")
    assert 'The game "raid" is damaged' in cli.refused("report", "raid")
