"""Who a user is: guests, registered users and bot accounts."""

from typing import Literal, NotRequired, TypedDict

from wyrmhall_protocol.documents import ServerInfo, User
from wyrmhall_protocol.fields import Key, Name, NewPassword, Password
from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.topics.moderation import Sanction


class Welcome(TypedDict):
    """`tables` are the user's unfinished ones, and `muted` the users whose chat they hide."""

    user: User
    token: str
    tables: list[str]
    muted: list[str]
    server: ServerInfo
    sanctions: NotRequired[list[Sanction]]
    moderator: NotRequired[Literal[True]]


class Account(TypedDict):
    """The user, after the change."""

    user: User


class Credentials(TypedDict):
    """A new token, to be sent in `hello`."""

    user: User
    token: str


class Code(TypedDict):
    """A code that `redeem` accepts once, within `expires_ms`."""

    code: str
    expires_ms: int


class Carried(TypedDict):
    """What a guest has brought along.

    `tables` are unfinished. At those in `given_up` you have a seat too, so the guest's is resigned.
    """

    tables: list[str]
    given_up: list[str]
    matches: int


class Bots(TypedDict):
    """The user's bot accounts that hold a token."""

    bots: list[User]


class OwnUser(TypedDict):
    """You have a new name, or have registered, other than by a request on this socket."""

    type: Literal["user"]
    user: User


class Hello(Request, tag="hello"):
    """Say who you are. Without a token it makes a guest, for which `pass_code` may be needed.

    A site's user gives that site's `jwt` instead, and gets a token that lasts for some hours.
    """

    name: Name | None = None
    token: str | None = None
    pass_code: Key | None = None
    jwt: str | None = None
    reply = Welcome
    needs_hello = False


class Rename(Request, tag="rename"):
    """As a guest, change your name."""

    name: Name
    reply = Account
    resend = "safe"


class Register(Request, tag="register"):
    """Turn your guest into a registered user, with the same id, tokens and history."""

    name: Name
    password: NewPassword
    reply = Account


class Login(Request, tag="login"):
    """Get a new token for a registered user. It needs no `hello`, and changes no socket's user."""

    name: Name
    password: Password
    reply = Credentials
    needs_hello = False


class Logout(Request, tag="logout"):
    """Revoke this socket's token, or all of yours. Their sockets close with 4001."""

    everywhere: bool = False
    resend = "safe"


class ChangePassword(Request, tag="change_password"):
    """Set a new password, and revoke your bot accounts' tokens and all yours but this socket's."""

    password: Password
    new_password: NewPassword


class DeleteAccount(Request, tag="delete_account"):
    """Resign your tables and delete your account and its bots. A guest needs no password."""

    password: Password | None = None
    resend = "safe"


class TransferCode(Request, tag="transfer_code"):
    """Get a one-time code that carries your identity to another device."""

    reply = Code
    resend = "safe"


class Redeem(Request, tag="redeem"):
    """Exchange a one-time code for a token. It needs no `hello`, and changes no socket's user."""

    code: Key
    reply = Credentials
    needs_hello = False


class CarryOver(Request, tag="carry_over"):
    """Take over the tables, history and records of the guest with this `token`, who then ends."""

    token: str
    reply = Carried
    resend = "safe"


class BotToken(Request, tag="bot_token"):
    """As a registered user, make a bot account, or replace the token of one of yours."""

    name: Name
    reply = Credentials
    resend = "safe"


class RevokeBot(Request, tag="revoke_bot"):
    """Revoke the token of one of your bot accounts."""

    name: Name


class ListBots(Request, tag="list_bots"):
    """List your bot accounts."""

    reply = Bots
    resend = "safe"
