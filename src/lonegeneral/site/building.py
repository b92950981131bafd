"""`lonegeneral site`: the app as static files.

Only `index.html` and `sw.js` change from release to release. All else that does is named after its
contents, so that no cache, a host's or a browser's, can mix two releases.
"""

import hashlib
import json
import os
import re
import shutil
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs

from lonegeneral.engine.errors import InputError
from lonegeneral.saves.files import explained, whole_file
from lonegeneral.site import packing, pins
from lonegeneral.site.fetching import fetch_pyodide, fetch_wheels, program
from lonegeneral.site.licences import licences
from lonegeneral.site.packing import Files
from lonegeneral.web.computer import STATIC
from lonegeneral.web.pages.manual import MANUALS

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parent
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_AT_THE_TOP = re.compile(r"index\.html|sw\.js|manifest\.webmanifest|icon-\d+\.png")
_NAMED_BY_CONTENTS = re.compile(r"(shell|runtime|code|numpy)-[0-9a-f]{12}(\.bin)?")
_NOT_FOR_THE_BROWSER = re.compile(r"cli/|site/files/|web/static/")
_LICENCES = "licences.txt"
_KEPT_BUILDS = 5
_SIGNATURE = b"Lone General's service worker"


def build_site(folder: Path, tell: Callable[[str], None] = lambda _: None) -> None:
    """Write the site, in place of any earlier one there. Other files in the folder stay."""
    _check_target(folder)
    program("node")
    cache = cache_folder()
    with explained(cache):
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            files = _site(cache, Path(scratch), tell)
    with explained(folder):
        old = [path for path in folder.glob("*") if _NAMED_BY_CONTENTS.fullmatch(path.name)]
        # These go last, so that a folder which is being served never names a missing file.
        last = {name: files.pop(name) for name in sorted(files, reverse=True) if _is_fixed(name)}
        packing.write_folder(folder, files)
        packing.write_folder(folder, last)
        for path in old:
            if not any(name.startswith(path.name) for name in files):
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def cache_folder() -> Path:
    return Path(os.environ.get("LONEGENERAL_CACHE") or platformdirs.user_cache_dir("lonegeneral"))


def _check_target(folder: Path) -> None:
    with explained(folder):
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file. Give a folder, which need not exist yet.")
        worker = folder / "sw.js"
        is_ours = worker.is_file() and _SIGNATURE in worker.read_bytes()
        taken = sorted(path.name for path in folder.glob("*") if _is_fixed(path.name))
        if taken and not is_ours:
            raise InputError(
                f"{folder} holds another site, whose {taken[0]} would be lost. "
                "Give a new or empty folder."
            )


def _is_fixed(name: str) -> bool:
    """Whether every release has a file of this name. In reverse order, `sw.js` is the first."""
    return name == _LICENCES or bool(_AT_THE_TOP.fullmatch(name))


def _site(cache: Path, scratch: Path, tell: Callable[[str], None]) -> Files:
    tell("Getting Pyodide and the libraries…")
    runtime = _unpacked(fetch_pyodide(cache), scratch / "pyodide")
    fetched = fetch_wheels(cache, (*pins.LIBRARIES, pins.NUMPY))
    wheels = {wheel: packing.read_zip(path) for wheel, path in fetched.items()}

    def compiled_once(name: str, files: Files, *steps: str) -> Path:
        tools = {path.name: path.read_bytes() for path in _HERE.glob("*compile.*")}
        path = cache / f"{name}-{_digest(files | tools | {'': pins.PYODIDE_SHA256.encode()})}.zip"
        if not path.exists():
            tell(f"Compiling {name}…")
            for old in sorted(cache.glob(f"{name}-*.zip"), key=os.path.getmtime)[:-_KEPT_BUILDS]:
                old.unlink(missing_ok=True)
            with whole_file(path) as file:
                file.write(packing.as_zip(packing.compiled(files, runtime, scratch, *steps)))
        return path

    stdlib = compiled_once("Python", packing.standard_library(runtime))
    numpy = packing.read_zip(compiled_once("NumPy", packing.used([wheels[pins.NUMPY]])))
    libraries = compiled_once("libraries", packing.used(map(wheels.__getitem__, pins.LIBRARIES)))
    sources = packing.read_zip(libraries) | _source()
    code = packing.read_zip(compiled_once("Lone General", sources, "templates"))
    code = {name: data for name, data in code.items() if "/web/templates/" not in name}
    return _assembled(
        runtime={name: (runtime / name).read_bytes() for name in _RUNTIME}
        | {"python_stdlib.zip": stdlib.read_bytes(), "pyodide-lock.json": _lock(runtime)},
        code=packing.as_bundle(code),
        numpy=packing.as_bundle(numpy),
        notices=licences(wheels),
    )


def _unpacked(package: Path, folder: Path) -> Path:
    with tarfile.open(package) as archive:
        members = ((Path(member.name).name, archive.extractfile(member)) for member in archive)
        packing.write_folder(folder, {name: file.read() for name, file in members if file})
    return folder


def _lock(runtime: Path) -> bytes:
    """Pyodide's list of packages, emptied, so that nothing can ever be fetched from elsewhere."""
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes())
    return json.dumps(lock | {"packages": {}}).encode()


def _source() -> Files:
    files = packing.used([packing.read_folder(_PACKAGE)])
    files |= {f"web/manual/{name}": data for name, data in packing.read_folder(MANUALS).items()}
    return {f"lonegeneral/{k}": v for k, v in files.items() if not _NOT_FOR_THE_BROWSER.match(k)}


def _assembled(runtime: Files, code: bytes, numpy: bytes, notices: bytes) -> Files:
    names = {
        "runtime": f"runtime-{_digest(runtime)}",
        "app": f"code-{_digest({'': code})}.bin",
        "numpy": f"numpy-{_digest({'': numpy})}.bin",
    }
    shell = packing.read_folder(_HERE / "files")
    for place, folder in STATIC.items():
        shell |= {f"{place}/{name}": data for name, data in packing.read_folder(folder).items()}
    version = _digest(shell | {"": json.dumps(names).encode(), "licences": notices})
    shell["release.js"] = (
        f"export const RELEASE = {json.dumps(names | {'version': version})};".encode()
    )
    files = {name: shell.pop(name) for name in list(shell) if _AT_THE_TOP.fullmatch(name)}
    index = files.pop("index.html").decode().replace("__APP__", f"shell-{version}")
    worker = files.pop("sw.js").decode()
    files |= {f"shell-{version}/{name}": data for name, data in shell.items()}
    files |= {f"{names['runtime']}/{name}": data for name, data in runtime.items()}
    files |= {names["app"]: code, names["numpy"]: numpy, _LICENCES: notices}
    listed = [
        {"path": path, "hash": _sha256(data), "size": len(data), "later": path == names["numpy"]}
        for path, data in files.items()
    ]
    release = json.dumps({"version": version, "index": index, "files": listed})
    worker = worker.replace("__RELEASE__", release)
    return files | {"index.html": index.encode(), "sw.js": worker.encode(), ".nojekyll": b""}


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _digest(files: Files) -> str:
    return _sha256(repr(sorted((k, _sha256(v)) for k, v in files.items())).encode())[:12]
