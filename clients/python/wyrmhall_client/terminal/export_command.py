"""`wyrmhall export`: a hall's finished public matches, in a file that can be added to."""

import json
import shlex
import sys
from contextlib import aclosing
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import typer
from rich.console import Console
from rich.progress import FileSizeColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from wyrmhall_client import errors
from wyrmhall_client.api import Api
from wyrmhall_client.exports import LineHead, read_head
from wyrmhall_client.terminal.arguments import UsageError, Where, one_line_errors, run

_LINE_START = b'{"format":"wyrmhall-replay"'
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst", ".zip")
_TIME = "A date or a time, as in 2026-03-01 or 2026-03-01T18:30. It is in UTC unless it says so."


def export(
    address: Where,
    file: Annotated[Path, typer.Argument(help="The file to write or go on with, or - to print.")],
    game: Annotated[str | None, typer.Option(help="Only this game's.")] = None,
    user: Annotated[str | None, typer.Option(help="Only this user's, by id or name.")] = None,
    rated: Annotated[
        bool | None, typer.Option("--rated/--casual", help="Only these.", show_default=False)
    ] = None,
    since: Annotated[str | None, typer.Option(help=f"Ended then or later. {_TIME}")] = None,
    until: Annotated[str | None, typer.Option(help="Ended before then.")] = None,
    token: Annotated[
        str | None, typer.Option(envvar="WYRMHALL_TOKEN", help="Needed if the API is closed.")
    ] = None,
) -> None:
    """Download finished public matches as JSON Lines. Run it again to go on, or to add new ones."""
    with one_line_errors():
        api = Api(address, token)
        start, end = _time("--since", since), _time("--until", until)
        if start is not None and end is not None and end <= start:
            raise UsageError("--until must be later than --since; a date alone means its midnight")
        given = {"game": game, "user": user, "rated": rated, "since": start, "until": end}
        wanted = {name: value for name, value in given.items() if value is not None}
        try:
            run(_print(api, wanted) if str(file) == "-" else _save(api, wanted, file))
        except BrokenPipeError:
            raise
        except OSError as error:
            raise UsageError(f"cannot write {error.filename or file}: {error.strerror}") from None


def _time(flag: str, text: str | None) -> int | None:
    if text is None:
        return None
    try:
        time = datetime.fromisoformat(text.strip())
    except ValueError:
        raise UsageError(f"{flag} takes a date such as 2026-03-01, not {text!r}") from None
    return max(0, round(time.replace(tzinfo=time.tzinfo or UTC).timestamp() * 1000))


async def _print(api: Api, wanted: dict[str, Any]) -> None:
    await _check(api, wanted)
    await _download(api, wanted, sys.stdout.buffer, None)


async def _save(api: Api, wanted: dict[str, Any], path: Path) -> None:
    """The file's last whole line says where to go on. One beside it keeps the filters."""
    if path.exists() and not path.is_file():
        raise UsageError(f"{path} is not a file; name one such as matches.jsonl, or - to print")
    if path.suffix.lower() in _COMPRESSED:
        raise UsageError("an export is plain text; to compress it, print it with - and pipe that")
    await _check(api, wanted)
    filters = path.with_name(f"{path.name}.filters")
    with path.open("ab") as file:
        _lock(file)
        kept, size, last = _whole_lines(path)
        if last is not None:
            await _require_same_export(api, wanted, path, filters, last)
        filters.write_text(json.dumps(wanted, sort_keys=True) + "\n", encoding="ascii")
        file.truncate(size)
        added = await _download(api, wanted, file, last.cursor if last else None)
    typer.echo(f"{path} has {kept + added:,} matches, of which {added:,} are new.", err=True)


def _lock(file: BinaryIO) -> None:
    """Two runs at once would add each match twice. Windows has no `flock`."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UsageError(f"another export is writing to {file.name}") from None


async def _check(api: Api, wanted: dict[str, Any]) -> None:
    """Done first, so that a mistyped name leaves no empty file."""
    if "match_export" not in (await api.server())["features"]:
        raise UsageError(f"{api.address.http} is of a release that cannot export matches")
    if "game" in wanted:
        await api.tables(game=wanted["game"], limit=1)
    if "user" in wanted:
        await api.profile(wanted["user"])


def _whole_lines(path: Path) -> tuple[int, int, LineHead | None]:
    """How many there are, their size, and the last one. An interruption may have cut another."""
    count, size, last = 0, 0, None
    foreign = UsageError(f"{path} holds something other than an export; name another file")
    with path.open("rb") as file:
        for line in file:
            if not _LINE_START.startswith(line[: len(_LINE_START)]):
                raise foreign
            if line.endswith(b"\n"):
                count, size, last = count + 1, size + len(line), line
    try:
        return count, size, read_head(last) if last else None
    except ValueError:
        raise foreign from None


async def _require_same_export(
    api: Api, wanted: dict[str, Any], path: Path, filters: Path, last: LineHead
) -> None:
    try:
        earlier = json.loads(filters.read_bytes())
    except (FileNotFoundError, ValueError):
        raise UsageError(f"{path} cannot be added to without its {filters.name}") from None
    if earlier != wanted:
        raise UsageError(f"{path} was begun with other filters; give {_as_flags(earlier)}")
    try:
        await api.table(last.table)
    except errors.NotFound:
        raise UsageError(f"{path} came from another hall; name another file") from None


def _as_flags(wanted: dict[str, Any]) -> str:
    words = []
    for name, value in wanted.items():
        if name == "rated":
            words.append("--rated" if value else "--casual")
        elif name in ("since", "until"):
            words += f"--{name}", datetime.fromtimestamp(value / 1000, UTC).isoformat()
        else:
            words += f"--{name}", value
    return shlex.join(words) or "none"


async def _download(api: Api, wanted: dict[str, Any], file: BinaryIO, after: str | None) -> int:
    console, count = Console(stderr=True), 0
    columns = SpinnerColumn(), TextColumn("{task.description}"), FileSizeColumn()
    progress = Progress(
        *columns,
        TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal or file.isatty(),
    )
    with progress:
        task = progress.add_task("Searching", total=None)
        async with aclosing(api.match_lines(**wanted, after=after)) as lines:
            async for line in lines:
                file.write(line)
                count += 1
                day = datetime.fromtimestamp(read_head(line).ended_at / 1000, UTC).date()
                progress.update(task, advance=len(line), description=f"{count:,} matches, to {day}")
    return count
