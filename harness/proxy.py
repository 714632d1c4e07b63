"""A reverse proxy on loopback, whose line can be made to stall."""

import re
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class Proxy:
    """Stands before a `Server` as the manual's proxy does: under a host name, and saying nothing of HTTPS.

    `url` is the owner's address through it. While `flowing` is cleared, nothing passes and nothing is lost.
    """

    def __init__(self, server):
        self.flowing = threading.Event()
        self.flowing.set()
        proxy = self

        class Handler(BaseRequestHandler):
            def handle(self):
                with socket.create_connection(("127.0.0.1", server.port)) as upstream:
                    threading.Thread(target=proxy._copy, args=(upstream, self.request), daemon=True).start()
                    proxy._copy(self.request, upstream)

        self._server = ThreadingTCPServer(("127.0.0.1", 0), Handler)
        self._server.daemon_threads = True
        self.address = f"http://127.0.0.1:{self._server.server_address[1]}"
        self.url = server.url.replace(server.address, self.address)

    def _copy(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                self.flowing.wait()
                if data.startswith((b"GET ", b"HEAD ")):
                    data = re.sub(rb"\r\nHost: ", b"\r\nHost: pad.test\r\nX-Forwarded-Host: ", data, count=1)
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.flowing.set()
        self._server.shutdown()
        self._server.server_close()
