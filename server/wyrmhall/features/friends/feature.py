"""Declares friends, and handles their requests."""

from dataclasses import dataclass

from wyrmhall.cluster import Cluster
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Session
from wyrmhall.store.store import Store
from wyrmhall.users.blocks import blockers_among
from wyrmhall_protocol.topics import lobby


@dataclass(frozen=True, slots=True)
class FriendsFeature:
    store: Store
    cluster: Cluster

    def declare(self) -> Feature:
        return Feature(requests={lobby.Online: self._online})

    async def _online(self, session: Session, request: lobby.Online) -> lobby.OnlineReply:
        """To someone whom they have blocked, a user seems to be offline."""
        asker, online = (
            session.me["id"],
            await self.cluster.online([*dict.fromkeys(request.users)]),
        )
        hidden = await self.store.read(lambda connection: blockers_among(connection, asker, online))
        return {"online": [user for user in online if user not in hidden]}
