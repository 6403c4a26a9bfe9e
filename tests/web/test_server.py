import http.client
import json
import socket
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from tracker.web.server import MAX_CONNECTIONS


def request(address, route="", method="GET"):
    url = urlsplit(address)
    connection = http.client.HTTPConnection(url.netloc, timeout=30)
    connection.request(method, route if route.startswith("/") else url.path + route)
    return closing(connection.getresponse())


def next_screen(stream):
    while not (line := stream.readline()).startswith(b"data: {"):
        assert line, "the stream has ended"
    return json.loads(line[6:])["screen"]


@pytest.mark.parametrize(
    ("method", "route", "status"),
    [
        ("GET", "", 200),
        ("GET", "/", 403),
        ("GET", "/events", 403),
        ("GET", "/wrong/events", 403),
        ("GET", "../sample-fight.json", 404),
        ("GET", "picture", 404),
        ("POST", "events", 501),
    ],
)
def test_routes(sharing, method, route, status):
    with request(sharing.address, route, method) as response:
        assert response.status == status
        assert b"Round" not in response.read()


def test_steps_and_the_curtain_are_pushed_in_the_viewers_language(sharing):
    with request(sharing.address, "events?lang=ru") as stream:
        assert next_screen(stream)["round"] == "Раунд 1"
        sharing.press("Space")
        assert next_screen(stream)["active"]["name"] == "B"
        sharing.press("F6")
        assert next_screen(stream) is None


def test_a_new_address_ends_the_old_one(sharing):
    with request(sharing.address, "events") as stream:
        next_screen(stream)
        sharing.press("F7")
        sharing.push("New address")
        assert b"Round" not in stream.read()
    with request(sharing.address) as old, request(sharing.dialog.address.text()) as new:
        assert (old.status, new.status) == (403, 200)


def test_viewers_who_never_read_or_are_past_the_cap_hold_nothing_up(sharing):
    with ExitStack() as stack:
        for _ in range(MAX_CONNECTIONS):
            assert stack.enter_context(request(sharing.address, "events")).status == 200
        with pytest.raises(ConnectionError):
            request(sharing.address, "events")
        sharing.press("Space " * 10)
        assert sharing.report["round"] == 6


def test_a_port_in_use_gets_another(fight):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        gm = fight(settings={"share_port": port})
        gm.press("F7")
        assert urlsplit(gm.dialog.address.text()).port != port
        with request(gm.dialog.address.text()) as response:
            assert response.status == 200
