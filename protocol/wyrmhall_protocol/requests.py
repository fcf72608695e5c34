"""Every request that a client can send. `reply` is what its `ok` carries."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from wyrmhall_protocol import limits, replies
from wyrmhall_protocol.documents import Level

DAY_MS = 86_400_000

Id = Annotated[str, Meta(min_length=1, max_length=64)]
Key = Annotated[str, Meta(min_length=1, max_length=128)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.MAX_NAME)]
Password = Annotated[str, Meta(max_length=limits.MAX_PASSWORD)]
NewPassword = Annotated[str, Meta(min_length=limits.MIN_PASSWORD, max_length=limits.MAX_PASSWORD)]
Entropy = Annotated[str, Meta(max_length=limits.MAX_ENTROPY)]
SeatIndex = Annotated[int, Meta(ge=0, lt=limits.MAX_SEATS)]


class Clock(Struct, forbid_unknown_fields=True, frozen=True):
    """`turn_ms` is granted for each unbroken run of decisions; then `bank_ms` drains."""

    turn_ms: Annotated[int, Meta(ge=0, le=7 * DAY_MS)]
    bank_ms: Annotated[int, Meta(ge=0, le=30 * DAY_MS)]


class Request(Struct, tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    id: int
    reply: ClassVar[type] = replies.Done


class AtTable(Request):
    table: Id


class Hello(Request, tag="hello"):
    """Say who you are. Without a token it makes a guest, for which `pass_code` may be needed."""

    name: Name | None = None
    token: str | None = None
    pass_code: Key | None = None
    reply = replies.Welcome


class Ping(Request, tag="ping"):
    """Check the link and read the server's time."""

    reply = replies.Time


class Create(Request, tag="create"):
    """Make a table and watch it. `reserved` maps seats to registered names or user ids."""

    game: Id
    seats: int
    options: dict[str, Any] | None = None
    clock: Clock | None = None
    private: bool = False
    delay_ms: Annotated[int, Meta(ge=0, le=DAY_MS)] = 0
    ready_check: bool = False
    key: Key | None = None
    rated: bool = False
    sit: bool = True
    reserved: dict[str, Id] | None = None
    reply = replies.Seated


class Join(AtTable, tag="join"):
    """Take a seat and watch. With `seat` or `team`, a seated user moves, before the start."""

    invite: Key | None = None
    entropy: Entropy | None = None
    seat: SeatIndex | None = None
    team: SeatIndex | None = None
    reply = replies.Seated


class Ready(AtTable, tag="ready"):
    """Pass the ready check, and add entropy to the shuffle. After the start it does nothing."""

    entropy: Entropy | None = None


class AddBot(AtTable, tag="add_bot"):
    """As the creator, seat a bot."""

    level: Level = "normal"
    key: Key | None = None
    seat: SeatIndex | None = None
    reply = replies.SeatNumber


class Kick(AtTable, tag="kick"):
    """As the creator, before the start, empty a seat. Its user cannot join again."""

    seat: SeatIndex


class Watch(AtTable, tag="watch"):
    """Get a snapshot, with the events after `since`, and then patches."""

    since: Annotated[int, Meta(ge=0)] | None = None
    reply = replies.SeatNumber


class Unwatch(AtTable, tag="unwatch"):
    """Stop this socket's messages about a table."""


class Move(AtTable, tag="move"):
    """Answer prompt `n` with one of its moves. Sending it again is always safe."""

    n: int
    move: dict[str, Any]
    reply = replies.Stored


class Undo(AtTable, tag="undo"):
    """Answer prompt `n` by taking back your last move. Sending it again is always safe."""

    n: int
    reply = replies.Stored


class Hint(AtTable, tag="hint"):
    """At an unrated table, ask what a bot would play in your place."""

    reply = replies.Suggestion


class Pause(AtTable, tag="pause"):
    """At an unrated table, close every prompt and stop the clocks, or with `false` go on."""

    paused: bool = True


class HandOver(AtTable, tag="hand_over"):
    """As the creator of an unrated table, let a bot stand in for a player who is not connected."""

    seat: SeatIndex
    level: Level = "normal"


class Reclaim(AtTable, tag="reclaim"):
    """Take your seat back from a bot that stands in for you, as any accepted move also does."""


class Resign(AtTable, tag="resign"):
    """Give up. Before the start it frees your seat, or aborts the table if you made it."""


class Rematch(AtTable, tag="rematch"):
    """After the end, sit down at and watch the one new table with the same seats and settings."""

    reply = replies.Seated


class Chat(AtTable, tag="chat"):
    """Say something at a table that this socket watches."""

    text: Annotated[str, Meta(min_length=1, max_length=limits.MAX_CHAT)]


class Mute(Request, tag="mute"):
    """Hide a user's chat from you, or with `false` show it again."""

    user: Id
    muted: bool = True


class Queue(Request, tag="queue"):
    """Ask for a match. `allow_bots` admits bot accounts; `fill_after_ms` asks for house bots."""

    game: Id
    seats: int
    options: dict[str, Any] | None = None
    allow_bots: bool = False
    fill_after_ms: Annotated[int, Meta(ge=0, le=DAY_MS)] | None = None
    fill_level: Level = "normal"


class Unqueue(Request, tag="unqueue"):
    """Cancel your ticket."""

    reply = replies.Unqueued


class Online(Request, tag="online"):
    """Ask which of these users are connected."""

    users: list[Id]
    reply = replies.Online


class Lobby(Request, tag="lobby"):
    """Get the lobby feed now and whenever it changes, or with `false` stop it."""

    follow: bool = True


class Tv(Request, tag="tv"):
    """Be told which match a game's TV channel shows, now and when it moves on."""

    game: Id
    follow: bool = True


class Rename(Request, tag="rename"):
    """As a guest, change your name. Tables at which you already sit keep the old one."""

    name: Name
    reply = replies.Account


class Register(Request, tag="register"):
    """Turn your guest into a registered user, with the same id, tokens and history."""

    name: Name
    password: NewPassword
    reply = replies.Account


class Login(Request, tag="login"):
    """Get a new token for a registered user. It needs no `hello`, and changes no socket's user."""

    name: Name
    password: Password
    reply = replies.Credentials


class Logout(Request, tag="logout"):
    """Revoke this socket's token, or all of yours. Their sockets close with 4001."""

    everywhere: bool = False


class ChangePassword(Request, tag="change_password"):
    """Set a new password, and revoke all your tokens but this socket's."""

    password: Password
    new_password: NewPassword


class DeleteAccount(Request, tag="delete_account"):
    """Resign your tables and delete your account and its bots. A guest needs no password."""

    password: Password | None = None


class TransferCode(Request, tag="transfer_code"):
    """Get a one-time code that carries your identity to another device."""

    reply = replies.Code


class Redeem(Request, tag="redeem"):
    """Exchange a one-time code for a token. It needs no `hello`, and changes no socket's user."""

    code: Key
    reply = replies.Credentials


class BotToken(Request, tag="bot_token"):
    """As a registered user, make a bot account, or replace the token of one of yours."""

    name: Name
    reply = replies.Credentials


class RevokeBot(Request, tag="revoke_bot"):
    """Revoke the token of one of your bot accounts."""

    name: Name


class ListBots(Request, tag="list_bots"):
    """List your bot accounts."""

    reply = replies.Bots


REQUESTS: dict[str, type[Request]] = {
    str(kind.__struct_config__.tag): kind
    for kind in (*Request.__subclasses__(), *AtTable.__subclasses__())
    if kind is not AtTable
}
