"""The one seam for slow work. It runs off the event loop, so a tap never waits for it.

What is sent must pickle: a module-level function, and plain values or dataclasses.
"""

import asyncio
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import ParamSpec, TypeVar

from lonegeneral.engine.errors import InputError, LoneGeneralError, NotFoundError
from lonegeneral.story.blocks import Block

P = ParamSpec("P")
T = TypeVar("T")
MAX_RUNNING_JOBS = 2
MAX_JOB_MINUTES = 30
KEPT_JOBS = 20
WARM_SECONDS = 300
STOPPED = "The lab stopped while working this out. Try again."

Work = Callable[..., Sequence[Block]]
"""A long run. It takes `progress=`, which it calls with the share that is done."""
Report = Callable[[float], None]


class Job:
    """A long run. It ends with `blocks` or a `failure`."""

    def __init__(self, title: str, back: str, work: Work, worker: "Worker") -> None:
        self.id = secrets.token_hex(6)
        self.title, self.back = title, back
        self.blocks: Sequence[Block] | None = None
        self.failure, self.progress = "", 0.0
        self._task = asyncio.ensure_future(self._run(work, worker))

    @property
    def running(self) -> bool:
        return self.blocks is None and not self.failure

    def cancel(self) -> None:
        if self.running:
            self.failure = "This run was cancelled."
            self._task.cancel()

    async def ended(self) -> None:
        await asyncio.wait([self._task])

    async def _run(self, work: Work, worker: "Worker") -> None:
        try:
            run = worker.run_alone(work, partial(setattr, self, "progress"))
            self.blocks = await asyncio.wait_for(run, 60 * MAX_JOB_MINUTES)
        except TimeoutError:
            self.failure = f"This run passed the limit of {MAX_JOB_MINUTES} minutes."
        except LoneGeneralError as error:
            self.failure = str(error)
        finally:
            if self.running:
                self.failure = "This run stopped without a result. Try it again with fewer games."


class Worker(ABC):
    """One Python for quick questions, which keeps its caches, and one for each long job."""

    def __init__(self) -> None:
        self.jobs: dict[str, Job] = {}
        self.turn = asyncio.Lock()
        self._light: set[Work] = set()

    @abstractmethod
    async def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The answer to a quick question."""

    @abstractmethod
    async def wait_for(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Work that mostly waits for the disk, such as a backup. It need not pickle."""

    @abstractmethod
    async def run_alone(self, work: Work, report: Report) -> Sequence[Block] | None:
        """None if its Python died. Cancelling this must stop that Python."""

    async def warm_up(self, function: Work) -> None:
        """Start a Python now for the short jobs of `function`, which must need no NumPy.

        It does one job after another, until one is cancelled or none comes for `WARM_SECONDS`.
        """
        self._light.add(function)
        await self._keep_spare(function.__module__)

    async def _keep_spare(self, module: str) -> None:  # noqa: B027 (a host may keep none)
        """Unless a spare Python is waiting, start one and have it import `module`."""

    def _suits_spare(self, work: Work) -> bool:
        return isinstance(work, partial) and work.func in self._light

    def start(self, title: str, back: str, work: Work) -> Job:
        if sum(job.running for job in self.jobs.values()) >= MAX_RUNNING_JOBS:
            raise InputError(
                f"The lab runs at most {MAX_RUNNING_JOBS} jobs at once. "
                "Wait for one, or cancel it from the Lab page."
            )
        for old in [job for job in self.jobs.values() if not job.running][:-KEPT_JOBS]:
            del self.jobs[old.id]
        job = Job(title, back, work, self)
        self.jobs[job.id] = job
        return job

    def job(self, job: str) -> Job:
        if job not in self.jobs:
            raise NotFoundError("This run is gone: results last until the app is closed.")
        return self.jobs[job]
