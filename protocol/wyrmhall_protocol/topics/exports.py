"""Finished public matches in bulk."""

from wyrmhall_protocol.messages import Route
from wyrmhall_protocol.parameters import one_of, whole_number

JSON_LINES = "application/jsonl"
MATCHES_PER_PAGE = 1000

GET_MATCHES = Route(
    "/api/matches",
    "Finished public matches, one replay a line. A `Link` header leads to the next page",
    query={
        "game": "Only this game's",
        "user": "Only those that this user played, by id or registered name",
        "rated": one_of("Only rated matches, or only the others", "true", "false"),
        "since": whole_number("Only those that ended at or after this time, in epoch milliseconds"),
        "until": whole_number("Only those that ended before this time"),
        "after": whole_number("The `cursor` of the last line that you have"),
    },
    media_type=JSON_LINES,
)
