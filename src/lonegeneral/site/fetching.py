"""Getting Pyodide with npm and the wheels with pip. Each is checked, and kept for the next time."""

import hashlib
import importlib.util
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from lonegeneral.engine.errors import InputError
from lonegeneral.site import pins

_GET_NODE = "Install Node.js 20 or later, which includes npm, and try again."


def program(name: str) -> str:
    """The path of `node` or `npm`."""
    if found := shutil.which(name):
        return found
    raise InputError(f"Building the site needs {name}, which was not found. {_GET_NODE}")


def run(command: Sequence[str | Path], purpose: str, folder: Path | None = None) -> None:
    try:
        ran = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    except OSError as error:
        raise InputError(f"Could not {purpose}: {error}") from None
    if ran.returncode:
        said = "\n".join(ran.stderr.decode(errors="replace").strip().splitlines()[-6:])
        raise InputError(f"Could not {purpose}. It said:\n{said[-1500:]}")


def fetch_pyodide(cache: Path) -> Path:
    if not _is_kept(cache, pins.PYODIDE_SHA256):
        with tempfile.TemporaryDirectory(dir=cache) as folder:
            package = f"pyodide@{pins.PYODIDE_VERSION}"
            command = [program("npm"), "pack", package, "--ignore-scripts"]
            run(command, f"get {package} with npm", Path(folder))
            _keep(cache, Path(folder), {pins.PYODIDE_SHA256: package})
    return cache / pins.PYODIDE_SHA256


def fetch_wheels(cache: Path, wheels: Sequence[pins.Wheel]) -> dict[pins.Wheel, Path]:
    missing = {w.sha256: f"{w.name}=={w.version}" for w in wheels if not _is_kept(cache, w.sha256)}
    if missing:
        with tempfile.TemporaryDirectory(dir=cache) as folder:
            options = ["--no-deps", "--only-binary=:all:", "--disable-pip-version-check", "-q"]
            options += [f"--python-version={pins.PYTHON_VERSION}", f"--dest={folder}"]
            options += [f"--platform={platform}" for platform in pins.PLATFORMS]
            run([*_pip(), "download", *options, *missing.values()], "get the libraries with pip")
            _keep(cache, Path(folder), missing)
    return {wheel: cache / wheel.sha256 for wheel in wheels}


def _pip() -> list[str]:
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if found := shutil.which("pip3") or shutil.which("pip"):
        return [found]
    raise InputError(
        "Building the site needs pip, which was not found. Run: python -m ensurepip, and try again."
    )


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _is_kept(cache: Path, sha256: str) -> bool:
    return (cache / sha256).is_file() and _sha256(cache / sha256) == sha256


def _keep(cache: Path, downloads: Path, wanted: dict[str, str]) -> None:
    got = {_sha256(path): path for path in downloads.iterdir() if path.is_file()}
    for sha256, name in wanted.items():
        if sha256 not in got:
            raise InputError(
                f"The download of {name} is not the file that was expected, so it was not used. "
                "Try again, and check any proxy or mirror that npm or pip is set to use."
            )
        got[sha256].replace(cache / sha256)
