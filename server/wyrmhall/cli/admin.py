"""`wyrmhall admin`: the operator's commands, which work through a running server."""

import json
import os
import sqlite3
import ssl
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NoReturn

import httpx
import typer

from wyrmhall.store.integrity import fault_in_copy
from wyrmhall_client.address import Address
from wyrmhall_client.errors import BadAddress
from wyrmhall_client.terminal import clean

_TIMEOUT_SECONDS = 600

admin = typer.Typer(no_args_is_help=True)


@dataclass(frozen=True, slots=True)
class Target:
    server: str
    data: Path
    token_file: Path | None


def _fail(message: str) -> NoReturn:
    print(clean(f"wyrmhall: {message}"), file=sys.stderr)
    raise typer.Exit(1)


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


def _token(target: Target) -> str:
    if target.token_file is None and (token := os.environ.get("WYRMHALL_ADMIN_TOKEN")):
        return token
    path = target.token_file or target.data / "admin.token"
    try:
        return path.read_text(errors="replace").strip()
    except OSError as error:
        _fail(f"cannot read {path} ({error.strerror}); set WYRMHALL_ADMIN_TOKEN or give --data")


@contextmanager
def _open(context: typer.Context, path: str, body: Any = None) -> Iterator[httpx.Response]:
    target: Target = context.obj
    try:
        with httpx.stream(
            "GET" if body is None else "POST",
            f"{Address.parse(target.server).http}/api/admin/{path}",
            content=None if body is None else json.dumps(body),
            headers={"Authorization": f"Bearer {_token(target)}"},
            timeout=_TIMEOUT_SECONDS,
            verify=ssl.create_default_context(),
            # Never send the admin token to a redirect's target or to a proxy.
            follow_redirects=False,
            trust_env=False,
        ) as response:
            if not response.is_success:
                try:
                    _fail(json.loads(response.read())["message"])
                except (ValueError, KeyError, TypeError):
                    status = f"{response.status_code} {response.reason_phrase}"
                    _fail(f"{target.server} answered {status}")
            yield response
    except BadAddress as error:
        _fail(str(error))
    except (ValueError, httpx.LocalProtocolError):  # Its message may hold the token.
        _fail(f"the token is malformed, or {target.server} is not a Wyrmhall server")
    except (OSError, httpx.RequestError, httpx.InvalidURL) as error:
        _fail(f"the request to {target.server} failed: {error}")


def _call(context: typer.Context, path: str, body: Any = None) -> Any:
    with _open(context, path, body) as response:
        return json.loads(response.read())


@admin.command()
def tables(context: typer.Context) -> None:
    """List the unfinished tables, private ones too."""
    query = "limit=100"
    while query:
        page = _call(context, f"tables?{query}")
        for table in page["tables"]:
            seats = ", ".join(
                f"{s['name']} ({s.get('user', 'bot')})" for s in table["seats"].values()
            )
            print(clean(f"{table['id']}  {table['game']}  {table['status']}  {seats}"))
        query = f"limit=100&after={page['next']}" if "next" in page else ""


@admin.command()
def end(context: typer.Context, table: str) -> None:
    """Abort a table. It is not rated."""
    _call(context, "end", {"target": table})
    print(clean(f"Table {table} has ended."))


Lift = Annotated[bool, typer.Option("--lift", help="End the ban instead")]


@admin.command()
def ban_user(context: typer.Context, user: str, lift: Lift = False) -> None:
    """Ban a user, by id or registered name, with their bots. Their sockets close."""
    name = _call(context, "ban-user", {"target": user, "lift": lift})["user"]["name"]
    print(clean(f"{name} is {'no longer ' if lift else ''}banned."))


@admin.command()
def ban_address(context: typer.Context, address: str, lift: Lift = False) -> None:
    """Ban an address or a network, such as 203.0.113.0/24. Its sockets close."""
    network = _call(context, "ban-address", {"target": address, "lift": lift})["network"]
    print(clean(f"{network} is {'no longer ' if lift else ''}banned."))


@admin.command()
def announce(context: typer.Context, text: str) -> None:
    """Show a notice to everyone who is connected."""
    _call(context, "announce", {"target": text})
    print("Announced.")


@admin.command()
def reset_password(context: typer.Context, user: str) -> None:
    """Give a user a new random password, and log them out everywhere."""
    reset = _call(context, "reset-password", {"target": user})
    print(clean(f"The new password of {reset['user']['name']} is {reset['password']}"))


def _check_backup(file: Path) -> None:
    try:
        fault = fault_in_copy(file, thorough=True)
    except sqlite3.Error as error:
        _fail(f"the backup could not be checked, and has been deleted: {error}")
    if fault:
        _fail(f"the backup was malformed, and has been deleted: {fault}")


@admin.command()
def backup(context: typer.Context, file: Path) -> None:
    """Copy the live SQLite store to FILE, which must not exist, and check the copy."""
    try:
        descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except OSError as error:
        _fail(f"cannot create {file}: {error.strerror}")
    try:
        with open(descriptor, "wb") as copy, _open(context, "backup") as response:
            try:
                copy.writelines(response.iter_bytes())
            except httpx.RemoteProtocolError:
                _fail("the server stopped before the backup was whole")
            copy.flush()
            os.fsync(descriptor)
        _check_backup(file)
    except BaseException:
        file.unlink()
        raise
    print(clean(f"Backed up to {file} ({file.stat().st_size:,} bytes)."))
