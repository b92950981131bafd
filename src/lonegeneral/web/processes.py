"""Slow work on a computer, in other processes."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

from lonegeneral.engine.errors import LoneGeneralError
from lonegeneral.story.blocks import Block
from lonegeneral.web.worker import STOPPED, Report, Work, Worker

P = ParamSpec("P")
T = TypeVar("T")
_SPAWN = multiprocessing.get_context("spawn")


class Processes(Worker):
    def __init__(self) -> None:
        super().__init__()
        self._pool: ProcessPoolExecutor | None = None

    async def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        pool = self._pool or await asyncio.to_thread(ProcessPoolExecutor, 1, _SPAWN, _settle_in)
        self._pool = pool
        try:
            future = await asyncio.to_thread(pool.submit, function, *args, **kwargs)
            return await asyncio.wrap_future(future)
        except BrokenExecutor:
            self._pool = None
            raise LoneGeneralError(STOPPED) from None

    async def wait_for(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.to_thread(function, *args, **kwargs)

    async def run_alone(self, work: Work, report: Report) -> Sequence[Block] | None:
        progress = _SPAWN.RawValue("d", 0.0)
        receiver, sender = _SPAWN.Pipe(duplex=False)
        process = _SPAWN.Process(target=_run_job, args=(work, progress, sender), daemon=True)
        starting = asyncio.ensure_future(asyncio.to_thread(process.start))
        try:
            await asyncio.shield(starting)
            sender.close()
            while not receiver.poll():
                await asyncio.sleep(0.05)
                report(progress.value)
            blocks, failure = await asyncio.to_thread(receiver.recv)
        except (EOFError, OSError):  # on Windows, a dead process's pipe is broken, not ended
            return None
        finally:
            await asyncio.wait([starting])  # a cancelled start still starts
            if process.pid:
                process.kill()
            sender.close()
            receiver.close()
        if failure:
            raise LoneGeneralError(failure)
        return list(blocks)

    async def close(self) -> None:
        for job in self.jobs.values():
            job.cancel()
        await asyncio.gather(*(job.ended() for job in self.jobs.values()))
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


def _settle_in() -> None:
    """Give way to the game, leave Ctrl-C to the server, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _run_job(work: Work, shared: Any, sender: Any) -> None:
    _settle_in()
    try:
        sender.send((list(work(progress=partial(setattr, shared, "value"))), ""))
    except LoneGeneralError as error:
        sender.send((None, str(error)))
