"""A first evening with a reader that types: connect it, learn keys, enrol, and play both games."""

import time
from contextlib import suppress

import pytest

from companion.core.sets import Sets
from companion.devices.table_file import default_table_path
from companion.games.durian.rules.cards import DECK
from companion.journal import archive
from companion.journal.journal import Journal
from tests.rigs.usb.desktop import play, x_server, xdotool
from tests.support.usb import until

BELL, LEFT, RIGHT, OK, UNDO = KEYS = ("F1", "F2", "F3", "F4", "F5")
# Longer than the time in which a piece that comes back is the same tap.
LIFTED_FOR = 3
SLOW_IDS = [f"04B1C2000000{number:02}" for number in range(5)]


def id_of(piece):
    """Ten digits for a card, and hex for anything else."""
    number = Sets().all_pieces.index(piece)
    return f"{1_234_567 * number:010}" if piece in DECK else f"04ABCDEF0000{number:02X}"


def enrol(person, group):
    person.click(next(c.name for c in person.app.frame.controls if c.name.startswith(group)))
    while piece := until(lambda: person.view.enrolment).piece:
        person.scan(id_of(piece))
        until(lambda piece=piece: person.view.enrolment.piece != piece)
    person.click("done")


def tap(person, piece):
    revision = person.view.revision
    person.scan(id_of(piece))
    until(lambda: person.view.revision != revision)


def press(person, key):
    """Again if need be: a press may only skip a show, or come too soon after the bell."""
    revision = person.view.revision
    for _ in range(100):
        xdotool("key", key)
        with suppress(TimeoutError):
            return until(lambda: person.view.revision != revision, seconds=0.6)
    pytest.fail(f"{key} does nothing in {person.view.match.phase}")


def play_durian(person):
    cards = iter(DECK)
    while not (match := person.view.match).winners:
        if match.phase == "deal" or (match.phase == "draw" and not match.board.game.orders):
            tap(person, next(cards))
        else:
            press(person, {"side": LEFT, "draw": BELL}.get(match.phase, OK))


def play_monkeyland(person):
    monkeys = sorted(piece for piece in person.view.enrolled if piece.startswith("monkey"))
    seated = monkeys[: person.view.match.board.game.lianas - 1]
    for monkey in seated:
        tap(person, monkey)
    press(person, OK)
    last = seated[-1]
    while not person.view.match.winners:
        game = until(lambda: person.view.match.board.game.treat and person.view.match.board.game)
        monkey = f"monkey-{game.treat}"
        if monkey == last and game.barred_liana:
            monkey = next(other for other in seated if other != last)
        time.sleep(LIFTED_FOR * (monkey == last))
        tap(person, last := monkey)


def first_evening(person):
    person.click("settings", "page-table", "learn")
    for key in KEYS:
        xdotool("key", key)
    person.click("done", "connect")
    person.sees("stop")
    person.scan("0099999999")
    person.click("tags")
    person.sees("identify")
    enrol(person, "enrol-monkey")
    enrol(person, f"enrol-{DECK[0]}")
    person.click("back", "durian", "player-0")
    person.strike("Q2", gap_ms=300)
    person.scan(id_of(DECK[-1]))
    time.sleep(0.3)
    person.strike(id_of(DECK[-2]) + "\n", gap_ms=120)
    time.sleep(0.3)
    person.strike("W", gap_ms=300)
    time.sleep(0.3)
    person.click("done", "play")
    until(lambda: person.view.match)
    play_durian(person)
    durian = person.view.match
    person.click("home", "monkeyland", "play")
    until(lambda: person.view.match.game.name == "monkeyland")
    play_monkeyland(person)
    return durian, person.view.match


@pytest.mark.parametrize(("layout", "name"), [("us", "q2w"), ("fr", "aéz")], ids=["US", "AZERTY"])
def test_both_games_from_no_table_file_to_their_winners(tmp_path, monkeypatch, layout, name):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    with x_server(layout):
        durian, monkeyland = play(first_evening, "--data", tmp_path)
    assert default_table_path().read_text() == 'wiring = "keyboard"\n'
    assert durian.players[0].name == name
    assert durian.winners
    assert monkeyland.winners
    tags = archive.tags(tmp_path)
    assert len(tags) >= 39
    assert all(uid.removeprefix("typed:") == id_of(piece) for piece, uid in tags.items())


def slow_evening(person):
    """Every ID holds a B and the seats' numbers."""

    def scan(number, stall_after=None, ending="\n"):
        revision, text = person.view.revision, SLOW_IDS[number]
        person.strike(text[:stall_after], gap_ms=120)
        time.sleep(3 * bool(stall_after))
        person.strike((text[stall_after:] if stall_after else "") + ending, gap_ms=120)
        until(lambda: person.view.revision != revision)

    person.click("durian", "play")
    until(lambda: person.view.match)
    scan(0)
    scan(1, stall_after=3)
    person.strike("B", gap_ms=100)
    scan(2, ending="\t")
    scan(3, stall_after=len(SLOW_IDS[3]))
    press(person, "Left")
    press(person, "BackSpace")
    press(person, "Right")
    time.sleep(LIFTED_FOR)
    person.strike(SLOW_IDS[4][:5], gap_ms=120)
    assert person.view.match.phase == "draw"
    xdotool("key", "F8")
    person.strike(SLOW_IDS[4][5:] + "\n", gap_ms=120)
    until(lambda: person.view.match.board.game.check)
    return person.view.match


@pytest.mark.parametrize("layout", ["us", "fr", "ru"])
def test_a_slow_reader_that_stalls_presses_nothing(tmp_path, layout):
    (table := tmp_path / "table.toml").write_text('wiring = "keyboard"')
    with Journal(tmp_path) as journal:
        journal.assign(dict(zip(DECK, SLOW_IDS, strict=False)))
    with x_server(layout):
        match = play(slow_evening, "--table", table, "--data", tmp_path)
    assert (len(match.board.game.orders), match.paused) == (1, False)
