"""Reports, what moderators do about them, and what users are told."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol.documents import ClanBadge, Level, Listing, Status, User
from wyrmhall_protocol.fields import Id, Key, Name
from wyrmhall_protocol.messages import Request

MAX_REPORT_TEXT = 1000
MAX_REASON = 500

ReportReason = Literal["abuse", "cheating", "stalling", "name", "spam", "other"]
ReportStatus = Literal["open", "resolved", "dismissed"]
SanctionKind = Literal["warning", "rename", "mute", "ban"]
Action = Literal[
    "warn",
    "mute",
    "unmute",
    "ban",
    "unban",
    "rename",
    "void_results",
    "end_table",
    "void_match",
    "resolve",
    "dismiss",
    "rename_clan",
    "clear_clan",
    "close_clan",
    "delete_clan_line",
]


# For every user


class Notice(TypedDict):
    """An announcement by the operator."""

    type: Literal["notice"]
    text: str


class Sanction(TypedDict):
    """A warning or a rename that is not yet acknowledged, or a mute or a ban that is in force."""

    id: str
    kind: SanctionKind
    time: int
    reason: NotRequired[str]
    until: NotRequired[int]


class Moderated(TypedDict):
    """The user's name, sanctions or role has changed. It replaces what `hello` said of them."""

    type: Literal["moderation"]
    user: User
    sanctions: list[Sanction]
    moderator: NotRequired[Literal[True]]


class Report(Request, tag="report"):
    """Report a user to the moderators. The server attaches the table's chat and match."""

    user: Id
    reason: ReportReason
    table: Id | None = None
    text: Annotated[str, Meta(max_length=MAX_REPORT_TEXT)] | None = None
    resend = "safe"


class ClanReport(Request, tag="clan_report"):
    """Report a clan's owner, or the author of a `line`. The server attaches its page and chat."""

    clan: Id
    reason: ReportReason
    line: Annotated[int, Meta(ge=0)] | None = None
    text: Annotated[str, Meta(max_length=MAX_REPORT_TEXT)] | None = None
    resend = "safe"


class Acknowledge(Request, tag="acknowledge"):
    """Confirm that you have read a warning, or the reason for a rename."""

    sanction: Id
    resend = "safe"


# For moderators


class ReportedClan(ClanBadge):
    """A clan as it was when it was reported."""

    description: str


class ReportSummary(TypedDict):
    """A report in a list."""

    id: str
    status: ReportStatus
    time: int
    reporter: User
    user: User
    reason: ReportReason
    table: NotRequired[str]
    clan: NotRequired[ReportedClan]


class ReportedSeat(TypedDict):
    """A seat when the report was made. With both `user` and `bot`, a bot was standing in."""

    seat: int
    user: NotRequired[User]
    bot: NotRequired[Level]
    rank: NotRequired[int]


class ReportedMatch(TypedDict):
    """A match as spectators saw it when it was reported. `replay` is a path, once it is over."""

    game: str
    status: Status
    rated: bool
    seats: list[ReportedSeat]
    ending: NotRequired[str]
    replay: NotRequired[str]


class ReportedLine(TypedDict):
    """A line of the chat that is kept with a report. A clan's has its id as `line`."""

    user: User
    room: str
    text: str
    time: int
    line: NotRequired[int]


class Evidence(TypedDict):
    """A whole report. `withheld` says why some of it cannot be shown yet."""

    report: ReportSummary
    reported_name: str
    texts: list[str]
    chat: list[ReportedLine]
    match: NotRequired[ReportedMatch]
    withheld: NotRequired[Literal["playing", "delay"]]


class ReportPage(TypedDict):
    """A page of reports, newest first."""

    reports: list[ReportSummary]
    next: NotRequired[str]


class LogEntry(TypedDict):
    """What a moderator did, or with no `moderator` the operator."""

    id: str
    time: int
    action: str
    moderator: NotRequired[User]
    user: NotRequired[User]
    table: NotRequired[str]
    clan: NotRequired[str]
    report: NotRequired[str]
    until: NotRequired[int]
    detail: NotRequired[str]
    reason: NotRequired[str]


class LogPage(TypedDict):
    """A page of the moderators' log, newest first."""

    entries: list[LogEntry]
    next: NotRequired[str]


class FoundUser(TypedDict):
    """A user whom a search found."""

    user: User
    created_at: int
    banned: bool


class FoundUsers(TypedDict):
    """The best matches come first."""

    users: list[FoundUser]


class UserRecord(TypedDict):
    """What moderators know of a user. A `protected` one is out of this moderator's reach."""

    user: User
    created_at: int
    banned: bool
    moderator: bool
    protected: bool
    owner: NotRequired[User]
    bots: list[User]
    sanctions: list[Sanction]
    reports: list[ReportSummary]
    tables: list[Listing]
    dragons: NotRequired[list[str]]


class TablePage(TypedDict):
    """A page of the unfinished tables, private ones too, newest first."""

    tables: list[Listing]
    next: NotRequired[str]


class Acted(TypedDict):
    """Who or what was acted on, the end of a mute or ban, and how much a void has `changed`."""

    user: NotRequired[User]
    clan: NotRequired[ClanBadge]
    until: NotRequired[int]
    changed: NotRequired[int]


class ModReports(Request, tag="mod_reports"):
    """As a moderator, list the reports."""

    status: ReportStatus = "open"
    after: Id | None = None
    reply = ReportPage
    resend = "safe"


class ModReport(Request, tag="mod_report"):
    """As a moderator, read a report with its evidence."""

    report: Id
    reply = Evidence
    resend = "safe"


class ModSearch(Request, tag="mod_search"):
    """As a moderator, find users by part of a name or by id."""

    text: Key
    reply = FoundUsers
    resend = "safe"


class ModUser(Request, tag="mod_user"):
    """As a moderator, read a user's record."""

    user: Id
    reply = UserRecord
    resend = "safe"


class ModTables(Request, tag="mod_tables"):
    """As a moderator, list the unfinished tables."""

    after: Id | None = None
    reply = TablePage
    resend = "safe"


class ModLog(Request, tag="mod_log"):
    """As a moderator, read the log, or only what it says about one user."""

    user: Id | None = None
    after: Id | None = None
    reply = LogPage
    resend = "safe"


class ModAct(Request, tag="mod_act"):
    """As a moderator, act on the user, table, report, clan or `CLAN:LINE` that is the `target`."""

    action: Action
    target: Id
    reason: Annotated[str, Meta(max_length=MAX_REASON)] | None = None
    duration_ms: int | None = None
    name: Name | None = None
    reply = Acted
