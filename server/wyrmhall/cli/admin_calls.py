"""How `wyrmhall admin` talks to a server, and prints what it says."""

import json
import os
import ssl
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NoReturn
from urllib.parse import urlencode

import httpx
import typer

from wyrmhall_client.address import Address
from wyrmhall_client.errors import BadAddress
from wyrmhall_client.terminal import clean

_TIMEOUT_SECONDS = 600

Reason = Annotated[str | None, typer.Option(help="Why, for the log")]


@dataclass(frozen=True, slots=True)
class Target:
    server: str
    data: Path
    token_file: Path | None


def fail(message: str) -> NoReturn:
    print(clean(f"wyrmhall: {message}"), file=sys.stderr)
    raise typer.Exit(1)


def say(line: str) -> None:
    """Print one line. Users' text in it cannot move the cursor or start another."""
    print(clean(line))


def _token(target: Target) -> str:
    if target.token_file is None and (token := os.environ.get("WYRMHALL_ADMIN_TOKEN")):
        return token
    path = target.token_file or target.data / "admin.token"
    try:
        return path.read_text(errors="replace").strip()
    except OSError as error:
        fail(f"cannot read {path} ({error.strerror}); set WYRMHALL_ADMIN_TOKEN or give --data")


@contextmanager
def open_route(context: typer.Context, path: str, body: Any = None) -> Iterator[httpx.Response]:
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
                    fail(json.loads(response.read())["message"])
                except (ValueError, KeyError, TypeError):
                    status = f"{response.status_code} {response.reason_phrase}"
                    fail(f"{target.server} answered {status}")
            yield response
    except BadAddress as error:
        fail(str(error))
    except (ValueError, httpx.LocalProtocolError):  # Its message may hold the token.
        fail(f"the token is malformed, or {target.server} is not a Wyrmhall server")
    except (OSError, httpx.RequestError, httpx.InvalidURL) as error:
        fail(f"the request to {target.server} failed: {error}")


def with_query(route: str, **query: object) -> str:
    given = {name: value for name, value in query.items() if value is not None}
    return f"{route}?{urlencode(given, errors='replace')}" if given else route


def get(context: typer.Context, route: str, **query: object) -> Any:
    with open_route(context, with_query(route, **query)) as response:
        return json.loads(response.read())


def get_all(context: typer.Context, route: str, key: str, **query: object) -> Iterator[Any]:
    """The rows of every page."""
    page = get(context, route, **query)
    yield from page[key]
    while "next" in page:
        page = get(context, route, **query, after=page["next"])
        yield from page[key]


def post(context: typer.Context, route: str, target: str, **fields: object) -> Any:
    # Only the fields that were given, because a node of 0.1.0 refuses those that it does not know.
    given = {name: value for name, value in fields.items() if value is not None}
    with open_route(context, route, {"target": target, **given}) as response:
        return json.loads(response.read())
