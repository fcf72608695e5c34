"""An e-mail address, the digest, and resetting a password. The hall must have the `mail` feature.

The functions need no signed-in user. A `token` is the last part of the link in a message.
"""

from typing import cast

from wyrmhall_client.accounts import ask_for_credentials, ask_once
from wyrmhall_client.address import Address
from wyrmhall_client.link import Link
from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.topics import mail
from wyrmhall_protocol.topics.accounts import Credentials
from wyrmhall_protocol.topics.mail import MailLink, OwnEmail


async def forgot_password(hall: str | Address, name_or_address: str) -> None:
    """Have a reset link sent. The hall does not say whether it knows the name or the address."""
    await ask_once(hall, mail.ForgotPassword(1, name_or_address))


async def reset_password(hall: str | Address, token: str, password: str) -> Credentials:
    """Set a new password, sign out every device, and get a token to pass to `connect`."""
    return await ask_for_credentials(hall, mail.ResetPassword(1, token, password))


async def check_mail_link(hall: str | Address, token: str) -> MailLink:
    """Whom a link that confirms or resets is about. It is not used up."""
    return await _ask_for_link(hall, mail.CheckMailLink(1, token))


async def confirm_email(hall: str | Address, token: str) -> MailLink:
    return await _ask_for_link(hall, mail.ConfirmEmail(1, token))


async def unsubscribe(hall: str | Address, token: str) -> None:
    await ask_once(hall, mail.Unsubscribe(1, token))


async def _ask_for_link(hall: str | Address, request: Request) -> MailLink:
    reply = await ask_once(hall, request)
    return {"user": reply["user"], "address": reply["address"]}


class Mail:
    """The connected user's address, as `Client.mail`. Each method returns it as it then is."""

    def __init__(self, link: Link) -> None:
        self._link = link

    async def get(self) -> OwnEmail:
        return await self._ask(mail.GetEmail(0))

    async def set_address(self, address: str, password: str) -> OwnEmail:
        """The address is `pending` until the link that is sent to it has been used."""
        return await self._ask(mail.SetEmail(0, address, password))

    async def remove_address(self, password: str) -> OwnEmail:
        return await self._ask(mail.RemoveEmail(0, password))

    async def set_digest(self, on: bool) -> OwnEmail:
        return await self._ask(mail.SetDigest(0, on))

    async def _ask(self, request: Request) -> OwnEmail:
        reply = await self._link.request(request)
        return cast(OwnEmail, {key: reply[key] for key in OwnEmail.__annotations__ if key in reply})
