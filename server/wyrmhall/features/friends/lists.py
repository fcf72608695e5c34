"""Reads the friends and requests of several users at once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, Select, select, union_all

from wyrmhall.cluster import Cluster
from wyrmhall.features.friends.playing import playing
from wyrmhall.store.store import Store
from wyrmhall.users.blocks import block_between
from wyrmhall.users.directory import public_user, users
from wyrmhall.users.friendships import IS_MUTUAL, links
from wyrmhall.users.preferences import preferences
from wyrmhall_protocol.topics.friends import Friend, FriendList


@dataclass(frozen=True, slots=True)
class FriendLists:
    store: Store
    cluster: Cluster

    async def of(self, owners: Sequence[str]) -> dict[str, FriendList]:
        made = _others(owners, links.c.user_id, links.c.friend)
        received = _others(owners, links.c.friend, links.c.user_id).where(~IS_MUTUAL)
        rows = [r for r in await self.store.fetch_rows(union_all(made, received)) if not r.banned]
        shown = list({row.id for row in rows if row.mutual and row.presence != "nobody"})
        online = set(await self.cluster.online(shown) if shown else ())
        tables = await playing(self.store, self.cluster, list(online))

        lists = defaultdict[str, FriendList](_empty)
        for row in sorted(rows, key=lambda row: (row.name.casefold(), row.id)):
            own, user = lists[row.listed_for], public_user(row)
            if row.mutual:
                friend = Friend(user=user, online=row.id in online)
                if row.id in tables:
                    friend["playing"] = tables[row.id]
                own["friends"].append(friend)
            elif row.asker == row.id:
                own["incoming"].append(user)
            else:
                own["outgoing"].append(user)
        return {owner: lists[owner] for owner in owners}


def _empty() -> FriendList:
    return FriendList(friends=[], incoming=[], outgoing=[])


def _others(owners: Sequence[str], own: Column[str], other: Column[str]) -> Select[Any]:
    presence = select(preferences.c.presence).where(preferences.c.user_id == other)
    return (
        select(
            own.label("listed_for"),
            links.c.user_id.label("asker"),
            IS_MUTUAL.label("mutual"),
            presence.scalar_subquery().label("presence"),
            *users.c["id", "name", "owned_name", "owner", "banned"],
        )
        .join_from(links, users, users.c.id == other)
        # A guest who signs in may bring a link that meets a block, until it is reconciled.
        .where(own.in_(owners), ~block_between(own, other))
    )
