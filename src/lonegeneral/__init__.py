"""Lone General: a companion for solo tabletop wargamers.

The names in `__all__` are the public library. Every submodule is private.
"""

from typing import TYPE_CHECKING, Any

from lonegeneral.engine.errors import (
    InputError,
    LoneGeneralError,
    NotFoundError,
    StaleError,
    StorageError,
)

if TYPE_CHECKING:
    from lonegeneral.api import Game, Library, Prompt

__all__ = [
    "Game",
    "InputError",
    "Library",
    "LoneGeneralError",
    "NotFoundError",
    "Prompt",
    "StaleError",
    "StorageError",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that a process that needs one room does not import them all.
    if name in __all__:
        from lonegeneral import api

        return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
