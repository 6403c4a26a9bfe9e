"""The latest players' screen, handed from the window to any number of viewers."""

import hmac
import threading
from collections.abc import Iterator
from pathlib import Path

import msgspec

from tracker.audience.screen import screen_data, screen_of
from tracker.audience.showing import Showing
from tracker.text.language import current_language, speaking
from tracker.web.words import page_words

HEARTBEAT_SECONDS = 3.0


class Feed:
    """Publishing only swaps a value, so no viewer, however slow, can hold up the window."""

    def __init__(self, token: str, showing: Showing) -> None:
        self._token, self._showing = token, showing
        self._language = current_language()
        self._changed = threading.Condition()
        self._wording = threading.Lock()
        self._worded: dict[str, tuple[Showing, msgspec.Raw]] = {}

    def admits(self, token: str) -> bool:
        return bool(self._token) and hmac.compare_digest(token.encode(), self._token.encode())

    @property
    def picture(self) -> Path | None:
        return self._showing.picture

    def publish(self, showing: Showing) -> None:
        with self._changed:
            # A message for a step that the players cannot see would tell them of it.
            if (showing, current_language()) != (self._showing, self._language):
                self._showing, self._language = showing._replace(), current_language()
                self._changed.notify_all()

    def renew(self, token: str) -> None:
        """Ends every stream. An empty token admits nobody."""
        with self._changed:
            self._token = token
            self._changed.notify_all()

    def messages(self, token: str, language: str | None) -> Iterator[bytes]:
        """Server-sent events. A viewer who falls behind skips to the latest."""
        sent = None
        while True:
            with self._changed:
                if self._showing is sent and self.admits(token):
                    self._changed.wait(HEARTBEAT_SECONDS)
                showing = self._showing
            if not self.admits(token):
                return
            if showing is sent:
                yield b"event: beat\ndata:\n\n"
            else:
                sent = showing
                yield b"data: %s\n\n" % self._message(showing, language or self._language)

    def _message(self, showing: Showing, language: str) -> bytes:
        with self._wording, speaking(language):
            if language not in self._worded or self._worded[language][0] is not showing:
                data = screen_data(screen_of(showing.view)) if showing.view else None
                self._worded[language] = showing, msgspec.Raw(msgspec.json.encode(data))
            return msgspec.json.encode(
                {
                    "screen": self._worded[language][1],
                    "language": language,
                    "words": page_words(),
                    "seconds": showing.seconds_left(),
                    "light": showing.light,
                    "animate": showing.animate,
                }
            )
