"""Slow work on a computer, in other processes."""

import asyncio
import importlib
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

from lonegeneral.engine.errors import LoneGeneralError
from lonegeneral.story.blocks import Block
from lonegeneral.web.worker import STOPPED, WARM_SECONDS, Report, Work, Worker

P = ParamSpec("P")
T = TypeVar("T")
_SPAWN = multiprocessing.get_context("spawn")
_GRACE_SECONDS = 30
"""How much longer a Python waits than it is counted on to, so as not to leave as a job comes."""


class _JobPython:
    """A process that runs the jobs sent to it. Starting it and sending to it may block."""

    def __init__(self, module: str = "") -> None:
        self.progress = _SPAWN.RawValue("d", 0.0)
        self.pipe, self._theirs = _SPAWN.Pipe()
        self.idle_since = time.monotonic()
        self._starting = threading.Lock()
        self._process = _SPAWN.Process(
            target=_run_jobs, args=(module, self.progress, self._theirs), daemon=True
        )

    @property
    def is_waiting(self) -> bool:
        has_died = self._process.exitcode is not None
        return not has_died and time.monotonic() - self.idle_since < WARM_SECONDS

    def start(self) -> None:
        with self._starting:
            if not self._process.pid:
                self._process.start()
                self._theirs.close()

    def send(self, work: Work) -> None:
        self.start()
        self.progress.value = 0.0
        self.pipe.send(work)

    def stop(self) -> None:
        if self._process.pid:
            self._process.kill()
        self._theirs.close()
        self.pipe.close()


class Processes(Worker):
    def __init__(self) -> None:
        super().__init__()
        self._pool: ProcessPoolExecutor | None = None
        self._spare: _JobPython | None = None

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

    async def _keep_spare(self, module: str) -> None:
        python = self._take_spare() or _JobPython(module)
        self._spare = python
        with suppress(OSError):  # the job will say so
            await asyncio.to_thread(python.start)

    def _take_spare(self) -> _JobPython | None:
        spare, self._spare = self._spare, None
        if spare and not spare.is_waiting:
            spare.stop()
            return None
        return spare

    async def run_alone(self, work: Work, report: Report) -> Sequence[Block] | None:
        light, keep = self._suits_spare(work), False
        python = (self._take_spare() if light else None) or _JobPython()
        sending = asyncio.ensure_future(asyncio.to_thread(python.send, work))
        try:
            await asyncio.shield(sending)
            while not python.pipe.poll():
                await asyncio.sleep(0.05)
                report(python.progress.value)
            blocks, failure = await asyncio.to_thread(python.pipe.recv)
            keep = light and not self._spare
        except (EOFError, OSError):  # on Windows, a dead process's pipe is broken, not ended
            return None
        finally:
            if keep:
                self._spare, python.idle_since = python, time.monotonic()
            else:
                await asyncio.wait([sending])  # a cancelled start still starts
                python.stop()
        if failure:
            raise LoneGeneralError(failure)
        return list(blocks)

    async def close(self) -> None:
        for job in self.jobs.values():
            job.cancel()
        await asyncio.gather(*(job.ended() for job in self.jobs.values()))
        if spare := self._take_spare():
            spare.stop()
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


def _run_jobs(module: str, shared: Any, pipe: Any) -> None:
    _settle_in()
    if module:
        importlib.import_module(module)
    with suppress(EOFError):
        while pipe.poll(WARM_SECONDS + _GRACE_SECONDS):
            work = pipe.recv()
            try:
                pipe.send((list(work(progress=partial(setattr, shared, "value"))), ""))
            except LoneGeneralError as error:
                pipe.send((None, str(error)))
