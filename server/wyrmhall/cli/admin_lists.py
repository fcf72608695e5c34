"""The commands of `wyrmhall admin` that only read."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Annotated

import typer

from wyrmhall.cli.admin_calls import get, get_all, say
from wyrmhall_protocol.documents import Listing, User
from wyrmhall_protocol.sanctions import utc
from wyrmhall_protocol.topics.moderation import (
    Evidence,
    LogEntry,
    ReportedLine,
    ReportedMatch,
    ReportSummary,
    Sanction,
    UserRecord,
)

Limit = Annotated[int, typer.Option(min=1, help="The most lines to print")]


def tables(context: typer.Context) -> None:
    """List the unfinished tables, private ones too."""
    for table in get_all(context, "tables", "tables", limit=100):
        say(_table(table))


def reports(
    context: typer.Context,
    status: Annotated[str, typer.Option(help="open, resolved or dismissed")] = "open",
    limit: Limit = 50,
) -> None:
    """List the reports, newest first."""
    found = islice(get_all(context, "reports", "reports", status=status), limit)
    say_all(map(_report, found), f"There are no {status} reports.")


def report(context: typer.Context, report: str) -> None:
    """Show a report, with its match and chat."""
    evidence: Evidence = get(context, "report", target=report)
    say(_report(evidence["report"]))
    if evidence["reported_name"] != evidence["report"]["user"]["name"]:
        say(f"Their name was then {evidence['reported_name']}")
    _section("The reporter wrote", evidence["texts"])
    if "match" in evidence:
        _section("Match", _match(evidence["match"]))
    if clan := evidence["report"].get("clan"):
        _section("Clan", [clan["name"], *clan["description"].splitlines()])
    _section("Chat", map(_line, evidence["chat"]))


def search(context: typer.Context, text: str) -> None:
    """Find users, guests too, by part of a name or by id."""
    found = get(context, "search", target=text)["users"]
    lines = (f"{_user(e['user'])}  {_kind(e['user'])}{'  banned' * e['banned']}" for e in found)
    say_all(lines, "Nobody was found.")


def user(context: typer.Context, user: str) -> None:
    """Show a user's record."""
    record: UserRecord = get(context, "user", target=user)
    who, marks = record["user"], "  moderator" * record["moderator"] + "  banned" * record["banned"]
    say(f"{_user(who)}  {_kind(who)}  since {utc(record['created_at'])}{marks}")
    if "owner" in record:
        say(f"Owned by {_user(record['owner'])}")
    _section("In force or unread", map(_sanction, record["sanctions"]))
    _section("Bot accounts", map(_user, record["bots"]))
    _section("Dragons", record.get("dragons", []))
    _section("Open tables", map(_table, record["tables"]))
    _section("Reports", map(_report, record["reports"]))
    _section("Log", map(_entry, get(context, "log", target=who["id"])["entries"]))


def log(
    context: typer.Context,
    user: Annotated[str | None, typer.Argument(help="Only what was done to this user")] = None,
    limit: Limit = 50,
) -> None:
    """Show who did what, when and why, newest first."""
    entries = islice(get_all(context, "log", "entries", target=user), limit)
    say_all(map(_entry, entries), "Nothing has been logged.")


def moderators(context: typer.Context) -> None:
    """List the moderators."""
    say_all(map(_user, get(context, "moderators")["moderators"]), "There are no moderators.")


COMMANDS: tuple[Callable[..., None], ...] = (tables, reports, report, search, user, log, moderators)


def say_all(lines: Iterable[str], if_empty: str) -> None:
    for line in list(lines) or [if_empty]:
        say(line)


def _section(title: str, lines: Iterable[str]) -> None:
    if found := list(lines):
        say(f"{title}:")
        for line in found:
            say(f"  {line}")


def _user(user: User) -> str:
    return f"{user['name']} ({user['id']})"


def _kind(user: User) -> str:
    if "bot_account" in user:
        return "bot account"
    return "registered" if "registered" in user else "guest"


def _table(table: Listing) -> str:
    seats = ", ".join(f"{s['name']} ({s.get('user', 'bot')})" for s in table["seats"].values())
    return f"{table['id']}  {table['game']}  {table['status']}  {seats}"


def _report(report: ReportSummary) -> str:
    people = f"{_user(report['user'])} by {_user(report['reporter'])}"
    parts = [report["id"], utc(report["time"]), report["status"], report["reason"], people]
    if "clan" in report:
        parts.append(f"in clan {report['clan']['id']}")
    return "  ".join(parts) + (f"  at {report['table']}" if "table" in report else "")


def _line(line: ReportedLine) -> str:
    place = f"line {line['line']}" if "line" in line else line["room"]
    return f"{utc(line['time'])}  {place}  {_user(line['user'])}: {line['text']}"


def _match(match: ReportedMatch) -> Iterable[str]:
    ending = f" ({match['ending']})" if "ending" in match else ""
    yield f"{match['game']}  {'rated' if match['rated'] else 'casual'}  {match['status']}{ending}"
    for seat in match["seats"]:
        who = _user(seat["user"]) if "user" in seat else f"{seat['bot']} bot"
        yield f"seat {seat['seat']}  {who}" + (f"  place {seat['rank']}" if "rank" in seat else "")
    if "replay" in match:
        yield f"replay at {match['replay']}"


def _sanction(sanction: Sanction) -> str:
    until = f" until {utc(sanction['until'])}" if "until" in sanction else ""
    reason = f": {sanction['reason']}" if "reason" in sanction else ""
    return f"{utc(sanction['time'])}  {sanction['kind']}{until}{reason}"


def _entry(entry: LogEntry) -> str:
    parts = [
        utc(entry["time"]),
        _user(entry["moderator"]) if "moderator" in entry else "operator",
        entry["action"],
        f"report {entry['report']}" if "report" in entry else None,
        _user(entry["user"]) if "user" in entry else None,
        entry.get("table"),
        entry.get("clan"),
        entry.get("detail"),
        f"until {utc(entry['until'])}" if "until" in entry else None,
        f"reason: {entry['reason']}" if "reason" in entry else None,
    ]
    return "  ".join(filter(None, parts))
