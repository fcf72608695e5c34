"""What moderators may see of a clan and do to it. Each method runs in its caller's transaction."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, select, update

from wyrmhall.features.clans.lines import Lines, author_of
from wyrmhall.features.clans.lookups import owner_of, require_clan, role_in, take_turn
from wyrmhall.features.clans.names import claim_name
from wyrmhall.features.clans.roster import Roster
from wyrmhall.features.clans.schema import lines
from wyrmhall.users.clans import clans
from wyrmhall.users.names import clean_name
from wyrmhall_protocol.errors import Refusal

_LINES_AFTER = 20
"""How far past a reported line its evidence goes."""


@dataclass(frozen=True, slots=True)
class Policing:
    roster: Roster
    lines: Lines

    def answerable(self, connection: Connection, clan: str, line: int | None) -> str:
        """The line's author, or with no line the clan's owner."""
        require_clan(connection, clan)
        user = owner_of(connection, clan) if line is None else author_of(connection, clan, line)
        if user is None:
            raise Refusal("not_found", "that message is gone")
        return user

    def transcript(
        self, connection: Connection, clan: str, reporter: str, line: int | None
    ) -> Sequence[Row[Any]]:
        """Deleted lines too, oldest first. A stranger's report cannot expose the chat."""
        spoke = select(lines).where(lines.c.user_id == reporter, lines.c.clan == clan).limit(1)
        if not (role_in(connection, clan, reporter) or connection.execute(spoke).first()):
            if line is not None:
                raise Refusal("forbidden", "only the clan's members can do that")
            return []
        query = select(lines).where(lines.c.clan == clan).order_by(lines.c.id)
        if line is not None:
            query = query.where(lines.c.id <= line + _LINES_AFTER)
        return connection.execute(query).all()

    def take_turn(self, connection: Connection) -> None:
        take_turn(connection)

    def rename(self, connection: Connection, clan: str, name: str | None) -> None:
        """With no name it gets a neutral one."""
        new = f"Clan {clan}" if name is None else clean_name(name)
        claim_name(connection, clan, new)
        words = "A moderator has renamed your clan to {clan}."
        self._change(connection, clan, words, name=new, barred_name=clans.c.name)

    def clear(self, connection: Connection, clan: str) -> None:
        words = "A moderator has removed the description of {clan}."
        self._change(connection, clan, words, description="")

    def close(self, connection: Connection, clan: str) -> None:
        self.roster.close(connection, clan, "Your clan was closed by a moderator.")

    def delete_line(self, connection: Connection, clan: str, line: int) -> None:
        if not self.lines.delete(connection, clan, line):
            raise Refusal("not_found", "that message is gone")

    def _change(self, connection: Connection, clan: str, words: str, **values: object) -> None:
        connection.execute(update(clans).where(clans.c.id == clan).values(values))
        if owner := owner_of(connection, clan):
            self.roster.news.write(connection, owner, clan, words)
        self.roster.news.changed(connection, clan)
