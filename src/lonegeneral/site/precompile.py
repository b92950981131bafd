"""Runs in Pyodide as the site is built: turns a folder's source and templates into bytecode."""

import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# It reads its own source to import lazily.
KEPT_AS_SOURCE = ("anyio/__init__.py", "anyio/abc/__init__.py")


def main(folder: str, with_templates: bool) -> None:
    root = Path(folder)
    _compile(root)
    if with_templates:
        sys.path.insert(0, folder)
        from lonegeneral.site.browser import COMPILED_TEMPLATES
        from lonegeneral.web.render import TEMPLATES
        from lonegeneral.web.routing import Routes

        Routes([], lambda endpoint: endpoint).find()  # a route's module may add a filter
        TEMPLATES.compile_templates(COMPILED_TEMPLATES, zip=None, ignore_errors=False)
        _compile(root)


def _compile(root: Path) -> None:
    for path in sorted(root.rglob("*.py")):
        name = path.relative_to(root).as_posix()
        if name not in KEPT_AS_SOURCE:
            code = compile(path.read_bytes(), name, "exec", dont_inherit=True)
            path.with_suffix(".pyc").write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
            path.unlink()
