"""From a tap to the last screen having the step. Phones and viewers are in another process."""

import http.client
import json
import multiprocessing
import selectors
import socket
import time
from multiprocessing.connection import Connection

from benchmarks.figures import p95_ms, row

SEATS, VIEWERS, TURNS, HOST = 8, 30, 40, "127.0.0.1"


def post(port: int, token: str, route: str, body: object, cookie: str = "") -> str:
    connection = http.client.HTTPConnection(HOST, port)
    headers = {
        "Origin": f"http://{HOST}:{port}",
        "Content-Type": "application/json",
        "Cookie": cookie,
    }
    connection.request("POST", f"/{token}/{route}", json.dumps(body).encode(), headers)
    response = connection.getresponse()
    assert response.status == 202, response.status
    connection.close()
    return (response.headers["Set-Cookie"] or "").partition(";")[0]


def table(port: int, token: str, pipe: Connection) -> None:
    cookies = [post(port, token, "join", {"name": f"Fighter {n}"}) for n in range(SEATS)]
    pipe.recv()  # they have been let in
    selector, streams = selectors.DefaultSelector(), []
    for cookie in [*cookies, *[""] * VIEWERS]:
        streams.append(stream := socket.create_connection((HOST, port)))
        route = "seat" if cookie else "events"
        stream.sendall(f"GET /{token}/{route} HTTP/1.0\r\nCookie: {cookie}\r\n\r\n".encode())
        selector.register(stream, selectors.EVENT_READ)

    def next_messages() -> list[bytes]:
        received = dict.fromkeys(streams, b"")
        while not all(b"}\n\n" in data for data in received.values()):
            for ready, _ in selector.select():
                received[ready.fileobj] += ready.fileobj.recv(1 << 20)
        return [data.partition(b"data: ")[2].partition(b"\n")[0] for data in received.values()]

    messages, delays = next_messages(), []
    shot = {"do": "attack", "target": f"Fighter {SEATS}", "distance": 9, "on_the_move": True}
    for turn in range(TURNS):
        for step in {"do": "move", "metres": 4}, shot, {"do": "end_turn"}:
            stamp = json.loads(messages[turn % SEATS])["stamps"]["turn"]
            body = {"say": "step", "id": str(len(delays)), "stamp": stamp, "step": step}
            time.sleep(0.1)
            began = time.monotonic()
            post(port, token, "say", body, cookies[turn % SEATS])
            messages = next_messages()
            delays.append(time.monotonic() - began)
        if turn % SEATS == SEATS - 1:
            pipe.send("the enemies' turns")
            while not json.loads(messages[0])["seat"]["acting"]:
                messages = next_messages()
    pipe.send(delays)


def main() -> None:
    from msgspec.structs import replace
    from PySide6.QtCore import QEventLoop, QSocketNotifier
    from PySide6.QtTest import QTest

    from benchmarks.fights import leave_to_resume, script
    from benchmarks.windows import resumed
    from tracker.rules.engine import steps
    from tracker.ui.players.sharing import Sharing

    fight = script(12, 14 * 36)
    people = enumerate(fight.head.combatants)
    sides = tuple(replace(e, side="players" if n < SEATS else "enemies") for n, e in people)
    leave_to_resume(type(fight)(steps.Setup(combatants=sides), fight.steps))
    tracker = resumed()
    Sharing.host = HOST
    sharing = tracker.window.shared.sharing()
    sharing.start()
    sharing.seats.allow(on=True, trusting=True)
    ours, theirs = multiprocessing.Pipe()
    arguments = sharing.server.port, tracker.model.settings.share_token, theirs
    multiprocessing.get_context("spawn").Process(target=table, args=arguments).start()
    while len(sharing.seats.seating.claims) < SEATS:
        QTest.qWait(50)
    for key in list(sharing.seats.seating.claims):
        sharing.seats.let_in(key)
    QTest.qWait(100)
    ours.send("seated")
    loop, notifier = QEventLoop(), QSocketNotifier(ours.fileno(), QSocketNotifier.Type.Read)
    notifier.activated.connect(loop.quit)
    while not loop.exec() and isinstance(delays := ours.recv(), str):
        while tracker.model.fight.active.side == "enemies":
            tracker.model.play(steps.EndTurn())
    tracker.stop()
    result = f"p95 {p95_ms(delays):.0f} ms, worst {max(delays) * 1000:.0f} ms"
    row(f"A tap reaches {SEATS} seats and {VIEWERS} viewers", result, "100 ms", max(delays) <= 0.1)


if __name__ == "__main__":
    main()
