"""The commands of `wyrmhall admin` that act on users, tables, clans and reports."""

from collections.abc import Callable
from typing import Annotated

import typer

from wyrmhall.cli.admin_calls import Reason, post, say
from wyrmhall_client.terminal.text import count
from wyrmhall_protocol.sanctions import utc
from wyrmhall_protocol.topics.moderation import Acted

ShownReason = Annotated[str | None, typer.Option(help="Why; the user is shown it")]
Duration = Annotated[
    str | None, typer.Option("--for", "--duration", help='How long, such as 30m or "2 days"')
]
Lift = Annotated[bool, typer.Option("--lift", help="End it instead")]


def warn(
    context: typer.Context,
    user: str,
    reason: Annotated[str, typer.Option(help="The warning that the user is shown")],
) -> None:
    """Warn a user, who sees it until they acknowledge it."""
    say(f"{post(context, 'warn', user, reason=reason)['user']['name']} has been warned.")


def mute_user(
    context: typer.Context,
    user: str,
    duration: Duration = None,
    reason: ShownReason = None,
    lift: Lift = False,
) -> None:
    """Keep a user and their bots from chatting, for a time."""
    done = post(context, "mute-user", user, lift=lift, duration=duration, reason=reason)
    say(_outcome(done, "muted", lift))


def ban_user(
    context: typer.Context,
    user: str,
    duration: Duration = None,
    reason: ShownReason = None,
    lift: Lift = False,
) -> None:
    """Ban a user, by id or registered name, with their bots. Their sockets close."""
    done = post(context, "ban-user", user, lift=lift, duration=duration, reason=reason)
    say(_outcome(done, "banned", lift))


def _outcome(done: Acted, state: str, lifted: bool) -> str:
    until = f" until {utc(done['until'])}" if "until" in done else ""
    return f"{done['user']['name']} is {'no longer ' if lifted else ''}{state}{until}."


def ban_address(
    context: typer.Context, address: str, reason: Reason = None, lift: Lift = False
) -> None:
    """Ban an address or a network, such as 203.0.113.0/24. Its sockets close."""
    network = post(context, "ban-address", address, lift=lift, reason=reason)["network"]
    say(f"{network} is {'no longer ' if lift else ''}banned.")


def rename(
    context: typer.Context,
    user: str,
    name: Annotated[str | None, typer.Argument(help="By default a neutral one")] = None,
    reason: ShownReason = None,
) -> None:
    """Change a user's name."""
    renamed = post(context, "rename", user, name=name, reason=reason)["user"]
    say(f"{renamed['id']} is now called {renamed['name']}.")


def end(context: typer.Context, table: str, reason: Reason = None) -> None:
    """Abort a table. It is not rated."""
    post(context, "end", table, reason=reason)
    say(f"Table {table} has ended.")


def void_match(context: typer.Context, table: str, reason: Reason = None) -> None:
    """Take back a match's rating changes."""
    changed = post(context, "void-match", table, reason=reason)["changed"]
    say(f"Changed {count(changed, 'rating')}.")


def void_results(context: typer.Context, user: str, reason: Reason = None) -> None:
    """Void a cheat's results, and refund their opponents."""
    done = post(context, "void-results", user, reason=reason)
    say(f"Voided {count(done['changed'], 'result')} of {done['user']['name']}.")


def rename_clan(
    context: typer.Context,
    clan: str,
    name: Annotated[str | None, typer.Argument(help="By default a neutral one")] = None,
    reason: Reason = None,
) -> None:
    """Change the name of a clan, given by id."""
    renamed = post(context, "rename-clan", clan, name=name, reason=reason)["clan"]
    say(f"{renamed['id']} is now called {renamed['name']}.")


def clear_clan(context: typer.Context, clan: str, reason: Reason = None) -> None:
    """Remove a clan's description."""
    say(f"{post(context, 'clear-clan', clan, reason=reason)['clan']['name']} has no description.")


def close_clan(context: typer.Context, clan: str, reason: Reason = None) -> None:
    """Close a clan for good."""
    say(f"{post(context, 'close-clan', clan, reason=reason)['clan']['name']} has been closed.")


def delete_clan_line(context: typer.Context, clan: str, line: int, reason: Reason = None) -> None:
    """Delete a line of a clan's chat. A report shows each line's number."""
    post(context, "delete-clan-line", f"{clan}:{line}", reason=reason)
    say(f"Line {line} has been deleted.")


def resolve(context: typer.Context, report: str, reason: Reason = None) -> None:
    """Close a report as dealt with."""
    post(context, "resolve", report, reason=reason)
    say(f"Report {report} is resolved.")


def dismiss(context: typer.Context, report: str, reason: Reason = None) -> None:
    """Close a report as needing no action."""
    post(context, "dismiss", report, reason=reason)
    say(f"Report {report} is dismissed.")


def add_moderator(context: typer.Context, user: str, reason: Reason = None) -> None:
    """Make a registered person a moderator."""
    name = post(context, "add-moderator", user, reason=reason)["user"]["name"]
    say(f"{name} is a moderator.")


def remove_moderator(context: typer.Context, user: str, reason: Reason = None) -> None:
    """Take the role away from a moderator."""
    name = post(context, "remove-moderator", user, reason=reason)["user"]["name"]
    say(f"{name} is no longer a moderator.")


COMMANDS: tuple[Callable[..., None], ...] = (
    warn,
    mute_user,
    ban_user,
    ban_address,
    rename,
    end,
    void_match,
    void_results,
    rename_clan,
    clear_clan,
    close_clan,
    delete_clan_line,
    resolve,
    dismiss,
    add_moderator,
    remove_moderator,
)
