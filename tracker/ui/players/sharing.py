"""Sharing the players' screen on the network. No port is open until it is asked for."""

import secrets

from PySide6.QtCore import QObject

from tracker.model.fight import FightModel
from tracker.model.showing import ShowingModel
from tracker.storage.settings import load_settings
from tracker.web.server import ScreenServer

# 80 bits, in signs that are easy to tell apart and to type with a television's remote.
_TOKEN_SIGNS, _TOKEN_LENGTH = "abcdefghijkmnpqrstuvwxyz23456789", 16


def _new_token() -> str:
    return "".join(secrets.choice(_TOKEN_SIGNS) for _each in range(_TOKEN_LENGTH))


class Sharing(QObject):
    host = ""  # every interface

    def __init__(self, screen: ShowingModel, model: FightModel) -> None:
        super().__init__(screen)
        self._screen, self._model, self._settings = screen, model, model.settings
        self.server: ScreenServer | None = None
        screen.changed.connect(self._publish)
        screen.closing.connect(self.stop)

    def start(self) -> None:
        """Raises OSError. The port and token are kept, so viewers find it again after a restart."""
        if self.server is None:
            token = self._current_token() or _new_token()
            self.server = ScreenServer(
                self.host, self._settings.share_port, token, self._screen.showing()
            )
            self._model.prefer(share_port=self.server.port, share_token=token)

    def _current_token(self) -> str:
        """Another copy of the program may have revoked the one that this copy started with."""
        stored = "" if self._settings.trouble else load_settings().share_token
        return stored or self._settings.share_token

    def renew(self) -> None:
        self._model.prefer(share_token=_new_token())
        if self.server:
            self.server.feed.renew(self._settings.share_token)

    def stop(self) -> None:
        if self.server:
            self.server.stop()
            self.server = None

    def _publish(self) -> None:
        if self.server:
            self.server.feed.publish(self._screen.showing())

    def addresses(self) -> list[str]:
        """The likeliest first: a home network's, then any other."""
        from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

        hosts = [
            each.toString()
            for each in QNetworkInterface.allAddresses()
            if each.protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
            and each.isGlobal()
        ]
        hosts.sort(key=lambda host: (not host.startswith("192.168."), not host.startswith("10.")))
        port, token = self._settings.share_port, self._settings.share_token
        return [
            f"http://{host}:{port}/{token}/"
            for host in ([self.host] if self.host else hosts or ["127.0.0.1"])
        ]
