"""The protocol's requests, replies, pushes and routes, in a module for each topic."""

from typing import is_typeddict

from wyrmhall_protocol.messages import Request, Route
from wyrmhall_protocol.topics import (
    accounts,
    blocks,
    challenges,
    chat,
    clans,
    connection,
    desk,
    expeditions,
    exports,
    eyrie,
    friends,
    hoard,
    holidays,
    inbox,
    ladder,
    lobby,
    mail,
    matchmaking,
    moderation,
    officiating,
    operations,
    organising,
    parties,
    play,
    privacy,
    profiles,
    ratings,
    rematches,
    replays,
    seating,
    sites,
    standing,
    tournaments,
    turns,
    tv,
    web_push,
)

_TOPICS = (
    accounts,
    blocks,
    challenges,
    chat,
    clans,
    connection,
    desk,
    expeditions,
    exports,
    eyrie,
    friends,
    hoard,
    holidays,
    inbox,
    ladder,
    lobby,
    mail,
    matchmaking,
    moderation,
    officiating,
    operations,
    organising,
    parties,
    play,
    privacy,
    profiles,
    ratings,
    rematches,
    replays,
    seating,
    sites,
    standing,
    tournaments,
    turns,
    tv,
    web_push,
)
_MEMBERS = [member for topic in _TOPICS for member in vars(topic).values()]
_CLASSES = [
    member
    for topic in _TOPICS
    for member in vars(topic).values()
    if isinstance(member, type) and member.__module__ == topic.__name__
]

_REQUESTS = [kind for kind in _CLASSES if issubclass(kind, Request)]
REQUESTS: dict[str, type[Request]] = {str(kind.__struct_config__.tag): kind for kind in _REQUESTS}
"""Every request, by its `type`."""
if len(REQUESTS) < len(_REQUESTS):
    raise TypeError("two requests have the same tag")

PUSHES = tuple(kind for kind in _CLASSES if is_typeddict(kind) and "type" in kind.__annotations__)
"""What the server sends unasked. Among a topic's documents, only a push has a `type`."""

ROUTES = tuple(member for member in _MEMBERS if isinstance(member, Route))
