"""`lonegeneral site`: what it writes, and what it says when it cannot."""

import gzip
import re
import shutil
import sys
from pathlib import Path

import platformdirs
import pytest

from lonegeneral.engine.errors import InputError
from lonegeneral.site import fetching, packing, pins
from tests.site.tabs import another_release


@pytest.fixture
def tools(tmp_path, monkeypatch):
    """Nothing is cached, and the only programs are those put here, as Python scripts."""
    monkeypatch.setenv("LONEGENERAL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(fetching.importlib.util, "find_spec", lambda _: None)

    def add(**scripts):
        for name, script in scripts.items():
            (tmp_path / name).write_text(f"#!{sys.executable}\nimport sys\n{script}")
            (tmp_path / name).chmod(0o755)

    return add


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in programs are scripts")
@pytest.mark.parametrize(
    ("programs", "message"),
    [
        ({}, "needs node, which was not found. Install Node.js"),
        ({"node": ""}, "needs npm, which was not found. Install Node.js"),
        ({"node": "", "npm": "sys.exit('No network.')"}, "with npm. It said: No network."),
        ({"node": "", "npm": "open('a.tgz', 'w')"}, "is not the file that was expected"),
    ],
)
def test_a_missing_tool_or_a_wrong_download_is_named(cli, tools, tmp_path, programs, message):
    tools(**programs)
    assert message in " ".join(cli.refused("site", tmp_path / "site").split())
    assert not (tmp_path / "site").exists() and not list(tmp_path.glob("cache/*"))


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in programs are scripts")
def test_a_missing_pip_or_a_wrong_wheel_is_named(tools, tmp_path):
    with pytest.raises(InputError, match="needs pip, which was not found"):
        fetching.fetch_wheels(tmp_path, [pins.NUMPY])
    (tmp_path / pins.NUMPY.sha256).write_text("A cached file that has been damaged.")
    tools(pip="open(next(a[7:] for a in sys.argv if a[:7] == '--dest=') + '/numpy.whl', 'w')")
    with pytest.raises(InputError, match=r"numpy==\S+ is not the file that was expected"):
        fetching.fetch_wheels(tmp_path, [pins.NUMPY])


@pytest.mark.parametrize("name", ["index.html", "sw.js", "manifest.webmanifest", "licences.txt"])
def test_another_site_is_not_written_over(cli, tmp_path, name):
    (tmp_path / name).write_text("Theirs")
    assert f"whose {name} would be lost" in " ".join(cli.refused("site", tmp_path).split())
    assert "is a file" in " ".join(cli.refused("site", tmp_path / name).split())
    assert packing.read_folder(tmp_path) == {name: b"Theirs"}


def test_building_again_replaces_the_last_release_and_nothing_else(cli, site, tmp_path):
    folder = another_release(shutil.copytree(site, tmp_path / "site"), "An earlier release")
    (folder / "CNAME").write_text("Ours")
    assert cli("site", folder).code == 0
    assert packing.read_folder(folder) == packing.read_folder(site) | {"CNAME": b"Ours"}


def test_the_site_names_no_folder_of_its_builder_and_no_registry(site):
    files = packing.read_folder(site)
    for name in list(files):
        if name.endswith(".bin"):
            files[name] = gzip.decompress(files[name])
        if name.endswith(".zip"):
            files[name] = b"".join(packing.read_zip(site / name).values())
    cache = platformdirs.user_cache_dir("lonegeneral")
    folders = [Path(__file__).parents[2], sys.prefix, cache, site]
    ours = [re.escape(f"{folder}".encode()) for folder in folders if len(Path(folder).parts) > 2]
    unwanted = re.compile(b"|".join([*ours, rb"//registry\.npm", rb"pythonhosted", rb"/simple/"]))
    assert not {name: found for name, data in files.items() if (found := unwanted.findall(data))}
    notices = files["licences.txt"].decode()
    for name in ("Lone General", "Pyodide", *(w.name for w in (*pins.LIBRARIES, pins.NUMPY))):
        assert f"==== {name} " in notices
