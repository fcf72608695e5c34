"""Hands one letter to the operator's SMTP server."""

import asyncio
import ssl
from collections.abc import Awaitable, Callable
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid

import aiosmtplib

from wyrmhall.clock import Clock
from wyrmhall.features.mail.letters import Letter
from wyrmhall.features.mail.smtp_settings import SmtpServer
from wyrmhall.settings import is_loopback

TIMEOUT_SECONDS = 30.0
"""For the whole of one attempt."""

# At the usual 78, `email` would fold a long link into encoded words, which mail programs ignore.
_UNFOLDED = SMTP.clone(max_line_length=998)


class NotSent(Exception):
    """Its text is fit for the log. The server's own words are not, as they may hold an address."""

    def __init__(self, cause: str, *, final: bool = False, in_doubt: bool = False) -> None:
        super().__init__(cause)
        self.final = final
        """The server has refused this letter for good."""
        self.in_doubt = in_doubt
        """The server gave no answer, so it may have taken the letter after all."""


class Smtp:
    def __init__(self, server: SmtpServer, sender: Address, clock: Clock) -> None:
        self.server = server
        self._sender = sender
        self._clock = clock
        self._tls = _tls_context(server)
        must_upgrade = server.password and not (server.implicit_tls or is_loopback(server.host))
        self._start_tls = True if must_upgrade else None
        """With `None`, STARTTLS is used if the server offers it."""

    async def send(self, letter: Letter, go_ahead: Callable[[], Awaitable[bool]]) -> None:
        """`go_ahead` is asked at the last moment, once the server has accepted the recipient."""
        client = self._client()
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await client.connect()
                await client.mail(self._sender.addr_spec)
                await client.rcpt(letter.to)
                if await go_ahead():
                    await client.data(self._encode(letter))
        except aiosmtplib.SMTPResponseException as error:
            raise _refused(error) from None
        except (aiosmtplib.SMTPException, OSError) as error:
            raise NotSent(str(error) or "it did not answer in time", in_doubt=True) from None
        else:
            # Its answer is not awaited: the letter has gone, and must be recorded as sent.
            if client.protocol is not None and client.is_connected:
                client.protocol.write(b"QUIT\r\n")
        finally:
            client.close()

    def _client(self) -> aiosmtplib.SMTP:
        return aiosmtplib.SMTP(
            hostname=self.server.host,
            port=self.server.port,
            username=self.server.username,
            password=self.server.password,
            local_hostname=self._sender.domain,
            use_tls=self.server.implicit_tls,
            start_tls=self._start_tls,
            tls_context=self._tls,
        )

    def _encode(self, letter: Letter) -> bytes:
        message = EmailMessage(SMTP)
        message["From"] = self._sender
        message["To"] = letter.to
        message["Subject"] = letter.subject
        message["Date"] = formatdate(self._clock.now() / 1000, usegmt=True)
        message["Message-ID"] = make_msgid(domain=self._sender.domain)
        message["Auto-Submitted"] = "auto-generated"
        if letter.unsubscribe is not None:
            message["List-Unsubscribe"] = f"<{letter.unsubscribe}>"
            message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        message.set_content(
            letter.text, cte="7bit" if letter.text.isascii() else "quoted-printable"
        )
        return message.as_bytes(policy=_UNFOLDED)


def _tls_context(server: SmtpServer) -> ssl.SSLContext:
    if server.password or server.implicit_tls or not is_loopback(server.host):
        return ssl.create_default_context()
    # A relay on this machine usually has a self-signed certificate, and nobody can come between.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


_STEPS = {
    aiosmtplib.SMTPAuthenticationError: "the user and password",
    aiosmtplib.SMTPSenderRefused: "the sender (--mail-from)",
    aiosmtplib.SMTPRecipientRefused: "the recipient",
    aiosmtplib.SMTPDataError: "the letter",
}


def _refused(error: aiosmtplib.SMTPResponseException) -> NotSent:
    """A refused login or sender is not final, since the operator can mend it."""
    about_letter = isinstance(error, aiosmtplib.SMTPRecipientRefused | aiosmtplib.SMTPDataError)
    cause = f"it refused {_STEPS.get(type(error), 'the connection')} with code {error.code}"
    # The library gives an unreadable answer the code -1.
    return NotSent(cause, final=about_letter and error.code >= 500, in_doubt=error.code < 400)
