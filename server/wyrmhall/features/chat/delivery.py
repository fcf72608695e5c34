"""Tells a stored line to those in its room, on every node."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from wyrmhall.cluster import Cluster
from wyrmhall.cluster.messages import Message
from wyrmhall.features.chat.rooms import Room
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.viewers.fanout import Fanout


class TeamPush(Message):
    """A node of 0.1.0 drops this. It would send a `TablePush` to the other teams too."""

    table: str
    users: list[str]
    seats: list[int]
    author: str
    message: dict[str, Any]


class OrganiserPush(Message):
    """Something for the players' room, on its way to those in it who have no seat."""

    table: str
    users: list[str]
    author: str
    message: dict[str, Any]


@dataclass(frozen=True, slots=True)
class ChatDelivery:
    cluster: Cluster
    online: OnlineUsers
    fanout: Fanout

    def tell(self, table: str, room: Room, author: str, message: Mapping[str, Any]) -> None:
        if room.name == "team":
            members, seats = list(room.members), list(room.team_seats)
            to_team = TeamPush(table, members, seats, author, dict(message))
            self.cluster.send_to_users(members, to_team)
        elif room.name == "players":
            self.fanout.push(table, message, to_players=True, author=author, only=room.members)
            if organisers := list(room.organisers):
                to_organisers = OrganiserPush(table, organisers, author, dict(message))
                self.cluster.send_to_users(organisers, to_organisers)
        else:
            self.fanout.push(table, message, to_players=False, author=author)

    def deliver_to_team(self, push: TeamPush) -> None:
        for user in push.users:
            for session in self.online.sessions(user):
                subscription = session.watching.get(push.table)
                # They may have left the team while the line was being stored.
                in_team = subscription is not None and subscription.viewpoint.seat in push.seats
                if in_team and not session.behind and push.author not in session.muted:
                    session.send(push.message)

    def deliver_to_organisers(self, push: OrganiserPush) -> None:
        for user in push.users:
            for session in self.online.sessions(user):
                watch = session.watching.get(push.table)
                listening = watch and watch.hears_players and not watch.viewpoint.live
                if listening and not session.behind and push.author not in session.muted:
                    session.send(push.message)
