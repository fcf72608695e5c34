"""A push service on loopback, which checks each push's signature and decrypts it."""

import base64
import json
import re
import secrets
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.loopback_service import LoopbackService


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "=" * (-len(text) % 4))


@dataclass
class Push:
    headers: Message
    key: str
    """The public key that signed `claims`."""
    claims: dict
    alert: dict


@dataclass
class Device:
    """A browser's subscription. `answers` are used in turn, and then the answer is 201."""

    endpoint: str
    private_key: ec.EllipticCurvePrivateKey = field(
        default_factory=lambda: ec.generate_private_key(ec.SECP256R1())
    )
    auth: bytes = field(default_factory=lambda: secrets.token_bytes(16))
    answers: list = field(default_factory=list)
    """Each is a status and its headers."""
    pushes: list = field(default_factory=list)

    @property
    def keys(self):
        public = self.private_key.public_key()
        point = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return {"p256dh": encoded(point), "auth": encoded(self.auth)}

    @property
    def subscription(self):
        return {"endpoint": self.endpoint, "keys": self.keys}

    @property
    def texts(self):
        return [push.alert["text"] for push in self.pushes]


class PushService(LoopbackService):
    """While `answering` is clear, it takes pushes and says nothing."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(_Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices = {}

    def device(self):
        path = f"/send/{secrets.token_urlsafe()}"
        self.devices[path] = Device(self.origin + path)
        return self.devices[path]

    def wait_for(self, device, count=1):
        return self.arrived(device.pushes, count)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        device = service.devices[self.path]
        key, claims = _verified(self.headers["Authorization"])
        assert claims["aud"] == service.origin
        assert self.headers["Content-Encoding"] == "aes128gcm"
        assert len(body) <= 4096
        plain = http_ece.decrypt(body, private_key=device.private_key, auth_secret=device.auth)
        with service.arrival:
            device.pushes.append(Push(self.headers, key, claims, json.loads(plain)))
            status, headers = device.answers.pop(0) if device.answers else (201, {})
            service.arrival.notify_all()
        service.answering.wait()
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


def _verified(authorization):
    signed, signature, key = re.fullmatch(r"vapid t=(.+)\.(.+), ?k=(.+)", authorization).groups()
    raw = decoded(signature)
    signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key))
    der = encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
    signer.verify(der, signed.encode(), ec.ECDSA(SHA256()))
    return key, json.loads(decoded(signed.split(".")[1]))
