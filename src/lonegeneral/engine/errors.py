"""The errors that a player is meant to read."""


class LoneGeneralError(Exception):
    """Something that was refused. The message names the cause, and nothing has changed."""


class InputError(LoneGeneralError, ValueError):
    """Input that cannot be read, or that the rules do not allow now."""


class NotFoundError(InputError):
    """A name that matches nothing."""


class StaleError(LoneGeneralError):
    """The game moved on elsewhere after it was read, so the action was not applied."""

    def __str__(self) -> str:
        return "This game had already moved on, so that action was not applied."


class StorageError(LoneGeneralError):
    """The save file cannot be read or written."""
