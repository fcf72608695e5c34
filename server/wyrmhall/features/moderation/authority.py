"""Who is acting, and whom and what they may act on."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, FromClause, false, select, true

from wyrmhall.tables.schema import seats, tables
from wyrmhall.users.directory import users
from wyrmhall.users.moderation import moderators
from wyrmhall_protocol.errors import Refusal


@dataclass(frozen=True, slots=True)
class Authority:
    """A moderator, or the operator, whom none of these rules restrict."""

    moderator: str | None = None
    own: tuple[str, ...] = ()
    """The moderator and their bot accounts."""

    def may_act_on(self, connection: Connection, user: str) -> bool:
        if self.moderator is None:
            return True
        holds_role = moderators.c.user_id.in_([users.c.id, users.c.owner])
        query = select(users.c.id).join(moderators, holds_role).where(users.c.id == user)
        return connection.scalar(query) is None

    def require_reach(self, connection: Connection, user: str) -> None:
        if not self.may_act_on(connection, user):
            whom = "yourself or your bots" if user in self.own else "a moderator or their bots"
            raise Refusal("forbidden", f"you cannot act on {whom}; ask the operator")

    def takes_part_in(self, connection: Connection, table: str) -> bool:
        number = select(tables.c.number).where(tables.c.id == table).scalar_subquery()
        query = select(seats).where(seats.c.table_number == number, seats.c.user_id.in_(self.own))
        return connection.execute(query).first() is not None

    def is_playing(self, connection: Connection, user: str) -> bool:
        """Whether the moderator is in an unfinished match with this user or their bots."""
        theirs = seats.alias()
        bots = connection.scalars(select(users.c.id).where(users.c.owner == user))
        whose = theirs.c.user_id.in_([user, *bots]) & (theirs.c.active == true())
        return self._sat_with(connection, theirs, whose)

    def was_rated_against(self, connection: Connection, user: str) -> bool:
        theirs = seats.alias()
        whose = (theirs.c.user_id == user) & theirs.c.rating_change.is_not(None)
        return self._sat_with(connection, theirs, whose)

    def _sat_with(
        self, connection: Connection, theirs: FromClause, whose: ColumnElement[bool]
    ) -> bool:
        if self.moderator is None:
            return False
        ours = select(seats).where(
            seats.c.table_number == theirs.c.table_number,
            seats.c.user_id.in_(self.own),
            seats.c.seat.is_not(None),
        )
        query = select(theirs).where(whose, ours.exists()).limit(1)
        return connection.execute(query).first() is not None


OPERATOR = Authority()


def authority_of(connection: Connection, user: str) -> Authority:
    """It is read for each request, so that removing a moderator takes effect on every node."""
    role = select(users.c.id).join(moderators, moderators.c.user_id == users.c.id)
    if connection.scalar(role.where(users.c.id == user, users.c.banned == false())) is None:
        raise Refusal("forbidden", "only a moderator can do that")
    bots = connection.scalars(select(users.c.id).where(users.c.owner == user))
    return Authority(user, (user, *bots))
