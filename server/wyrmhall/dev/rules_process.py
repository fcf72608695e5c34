"""The workbench's end of the worker process."""

import asyncio
from multiprocessing import get_context
from typing import Any

import msgspec

from wyrmhall.dev.messages import Fault, Job, Loaded, Report
from wyrmhall.dev.sources import Source
from wyrmhall.dev.worker import work

_GRACE_SECONDS = 20
"""For starting Python, and before a worker that ignores its interrupt is given up."""


class RulesProcess:
    def __init__(self, source: Source, patience: float) -> None:
        context = get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=work, args=(theirs, source, patience), daemon=True)
        self._process.start()
        theirs.close()
        self._wait = patience + _GRACE_SECONDS

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    async def loaded(self) -> Loaded | Fault:
        answer: Loaded | Fault = await asyncio.to_thread(self._exchange, None, Loaded)
        return answer

    async def run(self, job: Job) -> Report:
        answer: Report | Fault = await asyncio.to_thread(self._exchange, job, Report)
        return Report(job.script, fault=answer) if isinstance(answer, Fault) else answer

    def stop(self) -> None:
        self._process.kill()
        self._process.join()

    def _exchange(self, job: Job | None, kind: type) -> Any:
        try:
            if job:
                self._pipe.send_bytes(msgspec.json.encode(job))
            if self._pipe.poll(self._wait):
                return msgspec.json.decode(self._pipe.recv_bytes(), type=kind | Fault)
            why = "took too long, and was ended"
        except msgspec.ValidationError as error:
            return Fault(f"The rules gave a value of the wrong type: {error}")
        except (EOFError, OSError):
            why = "died; the terminal may say why"
        self.stop()
        return Fault(f"The process that runs the rules {why}.")
