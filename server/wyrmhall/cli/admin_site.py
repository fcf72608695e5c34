"""The commands of `wyrmhall admin` for a site's API keys and webhooks."""

import sys
from collections.abc import Callable
from itertools import islice
from typing import Annotated, Any, get_args

import typer

from wyrmhall.cli.admin_calls import fail, get, get_all, post, say
from wyrmhall.cli.admin_lists import Limit, say_all
from wyrmhall.settings import split_list
from wyrmhall_client.terminal.text import count
from wyrmhall_protocol.sanctions import utc
from wyrmhall_protocol.topics.sites import Scope

_SCOPES = ", ".join(get_args(Scope))


def add_key(
    context: typer.Context,
    name: str,
    scope: Annotated[list[str] | None, typer.Option(help=f"{_SCOPES}; by default all")] = None,
    game: Annotated[list[str] | None, typer.Option(help="A game's id; by default all")] = None,
) -> None:
    """Make an API key for the site's backend, and print it. It cannot be shown again."""
    scopes, games = _items("--scope", scope), _items("--game", game)
    if unknown := set(scopes) - set(get_args(Scope)):
        fail(f"--scope takes {_SCOPES}, not {min(unknown)!r}")
    say(post(context, "add-key", name, scopes=scopes, games=games)["key"])
    print("Keep this key now: the hall stores only its hash.", file=sys.stderr)


def _items(flag: str, given: list[str] | None) -> list[str]:
    items = split_list(",".join(given or ()))
    # An unset variable in a script must not make a key for everything.
    if given and not items:
        fail(f"{flag} is empty")
    return items


def keys(context: typer.Context) -> None:
    """List the API keys."""
    say_all(map(_key, get(context, "keys")["keys"]), "There are no API keys.")


def revoke_key(context: typer.Context, name: str) -> None:
    """Revoke an API key. The tables that it opened go on."""
    post(context, "revoke-key", name)
    say(f"The key {name} is revoked.")


def webhooks(context: typer.Context, limit: Limit = 50) -> None:
    """List the webhooks that have not been delivered, oldest first."""
    found = islice(get_all(context, "webhooks", "webhooks"), limit)
    say_all(map(_webhook, found), "No webhook is undelivered.")


def resend_webhooks(
    context: typer.Context,
    tables: Annotated[list[str] | None, typer.Argument(help="By default all")] = None,
) -> None:
    """Send undelivered webhooks now, to the present --webhook-urls."""
    waiting = (each["table_id"] for each in get_all(context, "webhooks", "webhooks"))
    chosen = dict.fromkeys(tables or waiting)
    for table in chosen:
        post(context, "resend-webhook", table)
    say(f"Sending the webhooks of {count(len(chosen), 'table')} again.")


COMMANDS: tuple[Callable[..., None], ...] = (add_key, keys, revoke_key, webhooks, resend_webhooks)


def _key(key: dict[str, Any]) -> str:
    games = ",".join(key["games"]) or "all games"
    return f"{key['name']}  {','.join(key['scopes'])}  {games}  since {utc(key['created_at'])}"


def _webhook(webhook: dict[str, Any]) -> str:
    parts = [
        webhook["table_id"],
        f"ended {utc(webhook['ended_at'])}",
        webhook["url"],
        count(webhook["attempts"], "attempt"),
        "given up" if webhook["next_at"] is None else f"next {utc(webhook['next_at'])}",
        webhook["failure"],
    ]
    return "  ".join(filter(None, parts))
