"""The one seam for slow work. It runs off the event loop, so a tap never waits for it.

What is sent must pickle: a module-level function, and plain values or dataclasses.
"""

import asyncio
import multiprocessing
import os
import secrets
import signal
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

from lonegeneral.engine.errors import InputError, LoneGeneralError, NotFoundError
from lonegeneral.story.blocks import Block

P = ParamSpec("P")
T = TypeVar("T")
MAX_RUNNING_JOBS = 2
MAX_JOB_MINUTES = 30
KEPT_JOBS = 20
_SPAWN = multiprocessing.get_context("spawn")


class Job:
    """A long run in a process of its own. It ends with `blocks` or a `failure`."""

    def __init__(self, title: str, back: str, work: Callable[..., Sequence[Block]]) -> None:
        self.id = secrets.token_hex(6)
        self.title, self.back = title, back
        self.blocks: Sequence[Block] | None = None
        self.failure = ""
        self._progress = _SPAWN.RawValue("d", 0.0)
        receiver, sender = _SPAWN.Pipe(duplex=False)
        self._process = _SPAWN.Process(
            target=_run_job, args=(work, self._progress, sender), daemon=True
        )
        self._watcher = asyncio.ensure_future(self._watch(receiver, sender))

    @property
    def progress(self) -> float:
        return float(self._progress.value)

    @property
    def running(self) -> bool:
        return self.blocks is None and not self.failure

    def cancel(self, why: str = "This run was cancelled.") -> None:
        if self.running:
            self.failure = why

    async def ended(self) -> None:
        await self._watcher

    async def _watch(self, receiver: Any, sender: Any) -> None:
        deadline = time.monotonic() + 60 * MAX_JOB_MINUTES
        try:
            with sender:
                await asyncio.to_thread(self._process.start)
            while self.running and not receiver.poll():
                await asyncio.sleep(0.05)
                if time.monotonic() > deadline:
                    self.cancel(f"This run passed the limit of {MAX_JOB_MINUTES} minutes.")
            if self.running:
                self.blocks, self.failure = await asyncio.to_thread(receiver.recv)
        except (EOFError, OSError):  # on Windows, a dead process's pipe is broken, not ended
            self.cancel("This run stopped without a result. Try it again with fewer games.")
        finally:
            if self._process.pid:
                self._process.kill()
            receiver.close()


class Worker:
    """One process for quick questions, which keeps its caches, and one for each long job."""

    def __init__(self) -> None:
        self.jobs: dict[str, Job] = {}
        self.turn = asyncio.Lock()
        self._pool: ProcessPoolExecutor | None = None

    async def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        self._pool = pool = self._pool or ProcessPoolExecutor(1, _SPAWN, _settle_in)
        try:
            future = await asyncio.to_thread(pool.submit, function, *args, **kwargs)
            return await asyncio.wrap_future(future)
        except BrokenExecutor:
            self._pool = None
            raise LoneGeneralError("The lab stopped while working this out. Try again.") from None

    async def wait_for(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Work that mostly waits for the disk, such as a backup: a thread is enough."""
        return await asyncio.to_thread(function, *args, **kwargs)

    def start(self, title: str, back: str, work: Callable[..., Sequence[Block]]) -> Job:
        if sum(job.running for job in self.jobs.values()) >= MAX_RUNNING_JOBS:
            raise InputError(
                f"The lab runs at most {MAX_RUNNING_JOBS} jobs at once. "
                "Wait for one, or cancel it from the Lab page."
            )
        for old in [job for job in self.jobs.values() if not job.running][:-KEPT_JOBS]:
            del self.jobs[old.id]
        job = Job(title, back, work)
        self.jobs[job.id] = job
        return job

    def job(self, job: str) -> Job:
        if job not in self.jobs:
            raise NotFoundError("This run is gone: results last until the app is closed.")
        return self.jobs[job]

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


def _run_job(work: Callable[..., Sequence[Block]], shared: Any, sender: Any) -> None:
    _settle_in()
    try:
        sender.send((list(work(progress=partial(setattr, shared, "value"))), ""))
    except LoneGeneralError as error:
        sender.send((None, str(error)))
