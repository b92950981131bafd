"""The notices that go with the site, taken from the downloads themselves."""

import re
from importlib import metadata

from lonegeneral.site import pins
from lonegeneral.site.packing import Files

_IS_LICENCE = re.compile(r".*\.dist-info/(licenses/.+|(LICEN[CS]E|COPYING|NOTICE)[^/]*)")
_PYODIDE = f"""Pyodide {pins.PYODIDE_VERSION} is under the Mozilla Public License 2.0:
https://mozilla.org/MPL/2.0/. Its source is at https://github.com/pyodide/pyodide. Its scripts and
WebAssembly are unchanged here; its copy of Python's standard library is compiled, and has fewer
modules. It is built from CPython {pins.PYTHON_VERSION}, Copyright (c) 2001 Python Software
Foundation, whose licence is the one given below for typing_extensions, and with Emscripten, under
the MIT licence: https://github.com/emscripten-core/emscripten/blob/main/LICENSE."""


def licences(wheels: dict[pins.Wheel, Files]) -> bytes:
    ours = metadata.distribution("lonegeneral").read_text("licenses/LICENSE")
    parts = [("Lone General", ours or "It is under the MIT licence."), ("Pyodide", _PYODIDE)]
    for wheel, files in wheels.items():
        for path in filter(_IS_LICENCE.fullmatch, files):
            title = f"{wheel.name} {wheel.version}: {path.partition('.dist-info/')[2]}"
            parts.append((title, files[path].decode(errors="replace")))
    return "\n\n".join(f"==== {title} ====\n\n{text.strip()}" for title, text in parts).encode()
