"""Where the server listens, whom it lets in, and its limits."""

import json
import socket
import subprocess
import sys
from contextlib import suppress

import aiohttp
import pytest

from companion.core.clock import SECOND, SimulatedClock
from companion.core.errors import CompanionError
from companion.phones import guard
from companion.phones.address import Address
from tests.phones.evening import Evening, in_a_loop


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null", None])
@in_a_loop
async def test_another_sites_page_cannot_connect(origin):
    async with Evening() as evening:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await evening.connect(origin=origin)


@pytest.mark.parametrize(
    ("host", "ours"),
    [("192.168.1.20:8765", True), ("[fd00::1]:8765", True), ("rebound.example:8765", False)],
)
def test_only_our_own_names_are_ours(host, ours):
    assert guard.is_our_page(f"http://{host}", host, "0.0.0.0") == ours


@pytest.mark.parametrize(
    "texts", [[json.dumps("x" * 2_000)], ["not json"], ["[" * 1_000], ["{}"] * 50]
)
@in_a_loop
async def test_a_socket_that_breaks_a_limit_is_closed_and_the_others_carry_on(texts):
    async with Evening() as evening:
        phone = await evening.watch()
        with suppress(ConnectionError):
            for text in texts:
                await phone.socket.send_str(text)
        assert await phone.is_shown_the_door()
        assert (await evening.sit(name="Ana")).state["you"] == "Ana"


@in_a_loop
async def test_one_address_has_only_so_many_sockets_and_only_the_page_is_served():
    async with Evening() as evening:
        for _ in range(guard.SEAT_SOCKETS.an_address):
            await evening.connect()
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await evening.connect()
        for path, status in [("/", 200), ("/art/bell.svg", 200), ("/room.py", 404)]:
            assert (await evening.http.get(evening.url + path)).status == status


def test_guesses_run_out_for_an_address_and_for_all_and_come_back():
    clock = SimulatedClock()
    door = guard.JoinCode(clock)

    def reply(code, address):
        try:
            return door.admit(code, address) or "in"
        except CompanionError as refusal:
            return str(refusal).split()[0]

    assert [reply("AAAAA", "a") for _ in range(6)] == ["That"] * 5 + ["Too"]
    assert [reply(door.code, address) for address in "ab"] == ["Too", "in"]
    assert [reply("é", str(n)) for n in range(26)] == ["That"] * 25 + ["Too"]
    clock.now += 60 * SECOND
    assert reply(door.code, "a") == "in"


@pytest.mark.parametrize(
    ("text", "address"),
    [(":80", ("0.0.0.0", 80)), ("[::1]:0", ("::1", 0)), (" pi.local:8765 ", ("pi.local", 8765))],
)
def test_an_address(text, address):
    assert Address.parse(text) == address


def test_the_command_says_why_phones_cannot_start(companion, tmp_path):
    assert "is not HOST:PORT" in companion("play", "--phones", "--listen", "8765")[2]
    assert "for Durian" in companion("play", "monkeyland", "--phones")[2]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        where = f"127.0.0.1:{taken.getsockname()[1]}"
        status, _, error = companion("play", "--phones", "--listen", where, "--data", tmp_path)
    assert status == 2
    assert error.startswith(f"Phones cannot connect at {where}: ")


WATCHING_FOR_PORTS = """
import sys
sys.addaudithook(lambda event, _: event == "socket.bind" and print("a port"))
import companion.screen.app as app
app.App.step = lambda self, wait: print("aiohttp" in sys.modules) or setattr(self, "running", False)
from companion.cli import main
main(sys.argv[1:])
"""


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "on"), [([], False), (["--phones"], True)])
def test_with_phones_off_no_port_is_opened_and_no_server_loaded(tmp_path, flags, on):
    arguments = ["play", "durian", "--listen", "127.0.0.1:0", "--data", tmp_path, *flags]
    output = subprocess.check_output(
        [sys.executable, "-c", WATCHING_FOR_PORTS, *arguments], text=True
    )
    assert ("a port" in output, output.split()[-1]) == (on, str(on))
