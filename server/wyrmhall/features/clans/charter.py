"""Founding, editing and closing a clan. Each method runs in its caller's transaction."""

from dataclasses import dataclass
from typing import TypedDict

from sqlalchemy import Connection, insert, select, update

from wyrmhall.features.clans.joining import Joining
from wyrmhall.features.clans.lookups import (
    find_clan,
    require_clan,
    require_clanless,
    require_role,
    take_turn,
)
from wyrmhall.features.clans.names import claim_name, look_alike
from wyrmhall.features.clans.roster import Roster
from wyrmhall.features.clans.wording import clean_description, clean_emblem, random_emblem
from wyrmhall.ids import unguessable
from wyrmhall.users.clans import clans, membership_of
from wyrmhall.users.directory import users
from wyrmhall.users.names import clean_name
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.clans import ClanCreate, ClanEdit


class Details(TypedDict, total=False):
    """What an owner chooses."""

    name: str
    description: str
    emblem: str
    open: bool


def details_of(request: ClanCreate | ClanEdit, hall_name: str) -> Details:
    details = Details()
    if request.name is not None:
        details["name"] = clean_name(request.name, hall_name)
    if request.description is not None:
        details["description"] = clean_description(request.description)
    if request.emblem is not None:
        details["emblem"] = clean_emblem(request.emblem)
    if request.open is not None:
        details["open"] = request.open
    return details


def founded(connection: Connection, user: str, name: str) -> str | None:
    """The clan that the same request made before, if it did."""
    own = membership_of(connection, user)
    row = find_clan(connection, own.clan) if own and own.role == "owner" else None
    return row.id if row and row.name == name else None


@dataclass(frozen=True, slots=True)
class Charter:
    roster: Roster

    def found(self, connection: Connection, user: str, details: Details) -> str:
        take_turn(connection)
        if earlier := founded(connection, user, details["name"]):
            return earlier
        require_clanless(connection, user)
        if connection.scalar(select(users.c.owner).where(users.c.id == user)):
            raise Refusal("forbidden", "a bot account or a banned player cannot lead a clan")
        clan = unguessable(12)
        row = {"id": clan, "emblem": random_emblem(), "created_at": self.roster.clock.now()}
        connection.execute(insert(clans).values({**row, **details}))
        claim_name(connection, clan, details["name"])
        self.roster.add(connection, clan, user, "owner")
        return clan

    def edit(self, connection: Connection, clan: str, by: str, details: Details) -> None:
        take_turn(connection)
        require_role(connection, clan, by, "owner")
        before = require_clan(connection, clan)
        if (name := details.get("name", before.name)) != before.name:
            if before.barred_name and look_alike(name, before.barred_name):
                raise Refusal("forbidden", "a moderator has removed that name; choose another")
            claim_name(connection, clan, name)
        if details:
            connection.execute(update(clans).where(clans.c.id == clan).values(details))
        if details.get("open"):
            Joining(self.roster).admit_waiting(connection, clan)
        self.roster.news.changed(connection, clan)

    def close(self, connection: Connection, clan: str, by: str) -> None:
        take_turn(connection)
        if find_clan(connection, clan):
            require_role(connection, clan, by, "owner")
            self.roster.close(connection, clan, "Your clan was closed by its owner.", by)
