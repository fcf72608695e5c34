"""`wyrmhall admin`: the operator's commands, which work through a running server."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO

import httpx
import typer

from wyrmhall.cli import admin_actions, admin_lists, admin_site
from wyrmhall.cli.admin_calls import Reason, Target, fail, open_route, post, say, with_query
from wyrmhall.store.integrity import fault_in_copy

admin = typer.Typer(no_args_is_help=True)


@admin.callback()
def _options(
    context: typer.Context,
    server: Annotated[str, typer.Option(envvar="WYRMHALL_SERVER")] = "127.0.0.1:8000",
    data: Annotated[
        Path, typer.Option(envvar="WYRMHALL_DATA", help="The folder that holds admin.token")
    ] = Path("wyrmhall-data"),
    token_file: Annotated[Path | None, typer.Option(help="A file with the admin token")] = None,
) -> None:
    """Manage a running server. The token is in WYRMHALL_ADMIN_TOKEN, or in a file."""
    context.obj = Target(server, data, token_file)


for command in admin_lists.COMMANDS:
    admin.command(rich_help_panel="Look")(command)
for command in admin_actions.COMMANDS:
    admin.command(rich_help_panel="Moderate")(command)
for command in admin_site.COMMANDS:
    admin.command(rich_help_panel="Your own site")(command)


@admin.command()
def announce(context: typer.Context, text: str, reason: Reason = None) -> None:
    """Show a notice to everyone who is connected."""
    post(context, "announce", text, reason=reason)
    say("Announced.")


@admin.command()
def reset_password(context: typer.Context, user: str, reason: Reason = None) -> None:
    """Give a user a new random password, and log them out everywhere."""
    reset = post(context, "reset-password", user, reason=reason)
    say(f"The new password of {reset['user']['name']} is {reset['password']}")


def _check_backup(file: Path) -> None:
    try:
        fault = fault_in_copy(file, thorough=True)
    except sqlite3.Error as error:
        fail(f"the backup could not be checked, and has been deleted: {error}")
    if fault:
        fail(f"the backup was malformed, and has been deleted: {fault}")


@admin.command()
def backup(context: typer.Context, file: Path, reason: Reason = None) -> None:
    """Copy the live SQLite store to FILE, which must not exist, and check the copy."""
    with _new_file(file) as copy:
        _download(context, with_query("backup", reason=reason), copy, "backup")
        _check_backup(file)
    say(f"Backed up to {file} ({file.stat().st_size:,} bytes).")


@admin.command()
def export_user(context: typer.Context, user: str, file: Path) -> None:
    """Write a user's data to FILE, which must not exist, as their own download has it."""
    with _new_file(file) as copy:
        _download(context, "export-user", copy, "file", {"target": user})
    say(f"Wrote {file} ({file.stat().st_size:,} bytes).")


@admin.command()
def delete_user(context: typer.Context, user: str) -> None:
    """Delete a banned user's account, with their bots and the reports about them."""
    say(f"{post(context, 'delete-user', user)['user']['name']} has been deleted.")


@contextmanager
def _new_file(file: Path) -> Iterator[BinaryIO]:
    """Only its owner can read it, and it is removed if the block fails."""
    try:
        descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except OSError as error:
        fail(f"cannot create {file}: {error.strerror}")
    try:
        with open(descriptor, "wb") as copy:
            yield copy
    except BaseException:
        file.unlink()
        raise


def _download(
    context: typer.Context, route: str, copy: BinaryIO, what: str, body: object = None
) -> None:
    with open_route(context, route, body) as response:
        try:
            copy.writelines(response.iter_bytes())
        except httpx.RemoteProtocolError:
            fail(f"the server stopped before the {what} was whole")
        copy.flush()
        os.fsync(copy.fileno())
