"""Both sides' parsers, over arbitrary bytes and over nonsense whose checksum is right."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.clock import SimulatedClock
from companion.devices.flashing import lay_out
from companion.devices.hub_link import HubLink
from companion.devices.table_file import TableFile
from companion.portable.hub_lines import LONGEST_LINE, LineParser, LineWriter, field, seal
from companion.sensing.signals import Poll
from companion.simulator.backends.pico import Pico
from companion.simulator.chip.board import Board
from companion.simulator.world import World

TABLE = TableFile("hub", {"slot": 17}, {"bell": 20})
GOOD = LineWriter("B007").line("state", [field("poll", "slot", 7, 2, 900, "DEADBEEF")])

values = st.sampled_from(
    ["0", "1", "17", "33", "99", "9" * 18, "-1", "", "slot", "bell", "empty", "DEADBEEF", "²"]
)
keys = "now poll press chip refused gain bus reader button ack examine expect novelty"
fields = st.builds(
    lambda key, values: field(key, *values),
    st.sampled_from(keys.split()),
    st.lists(values, max_size=6),
)
noise = st.lists(
    st.binary()
    | st.binary().map(seal)
    | st.sampled_from([b"$", b"\n", b"\r", b"*", b"x" * LONGEST_LINE, GOOD, GOOD[:20]])
    | st.lists(values, max_size=5).map(lambda words: seal(" ".join(["JC1", *words]).encode()))
).map(b"".join)


def parsed(*pieces):
    parser = LineParser()
    return [vars(line) for piece in pieces for line in parser.feed(piece)]


@pytest.mark.slow
@given(noise)
def test_after_any_bytes_the_next_line_is_read_and_little_is_held(garbage):
    parser = LineParser()
    parser.feed(garbage)
    assert len(parser.unfinished) <= LONGEST_LINE
    assert [vars(line) for line in parser.feed(GOOD)] == parsed(GOOD)


@given(noise, st.integers(1, 200))
def test_it_does_not_matter_how_the_bytes_are_cut_up(data, size):
    assert parsed(*(data[at : at + size] for at in range(0, len(data), size))) == parsed(data)


@given(st.integers(0, len(GOOD) - 1), st.integers(1, 255))
def test_a_line_with_a_wrong_byte_is_dropped(place, flips):
    damaged = bytearray(GOOD)
    damaged[place] ^= flips
    assert parsed(bytes(damaged)) == []


def test_a_line_may_end_in_cr_lf_but_may_not_be_too_long():
    assert len(parsed(GOOD.replace(b"\n", b"\r\n"))) == 1
    longest = seal(b"JC1 B007 1 hello x=".ljust(LONGEST_LINE - 11, b"x"))
    assert (len(longest), len(parsed(longest))) == (LONGEST_LINE, 1)
    assert parsed(seal(longest[1:-10] + b"x")) == []


@given(noise, st.lists(st.lists(fields, max_size=4), max_size=4))
def test_no_bytes_make_the_host_fail_or_report_nonsense(garbage, states):
    signals, hub = [], LineWriter("B008")
    link = HubLink(TABLE, SimulatedClock(10**9), signals.append)
    link.receive(hub.line("hello", []))
    ours = ["host=" + LineParser().feed(link.outgoing())[0].sender, "now=50"]
    link.receive(garbage + b"".join(hub.line("state", ours + state) for state in states))
    link.receive(hub.line("state", ours))
    assert link.live
    for poll in (signal for signal in signals if isinstance(signal, Poll)):
        assert (poll.reader, poll.uid) in {("slot", None), ("slot", "DEADBEEF")}


@pytest.mark.slow
@given(noise, st.lists(st.tuples(st.sampled_from(["setup", "want", "bye"]), st.lists(fields))))
def test_no_bytes_keep_the_firmware_from_serving_the_next_host(garbage, commands):
    clock, signals, vandal = SimulatedClock(), [], LineWriter("BAD")
    pico = Pico(Board(World(), clock, TABLE.select_pins), clock, files={})
    sound = ["gain=33", "bus=0,1000000,18,19,16", "reader=slot,0,17"]
    pico.step(garbage)
    for kind, extra in commands:
        pico.step(vandal.line(kind, sound + extra))
    link = HubLink(TABLE, clock, signals.append)
    while not signals:
        sent, wait = pico.step(link.outgoing())
        link.receive(sent)
        clock.now += wait
    assert signals[0].status == "empty"


PARSE = """
import json, sys
from companion.portable.hub_lines import LineParser
for text in sys.stdin:
    lines = LineParser().feed(bytes.fromhex(text.strip()))
    print(json.dumps([line.__dict__ for line in lines]))
"""


def test_micropython_parses_any_bytes_as_cpython_does(tool, tmp_path):
    lay_out(tmp_path)
    command = [tool("micropython"), "-c", PARSE]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as child:

        @settings(max_examples=200)
        @given(noise)
        def agree(data):
            print(data.hex(), file=child.stdin, flush=True)
            assert json.loads(child.stdout.readline()) == parsed(data)

        agree()


def test_the_lines_in_the_manual_are_sound():
    manual = (Path(__file__).parents[2] / "docs/makers/hub.md").read_bytes()
    examples = re.findall(rb"\$JC1 [0-9A-F]{8} .*\n", manual)
    assert {line["kind"] for line in parsed(*examples)} == {
        "hello",
        "setup",
        "want",
        "state",
        "bye",
    }
    assert len(parsed(*examples)) == len(examples)
