"""A site's address for webhooks, on loopback."""

import base64
import json
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler

from tests.support.loopback_service import LoopbackService

SECRET = "whsec_" + base64.b64encode(b"what the hall and the site share").decode()


@dataclass
class Post:
    path: str
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Receiver(LoopbackService):
    """It answers with `status`. While `answering` is clear, it takes posts and says nothing."""

    def __init__(self, tls=None):
        super().__init__(_Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}/hooks/hush/"
        self.status, self.posts = 204, []

    def handle_error(self, *_):
        """The hall hangs up on an answer that comes too late."""

    def settings(self, folder, secrets=SECRET):
        path = folder / "webhook.key"
        path.write_text(secrets + "\n")
        return {"webhook_urls": self.url, "webhook_secret_file": str(path)}

    def wait_for(self, count=1):
        return self.arrived(self.posts, count)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        with receiver.arrival:
            status = receiver.status
            receiver.posts.append(Post(self.path, self.headers, body))
            receiver.arrival.notify_all()
        receiver.answering.wait()
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass
