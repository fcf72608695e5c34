"""A new table cannot keep a user's id by oversight."""

import re

from sqlalchemy import Text

import wyrmhall.app  # noqa: F401  It declares every feature's tables.
from wyrmhall.store.schema import metadata, user_columns

_ABOUT_A_USER = re.compile(
    r"user|player|account|member|author|host|creator|moderator|target|subject|opponent|other|friend"
    r"|(^|_)by$|(er|or|ee|ed)(_id)?$"
)
KEPT = {
    "users.owner": "A bot account is deleted with its owner",
    "mentions.mentioned": "Erasure needs the rows after the account has gone, and deletes them",
    "moderation_log.moderator": "The log must show who did what, and it holds no names",
    "moderation_log.subject": "The same",
    "scheduled.handler": "Not a user",
    "slow_tickets.roster": "The version of a party's list of members",
    "tournament_games.played_by": "A result outlives its players, and it holds no names",
    "seats.unrated": "Not a user",
}


def test_a_column_of_user_ids_is_deleted_with_the_account_or_knowingly_kept():
    columns = (column for table in metadata.sorted_tables for column in table.columns)
    texts = (column for column in columns if isinstance(column.type, Text))
    suspects = {str(column) for column in texts if _ABOUT_A_USER.search(column.name)}
    assert suspects - set(map(str, user_columns())) - set(KEPT) == set()
