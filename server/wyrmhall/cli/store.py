"""`wyrmhall store`: commands that work on a store while no server does."""

import signal
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import MofNCompleteColumn, Progress, TaskID

import wyrmhall.app  # noqa: F401  (it declares the tables that a hall may have)
from wyrmhall.cli.admin_calls import fail, say
from wyrmhall.settings import StartError
from wyrmhall.store.copy.errors import CopyError
from wyrmhall.store.copy.places import source_file, target_address
from wyrmhall.store.copy.source import open_source
from wyrmhall.store.copy.target import open_target
from wyrmhall.store.copy.transfer import Outcome, Stage, Transfer
from wyrmhall.store.postgres_address import PostgresAddress
from wyrmhall.store.sqlite_files import TOKEN_FILE

store = typer.Typer(no_args_is_help=True, help="Move a hall's store.")


# Extra arguments are refused below, since Typer would quote them, password and all.
@store.command(context_settings={"allow_extra_args": True})
def copy(
    context: typer.Context,
    from_url: Annotated[
        str, typer.Argument(metavar="FROM_URL", help="sqlite:///PATH, the file or its data folder")
    ],
    to_url: Annotated[
        str, typer.Argument(metavar="TO_URL", help="postgresql://USER:PASSWORD@HOST/NAME")
    ],
) -> None:
    """Copy a stopped hall's SQLite store to an empty PostgreSQL database, and check the copy."""
    if context.args:
        fail("give only FROM_URL and TO_URL, in quotes if they have spaces")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        path, address = source_file(from_url), target_address(to_url)
        outcome = _copy(path, address)
    except (CopyError, StartError) as error:
        fail(str(error))
    except OSError as error:
        fail(f"cannot use {error.filename or 'the output'}: {error.strerror}")
    except KeyboardInterrupt:
        fail("the copy was interrupted; run the same command again")
    for note in outcome.notes:
        say(note)
    say(f"Copied and checked {outcome.rows:,} rows in {outcome.tables} tables.")
    say(f"From now on, serve this hall only with --database {address} and its password, if any.")
    if (token := path.with_name(TOKEN_FILE)).exists():
        say(f"The admin token stays in {token}. A node with another --data needs --admin-token.")


def _copy(path: Path, address: PostgresAddress) -> Outcome:
    say(f"Reading {path}, to copy it to {address}")
    with open_source(path) as source, open_target(address) as target, _Display() as display:
        return Transfer(source, target, display.show).run()


class _Display(Progress):
    """Bars on a terminal, and otherwise a line for each tenth of a stage."""

    def __init__(self) -> None:
        super().__init__(*self.get_default_columns(), MofNCompleteColumn())
        self.disable = not self.console.is_interactive
        self._bars: dict[Stage, TaskID] = {}
        self._last_line: tuple[Stage, int] | None = None

    def show(self, stage: Stage, table: str, done: int, total: int) -> None:
        if not self.disable:
            if stage not in self._bars:
                self._bars[stage] = self.add_task(stage, total=total)
            self.update(self._bars[stage], completed=done)
        elif (line := (stage, 10 * done // total)) != self._last_line:
            self._last_line = line
            print(f"{stage} {table}: {done:,} of all {total:,} rows", flush=True)
