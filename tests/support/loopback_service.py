"""What the HTTP services that a hall posts to have in common."""

import threading
from http.server import ThreadingHTTPServer


class LoopbackService(ThreadingHTTPServer):
    """It serves inside `with`. A handler notifies `arrival`, and then waits for `answering`."""

    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.answering = threading.Event()
        self.answering.set()
        self.arrival = threading.Condition()

    def server_bind(self):
        # `HTTPServer`'s own would look up this machine's name.
        self.socket.bind(self.server_address)
        self.server_port = self.socket.getsockname()[1]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def arrived(self, received, count):
        """That member of the list, counted from 1, once a handler has added it."""
        with self.arrival:
            assert self.arrival.wait_for(lambda: len(received) >= count, 60)
        return received[count - 1]
