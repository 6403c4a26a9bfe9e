"""From a key press to the last of 30 viewers having the step. They watch from another process."""

import multiprocessing
import selectors
import socket
import time
from multiprocessing.connection import Connection

from benchmarks.fights import leave_to_resume, script
from benchmarks.figures import p95_ms, row
from benchmarks.windows import KEY, press, resumed
from tracker.ui.players.sharing import Sharing

VIEWERS, STEPS = 30, 100


def watch(port: int, token: str, pipe: Connection) -> None:
    """Send the time at which each message has reached every viewer."""
    selector, received = selectors.DefaultSelector(), {}
    for _ in range(VIEWERS):
        viewer = socket.create_connection(("127.0.0.1", port))
        viewer.sendall(f"GET /{token}/events HTTP/1.0\r\n\r\n".encode())
        selector.register(viewer, selectors.EVENT_READ)
        received[viewer] = b""
    for _ in range(STEPS + 1):
        while not all(b"}\n\n" in data for data in received.values()):
            for ready, _ in selector.select():
                received[ready.fileobj] += ready.fileobj.recv(1 << 20)
        pipe.send(time.monotonic())
        received = dict.fromkeys(received, b"")


if __name__ == "__main__":
    leave_to_resume(script(12, 498))
    tracker = resumed()
    Sharing.host = "127.0.0.1"
    tracker.window.shared.sharing().start()
    settings, (ours, theirs) = tracker.model.settings, multiprocessing.Pipe()
    arguments = settings.share_port, settings.share_token, theirs
    multiprocessing.get_context("spawn").Process(target=watch, args=arguments).start()
    ours.recv()
    delays = []
    for _ in range(STEPS):
        began = time.monotonic()
        press(KEY.Key_Space)
        delays.append(ours.recv() - began)
    tracker.stop()
    result = f"p95 {p95_ms(delays):.0f} ms, worst {max(delays) * 1000:.0f} ms"
    row(f"A step reaches {VIEWERS} viewers", result, "100 ms", max(delays) <= 0.1)
