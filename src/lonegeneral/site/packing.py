"""Python code as the browser loads it: compiled, without what the app never uses, and packed."""

import gzip
import io
import json
import re
import shutil
import zipfile
from collections.abc import Iterable
from pathlib import Path

from lonegeneral.site.fetching import program, run

Files = dict[str, bytes]
"""Contents by path."""

_UNUSED = re.compile(
    r"(.*/)?(tests|__pycache__)/|.*\.(pyi|c|h|a|pxd|md5|typed)$|.*-linux-gnu\.so$|.*\.dist-info/"
    r"|numpy/(f2py|testing|_pyinstaller|random/_examples|_core/include)/"
)
_UNUSED_IN_STDLIB = re.compile(
    r"(_pyrepl|multiprocessing|unittest|wsgiref|xml|xmlrpc)/"
    r"|(doctest|mailbox|pdb|pickletools|pydoc|imaplib|smtplib|ftplib)\.py"
)


def read_folder(folder: Path) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_folder(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def read_zip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def used(archives: Iterable[Files]) -> Files:
    return {k: v for files in archives for k, v in files.items() if not _UNUSED.match(k)}


def standard_library(runtime: Path) -> Files:
    files = read_zip(runtime / "python_stdlib.zip")
    return {name: data for name, data in files.items() if not _UNUSED_IN_STDLIB.match(name)}


def compiled(files: Files, runtime: Path, scratch: Path, *steps: str) -> Files:
    folder = scratch / "compiling"
    write_folder(folder, files)
    script = Path(__file__).with_name("compile.mjs")
    run([program("node"), script, runtime, folder, *steps], "compile the app with Node.js")
    done = read_folder(folder)
    shutil.rmtree(folder)
    return done


def as_zip(files: Files) -> bytes:
    with zipfile.ZipFile(written := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return written.getvalue()


def as_bundle(files: Files) -> bytes:
    """What `files/python.js` unpacks. It is compressed here, as a host may not do it."""
    index = json.dumps([[name, len(data)] for name, data in files.items()]).encode()
    return gzip.compress(len(index).to_bytes(4) + index + b"".join(files.values()), 6, mtime=0)
