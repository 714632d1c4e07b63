"""Who is let in, tried on the real server with a trial app behind it."""

import sys
from contextlib import ExitStack, suppress

import httpx
import msgpack
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from harness.browsers import TIMEOUT_SECONDS, Server
from wonderpad.flet_host.sessions import PING
from wonderpad.serving.routes import GUEST_PAGES_AT_A_TABLE

REGISTER = 1


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    with Server(data, command=(sys.executable, "-m", "tests.browser.trial_app")) as running:
        yield running
    assert running.output.count(running.url.split("/")[-2]) == 1, "the key is printed once, and never logged"
    assert "Traceback" not in running.output


@pytest.fixture
def http():
    with httpx.Client(trust_env=False, timeout=TIMEOUT_SECONDS) as client:
        yield client


def table(server, token):
    (server.data / f"{token}.table").touch()
    return f"{server.address}/t/{token}/"


def socket(url, **options):
    return connect(f"ws{url.removeprefix('http')}ws", proxy=None, open_timeout=TIMEOUT_SECONDS, **options)


def registration(session=None):
    return b"\0" + msgpack.packb([REGISTER, {"session_id": session, "page_name": "", "page": {}}])


def register(connection):
    """The id of the session that the server gives this connection."""
    connection.send(registration())
    return msgpack.unpackb(connection.recv(TIMEOUT_SECONDS)[1:], strict_map_key=False)[1]["session_id"]


def until_closed(connection):
    """The close code, and all that came before it."""
    received = b""
    try:
        while True:
            received += connection.recv(TIMEOUT_SECONDS)
    except ConnectionClosed as closed:
        return closed.rcvd and closed.rcvd.code, received


def assert_refused_before_upgrade(url, **options):
    with pytest.raises(InvalidStatus) as refusal, socket(url, **options):
        pass
    assert refusal.value.response.status_code == 403


@pytest.mark.parametrize(
    "path", ["/", "/k/", "/k/wrong/", "/k/%C3%A9/", "/t/unknown/", "/index.html", "/docs"]
)
def test_without_the_key_there_is_no_page_and_no_socket(server, http, path):
    response = http.get(server.address + path)
    assert response.status_code == 404
    assert "<script" not in response.text
    assert_refused_before_upgrade(server.address + path)


def test_the_key_opens_no_table_and_a_token_is_no_key(server, http):
    assert http.get(server.url.replace("/k/", "/t/")).status_code == 404
    assert http.get(table(server, "first").replace("/t/", "/k/")).status_code == 404


def test_the_page_is_not_cached_and_sends_no_referrer(server, http):
    response = http.get(server.url.rstrip("/"), follow_redirects=True)
    assert "<title>Wonderpad</title>" in response.text
    assert (response.headers["referrer-policy"], response.headers["cache-control"]) == (
        "no-referrer",
        "no-store",
    )


def test_nothing_that_a_guest_gets_holds_the_key(server, http):
    url = table(server, "first")
    for response in (http.get(url), http.get(url + "manifest.json")):
        assert response.status_code == 200
        assert server.url.split("/")[-2] not in response.text


def test_static_files_are_compressed_and_kept_for_good(server, http):
    response = http.get(server.url + "main.dart.wasm", follow_redirects=True)
    assert response.content.startswith(b"\0asm")
    assert response.num_bytes_downloaded < len(response.content) / 2
    assert response.headers["content-type"] == "application/wasm"
    assert "immutable" in response.headers["cache-control"]


def test_only_the_clients_files_are_served(server, http):
    for name in ("..%2Fpyproject.toml", "web/index.html", "key"):
        assert http.get(server.url + name, follow_redirects=True).status_code == 404


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://127.0.0.1:1", "null", ""])
def test_a_socket_from_another_origin_is_refused(server, origin):
    for url in (server.url, table(server, "first")):
        assert_refused_before_upgrade(url, additional_headers={"Origin": origin})


def test_a_socket_through_an_https_proxy_is_accepted(server):
    with socket(
        server.url, origin="https://pad.test", additional_headers={"X-Forwarded-Host": "pad.test"}
    ) as ws:
        assert register(ws)


def test_no_session_can_be_resumed_from_any_address(server):
    first, second = table(server, "first"), table(server, "second")
    for began, tried in [(server.url, first), (first, server.url), (first, second), (first, first)]:
        with socket(began) as ws:
            session = register(ws)
        with socket(tried) as ws:
            ws.send(registration(session))
            assert until_closed(ws) == (1008, b"")


def test_a_guest_is_dropped_when_the_table_closes(server, http):
    url = table(server, "closing")
    with socket(url) as ws:
        register(ws)
        (server.data / "closing.table").unlink()
        assert until_closed(ws)[0] == 1008
    assert http.get(url).status_code == 404
    assert_refused_before_upgrade(url)


def test_a_large_message_ends_a_guests_socket_but_not_the_owners(server):
    large = b"\x02" + bytes(100_000)
    with socket(table(server, "first")) as ws:
        register(ws)
        ws.send(large)
        assert until_closed(ws)[0] in (1009, None)
    with socket(server.url) as ws:
        register(ws)
        ws.send(large)
        assert ws.ping().wait(TIMEOUT_SECONDS)


@pytest.mark.parametrize("first", [b"", b"\0\xc1", b"\0\x92\x01\x01", "text"])
def test_a_socket_that_does_not_begin_by_registering_is_closed(server, first):
    with socket(table(server, "first")) as ws:
        ws.send(first)
        assert until_closed(ws) == (1008, b"")


def test_a_socket_gets_one_session_only(server):
    with socket(table(server, "first")) as ws:
        register(ws)
        ws.send(registration("other"))
        code, received = until_closed(ws)
    assert code == 1008
    assert b"session_id" not in received


def test_a_full_table_leaves_room_for_the_owner_and_other_tables(server):
    full = table(server, "full")
    with ExitStack() as sockets:
        for _ in range(GUEST_PAGES_AT_A_TABLE):
            register(sockets.enter_context(socket(full)))
        assert_refused_before_upgrade(full)
        for url in (server.url, table(server, "first")):
            assert register(sockets.enter_context(socket(url)))


@pytest.mark.parametrize(
    "message",
    [
        b"\0\xc1",
        b"\0",
        "text",
        b"\x01\xff\xff\xff\x7f{]",
        *(
            b"\0" + msgpack.packb(message)
            for message in (
                5,
                [99, {}],
                [3, {"unknown": 1}],
                [3, {"target": [], "name": "click", "data": None}],
                [3, {"target": 1, "name": "resize", "data": {"width": []}}],
                [3, {"target": 1, "name": 5, "data": None}],
                [4, {"id": 1, "props": 5}],
                [4, {"id": 1, "props": {"width": "wide", "views": 5, "data": 5}}],
                [5, {"control_id": 987654, "call_id": "x", "result": None, "error": None}],
            )
        ),
    ],
)
def test_a_guests_malformed_message_leaves_no_traceback_and_the_server_running(server, message):
    url = table(server, "malformed")
    with socket(url) as ws, suppress(ConnectionClosed):
        register(ws)
        ws.send(message)
        ws.send(PING)
        while PING not in ws.recv(TIMEOUT_SECONDS):
            pass
    with socket(url) as ws:
        assert register(ws)
    assert "Traceback" not in server.output
