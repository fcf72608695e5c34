"""A real SMTP server on loopback, which keeps what it is sent."""

import asyncio
import email.policy
import re
import ssl
import subprocess
import threading

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.servers import free_port, wait_until


class MailServer:
    """Use it in `with`. `login` is the user and password that it demands."""

    def __init__(self, login=None, **options):
        self.letters, self.logins, self.recipients = [], [], []
        self.rcpt_answer = self.data_answer = "250 OK"
        self.answering = threading.Event()
        """Clear it, and the server takes a letter but does not say so."""
        self.answering.set()
        self.port = free_port()
        self.place = f"127.0.0.1:{self.port}"
        self._login = login
        if login:
            options = {"authenticator": self._authenticate, "auth_require_tls": False} | options
        self._controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=60, **options
        )

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self._controller.stop()

    def _authenticate(self, server, session, envelope, mechanism, given):
        self.logins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=self.logins[-1] == self._login, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.recipients.append(address)
        envelope.rcpt_tos.append(address)
        return self.rcpt_answer

    async def handle_DATA(self, server, session, envelope):
        if self.data_answer.startswith("250"):
            letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
            letter.raw, letter.recipients = envelope.content, envelope.rcpt_tos
            letter.encrypted = server.transport.get_extra_info("ssl_object") is not None
            self.letters.append(letter)
        while not self.answering.is_set():
            await asyncio.sleep(0.01)
        return self.data_answer

    def to(self, address):
        return [letter for letter in self.letters if letter.recipients == [address]]

    def wait_for_link(self, address, action):
        """The link of the latest such letter to this address."""

        def found():
            return [link for each in self.to(address) if (link := link_in(each, action))]

        return wait_until(found, f"a letter to {address}")[-1]


def link_in(letter, action=r"\w+"):
    found = re.search(rf"^http\S+/mail/{action}\S+", letter.get_content(), re.M)
    return found and found[0]


def token_of(link):
    return re.split("[#=]", link)[-1]


def certify(folder):
    """A server's TLS context for 127.0.0.1, and the file of its self-signed certificate."""
    cert, key = folder / "cert.pem", folder / "key.pem"
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=mail -addext"
    arguments = ["subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key]
    subprocess.run([*command.split(), *arguments], check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(cert, key)
    return context, cert
