"""What runs in the browser's other workers, `files/slow-worker.js`: one piece of slow work."""

import pickle
import traceback
from collections.abc import Callable
from typing import Any

from lonegeneral.engine.errors import LoneGeneralError

_NO_NUMPY = (
    "This needs a part of Lone General that has not been downloaded yet. "
    "Open the app once with a connection, until its home page says that it is ready offline."
)


def run(pickled: Any, progress: Callable[[float], None] | None = None) -> bytes:
    """Its value and its error, pickled."""
    try:
        work = pickle.loads(pickled.to_bytes())
        return pickle.dumps((list(work(progress=progress)) if progress else work(), None))
    except LoneGeneralError as error:
        return pickle.dumps((None, error))
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "numpy":
            return pickle.dumps((None, LoneGeneralError(_NO_NUMPY)))
        return pickle.dumps((None, RuntimeError(traceback.format_exc())))
