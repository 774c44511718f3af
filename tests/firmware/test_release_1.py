"""A hub that still has release 1's firmware.

`release-1.lines` is all that this firmware said on the chip model, after the microsecond of each
line. Four cards were tapped; then came a bouncing left, the bell, and an OK just after it.
"""

from pathlib import Path
from types import SimpleNamespace

from companion.core.clock import SimulatedClock
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.devices import hub_link
from companion.devices.table_file import TableFile
from companion.games.durian.rules.actions import LEFT, Deal, Draw, Place, Ring
from companion.journal.journal import Journal
from companion.session.commands import Start
from companion.session.session import Session
from companion.simulator.backends.hub import BUTTON_PINS
from companion.simulator.simulation import tag_of

CARDS = ("banana1-strawberry2", "strawberry1-grape2", "durian1-banana2", "grape1-banana2")
HOST = "0000BEEF"


def test_a_game_is_played_from_its_recorded_lines(monkeypatch):
    monkeypatch.setattr(hub_link.secrets, "token_hex", lambda size: HOST)
    table, clock = TableFile("hub", {"slot": 17}, BUTTON_PINS), SimulatedClock()
    backend = SimpleNamespace(readers=table.readers, start=id, expect=id, examine=id)
    session = Session(backend, Journal(), clock, table, {tag_of(card): card for card in CARDS})
    link = hub_link.HubLink(table, clock, session.inbox.put)
    session.send(Start(make_header(GAMES["durian"], [*map(Player, "ABC")])))
    for record in Path(__file__).with_name("release-1.lines").read_text().splitlines():
        at, line = record.split(" ", 1)
        clock.now = int(at)
        link.receive(f"{line}\n".encode())
        session.advance(clock.now)
    session.journal.close()
    played = [record.action for record in session.referee.match.records]
    assert played == [*map(Deal, CARDS[:3]), Draw(CARDS[3]), Place(LEFT), Ring()]
    assert (link.live, session.view.faults) == (True, ())
