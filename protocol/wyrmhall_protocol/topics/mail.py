"""A user's e-mail address, resetting a password by it, and the digest of their inbox."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol.documents import User
from wyrmhall_protocol.fields import Key, NewPassword, Password
from wyrmhall_protocol.messages import Request, Route
from wyrmhall_protocol.parameters import matching
from wyrmhall_protocol.topics.accounts import Credentials

# As pasted, it may have a name beside it.
_Typed = Annotated[str, Meta(min_length=1, max_length=512)]


class OwnEmail(TypedDict):
    """`address` is confirmed, and `pending` awaits its link. `digest` needs an `address`."""

    address: NotRequired[str]
    pending: NotRequired[str]
    digest: bool


class MailLink(TypedDict):
    """The user whom a link is about, and the address to which it was sent."""

    user: User
    address: str


class EmailChanged(TypedDict):
    """Your address or your digest setting has changed. `get_email` says how."""

    type: Literal["email_changed"]


class GetEmail(Request, tag="get_email"):
    """Get your address, and whether you are sent a digest."""

    reply = OwnEmail
    resend = "safe"


class SetEmail(Request, tag="set_email"):
    """Have a link sent that confirms this address. Until then your old one stays in use."""

    address: _Typed
    password: Password
    reply = OwnEmail


class RemoveEmail(Request, tag="remove_email"):
    """Remove your address, and any that is pending."""

    password: Password
    reply = OwnEmail
    resend = "safe"


class SetDigest(Request, tag="set_digest"):
    """Turn the digest of your unread inbox on or off."""

    on: bool
    reply = OwnEmail
    resend = "safe"


class CheckMailLink(Request, tag="check_mail_link"):
    """Ask whom a link that confirms or resets is about, without using it. It needs no `hello`."""

    token: Key
    reply = MailLink
    resend = "safe"
    needs_hello = False


class ConfirmEmail(Request, tag="confirm_email"):
    """Confirm an address with the token of its link. It needs no `hello`."""

    token: Key
    reply = MailLink
    resend = "safe"
    needs_hello = False


class ForgotPassword(Request, tag="forgot_password"):
    """Have a reset link sent, if this name or address has a confirmed one. It needs no `hello`."""

    name_or_address: _Typed
    needs_hello = False


class ResetPassword(Request, tag="reset_password"):
    """Set a password with a link's token, and get the account's only token. It needs no `hello`."""

    token: Key
    password: NewPassword
    reply = Credentials
    needs_hello = False


class Unsubscribe(Request, tag="unsubscribe"):
    """Turn the digest off with the token of its link. It needs no `hello`."""

    token: Key
    resend = "safe"
    needs_hello = False


POST_UNSUBSCRIBE = Route(
    "/mail/unsubscribe",
    "Turn the digest off, as a mail program does by RFC 8058",
    query={
        "token": matching(
            "From the digest's `List-Unsubscribe` header",
            "[0-9A-Za-z]{32}[ >]*",
            "the whole token from the link",
            required=True,
        )
    },
    media_type="text/plain",
    access="open",
    method="POST",
)
