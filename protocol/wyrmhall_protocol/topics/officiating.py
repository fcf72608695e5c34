"""What a table's organisers can do at it. They also use `pause` and `chat`."""

from typing import TypedDict

from wyrmhall_protocol.messages import AtTable


class TableRole(TypedDict):
    """An `organiser` may pause and end the table. One who is `heard` is in the players' chat."""

    organiser: bool
    heard: bool


class GetTableRole(AtTable, tag="table_role"):
    """Learn whether you are one of a table's organisers."""

    reply = TableRole
    resend = "safe"


class EndTable(AtTable, tag="end_table"):
    """As an organiser, abort a table. If it is over already, this does nothing."""

    resend = "safe"
