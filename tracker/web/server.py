"""A read-only HTTP server for the players' screen. Every route lies behind the token."""

import os
import socket
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Any
from urllib.parse import parse_qs

from tracker.audience.showing import Showing
from tracker.bundle import RESOURCES
from tracker.text.language import LANGUAGES, speaking
from tracker.web.feed import Feed
from tracker.web.words import page_words

MAX_CONNECTIONS = 64
STALL_SECONDS = 5
_KINDS = {".html": "html", ".css": "css", ".js": "javascript"}
_FILES = {
    "": ("web/index.html", "text/html; charset=utf-8"),
    **{
        each.name: (f"web/{each.name}", f"text/{_KINDS[each.suffix]}; charset=utf-8")
        for each in (RESOURCES / "web").iterdir()
    },
    "icon.svg": ("icons/app.svg", "image/svg+xml"),
    "regular.ttf": ("fonts/DejaVuSansCondensed.ttf", "font/ttf"),
    "bold.ttf": ("fonts/DejaVuSansCondensed-Bold.ttf", "font/ttf"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class _Handler(BaseHTTPRequestHandler):
    server: "ScreenServer"
    timeout = STALL_SECONDS
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path, _mark, query = self.path.partition("?")
        token, slash, route = path[1:].partition("/")
        feed = self.server.feed
        picture = feed.picture
        if not feed.admits(token):
            self._send(HTTPStatus.FORBIDDEN, "text/plain; charset=utf-8", _refusal().encode())
        elif not slash:
            self._start(HTTPStatus.FOUND, {"Location": f"/{token}/"})
        elif route == "events":
            language = parse_qs(query).get("lang", [""])[0]
            self._start(HTTPStatus.OK, {"Content-Type": "text/event-stream"})
            for message in feed.messages(token, language if language in LANGUAGES else None):
                self.wfile.write(message)
        elif route in _FILES:
            name, kind = _FILES[route]
            self._send(HTTPStatus.OK, kind, (RESOURCES / name).read_bytes())
        elif route == "picture" and picture and picture.is_file():
            kind = "image/png" if picture.suffix == ".png" else "image/jpeg"
            self._send(HTTPStatus.OK, kind, picture.read_bytes())
        else:
            self._send(HTTPStatus.NOT_FOUND, "text/plain", b"")

    def _start(self, status: HTTPStatus, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in (_HEADERS | headers).items():
            self.send_header(name, value)
        self.end_headers()

    def _send(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        self._start(status, {"Content-Type": kind, "Content-Length": str(len(body))})
        # In pieces, since the stall limit is on each write and a picture can be large.
        for at in range(0, len(body), 65536):
            self.wfile.write(body[at : at + 65536])

    def handle(self) -> None:
        with suppress(OSError, ValueError):  # a viewer who left, stalled or sent nonsense
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests hold the token, so they are not logged."""


def _refusal() -> str:
    lines = []
    for code in LANGUAGES:
        with speaking(code):
            lines.append(page_words()["expired"])
    return "\n".join(lines)


class ScreenServer(ThreadingHTTPServer):
    # On Windows this option would let two programs share a port, where one should be told no.
    allow_reuse_address = os.name != "nt"
    request_queue_size = MAX_CONNECTIONS

    def __init__(self, host: str, port: int, token: str, showing: Showing) -> None:
        """Starts serving. If `port` is taken, the system picks another."""
        self.feed = Feed(token, showing)
        self._places = threading.BoundedSemaphore(MAX_CONNECTIONS)
        try:
            super().__init__((host, port), _Handler)
        except OSError:
            super().__init__((host, 0), _Handler)
        self.port: int = self.server_address[1]
        threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True).start()

    def server_bind(self) -> None:
        # HTTPServer would look up its own name, which takes seconds on a network with no DNS.
        TCPServer.server_bind(self)

    def verify_request(
        self, request: socket.socket | tuple[bytes, socket.socket], address: Any
    ) -> bool:
        return self._places.acquire(blocking=False)

    def finish_request(
        self, request: socket.socket | tuple[bytes, socket.socket], address: Any
    ) -> None:
        try:
            super().finish_request(request, address)
        finally:
            self._places.release()

    def stop(self) -> None:
        self.feed.renew("")
        self.shutdown()
        self.server_close()
