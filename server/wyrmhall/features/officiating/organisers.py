"""Who organises a table. Its delayed view is enough to tell, so no answer reveals live play."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from sqlalchemy import Connection

from wyrmhall.store.store import Store
from wyrmhall.tables.casters import kept_from_playing
from wyrmhall_protocol.documents import Public


@dataclass(frozen=True, slots=True)
class Organisers:
    store: Store
    of_tournament: Callable[[Connection, str], Collection[str]]

    async def of(self, public: Public) -> dict[str, bool]:
        """Each organiser's id, and whether the players hear them."""
        players = [seat["user"] for seat in public["seats"].values() if "user" in seat]
        players += [user["id"] for user in public.get("reserved", {}).values()]
        creator, tournament = public.get("creator"), public.get("tournament")
        hosts = [] if creator is None or creator in players else [creator]
        if not hosts and tournament is None:
            return {}
        casters = [user["id"] for user in public.get("casters", ())]

        def job(connection: Connection) -> dict[str, bool]:
            named = list(self.of_tournament(connection, tournament)) if tournament else hosts
            playing = _among(connection, players, named)
            # A caster sees every hand, and so must have no way to talk to a player.
            casting = _among(connection, casters, named)
            return {user: user not in casting for user in named if user not in playing}

        return await self.store.read(job)

    async def heard_at(self, public: Public) -> list[str]:
        return [user for user, heard in (await self.of(public)).items() if heard]


def _among(connection: Connection, group: list[str], users: list[str]) -> set[str]:
    """Those of the users who are in the group, themselves or through a bot account."""
    return {user["id"] for user in kept_from_playing(connection, group, users)}
