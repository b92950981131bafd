"""The app's own scripts, styles and pictures."""

from pathlib import PurePath

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


class TypedFiles(StaticFiles):
    """Python asks the system for a file's type, and Windows may call a script plain text."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if known := _TYPES.get(PurePath(path).suffix):
            response.headers["Content-Type"] = known
        return response
