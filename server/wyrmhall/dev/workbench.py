"""One game under development: its script, what the rules make of it, and the page's commands."""

import asyncio
from collections.abc import AsyncIterator, Sequence

from msgspec.structs import replace

from wyrmhall.dev.messages import (
    MOST_MOVES,
    AskBot,
    Command,
    Deal,
    Fault,
    Job,
    Loaded,
    Play,
    Played,
    Report,
    Script,
    Seek,
    Status,
)
from wyrmhall.dev.rules_process import RulesProcess
from wyrmhall.dev.sources import Source
from wyrmhall_protocol.equality import position

PATIENCE_SECONDS = 10


class Refused(Exception):
    """A command changed nothing. The message is for the page."""


class Workbench:
    def __init__(self, source: Source, seed: str, patience: float = PATIENCE_SECONDS) -> None:
        self.source = source
        self.status = Status(0, 0, None, "", Script(seed), None, True, None, "Loading…")
        self.loaded: Loaded | None = None
        """The game as it last loaded."""
        self._loads = 0
        self._patience = patience
        self._rules: RulesProcess | None = None
        """`None` while the game fails to load."""
        self._busy = asyncio.Lock()
        self._changed = asyncio.Event()

    async def statuses(self) -> AsyncIterator[Status]:
        """The status, and then the latest one whenever it has changed."""
        while True:
            changed = self._changed
            yield self.status
            await changed.wait()

    async def reload(self, saved: Sequence[str] = ()) -> None:
        """Load the game afresh, and play the script again. `saved` names the changed files."""
        async with self._busy:
            report = await self._run(Job(self.status.script), afresh=True)
            self._show(report, _news(saved, report))

    async def obey(self, command: Command) -> None:
        async with self._busy:
            if self._rules is None:
                raise Refused("The game does not load. Mend it, and save.")
            report = await self._run(self._job(command), afresh=not self._rules.alive)
            # Mistyped options must not cost the position.
            if isinstance(command, Deal) and report.fault and report.setup_refused:
                raise Refused(report.fault.message)
            self._show(report, self.status.news)

    def close(self) -> None:
        if self._rules:
            self._rules.stop()
        self._rules = None

    def _job(self, command: Command) -> Job:
        script = self.status.script
        match command:
            case Deal(seed, setup):
                return Job(Script(seed, setup))
            case Seek(step):
                return Job(replace(script, step=min(step, len(script.moves))))
            case AskBot(step):
                self._check_position(command)
                return Job(replace(script, step=step), command)
            case Play(step, seat, move):
                self._check_position(command)
                moves = [*script.moves[:step], Played(seat, move)]
                return Job(replace(script, moves=moves, step=len(moves)))

    def _check_position(self, command: Play | AskBot) -> None:
        scene = self.status.scene
        if scene is None or self.status.stale or command.step != scene.step:
            raise Refused("The position has changed since that was chosen.")
        if scene.step >= MOST_MOVES:
            raise Refused(f"A game here has at most {MOST_MOVES:,} moves.")
        if isinstance(command, Play) and (
            command.seat not in scene.to_move
            or position(scene.moves[command.seat], command.move) is None
        ):
            raise Refused(f"{command.move} is not among the moves of seat {command.seat}.")

    async def _run(self, job: Job, *, afresh: bool) -> Report:
        if afresh and (fault := await self._load()):
            return Report(job.script, fault=fault)
        assert self._rules is not None
        return await self._rules.run(job)

    async def _load(self) -> Fault | None:
        self.close()
        self._rules = RulesProcess(self.source, self._patience)
        loaded = await self._rules.loaded()
        if isinstance(loaded, Fault):
            self.close()
            return loaded
        self.loaded = loaded
        self._loads += 1
        return None

    def _show(self, report: Report, news: str) -> None:
        loaded, last = self.loaded, self.status
        self.status = Status(
            revision=last.revision + 1,
            edition=self._loads,
            game=loaded.info if loaded else None,
            rules=loaded.rules if loaded else "",
            script=report.script,
            scene=report.scene or last.scene,
            stale=report.scene is None,
            fault=report.fault,
            news=news,
        )
        self._changed.set()
        self._changed = asyncio.Event()


def _news(saved: Sequence[str], report: Report) -> str:
    if not saved:
        return "Save a file, and the game reloads."
    files = saved[0] if len(saved) == 1 else f"{len(saved)} files"
    if report.scene is None:
        return f"Saved {files}, with a fault."
    played, wanted = report.scene.step, report.script.step
    if played < wanted:
        return f"Reloaded {files}. The replay stopped at move {played + 1} of {wanted}."
    return f"Reloaded {files}, and kept the position."
