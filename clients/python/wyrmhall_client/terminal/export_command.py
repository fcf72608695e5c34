"""`wyrmhall export`: a hall's finished public matches, in a file that can be added to."""

import json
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
        filters = {"game": game, "user": user, "rated": rated}
        given = filters | {"since": _time("--since", since), "until": _time("--until", until)}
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
    await _check(api, wanted)
    filters = path.with_name(f"{path.name}.filters")
    kept, size, last = _whole_lines(path)
    if last is not None:
        await _require_same_export(api, wanted, path, filters, last)
    filters.write_text(json.dumps(wanted, sort_keys=True) + "\n", encoding="ascii")
    with path.open("ab") as file:
        file.truncate(size)
        added = await _download(api, wanted, file, last.cursor if last else None)
    typer.echo(f"{path} has {kept + added:,} matches, of which {added:,} are new.", err=True)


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
    if not path.exists():
        return count, size, None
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
        raise UsageError(f"{path} was begun with other filters, {earlier}; repeat those")
    try:
        await api.table(last.table)
    except errors.NotFound:
        raise UsageError(f"{path} came from another hall; name another file") from None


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
