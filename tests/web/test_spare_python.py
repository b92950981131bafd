"""The Python that waits for a short job."""

import asyncio
import multiprocessing
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from lonegeneral.web import processes
from tests.web import jobs


def pids():
    return {child.pid for child in multiprocessing.active_children()}


def test_the_spare_does_job_after_job_and_is_replaced_once_lost(monkeypatch):
    async def play():
        worker, others = processes.Processes(), pids()

        async def done_by(work):
            job = worker.start("A run", "/lab", work)
            await job.ended()
            return int(job.blocks[0].text)

        await asyncio.gather(worker.warm_up(jobs.pid), worker.warm_up(jobs.pid))
        (spare,) = pids() - others
        light = partial(jobs.pid)
        assert await done_by(light) == spare
        assert await done_by(partial(jobs.pid_too)) not in (spare, os.getpid())
        assert await done_by(light) == spare

        await worker.warm_up(jobs.endless)
        job = worker.start("A run", "/lab", partial(jobs.endless))
        while not job.progress:
            await asyncio.sleep(0.01)
        job.cancel()
        await job.ended()
        assert (second := await done_by(light)) != spare

        with monkeypatch.context() as later:
            later.setattr(processes, "WARM_SECONDS", 0)
            assert await done_by(light) != second
        await worker.close()
        while pids() - others:
            await asyncio.sleep(0.01)

    with ThreadPoolExecutor(1) as apart:  # Playwright may have a loop running in this thread
        apart.submit(asyncio.run, asyncio.wait_for(play(), 120)).result()
