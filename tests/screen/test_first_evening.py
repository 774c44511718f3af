"""From an empty data folder to a winner, on the chip model, with only the table's own buttons."""

from contextlib import closing

import pygame
import pytest

from companion.games.durian.rules.cards import DECK
from companion.journal import archive
from companion.journal.journal import Journal
from companion.screen import start_failure as start_failure
from companion.sensing.signals import SLOT
from companion.simulator.simulation import Simulation, tag_of


def test_doctor_then_tags_then_a_match(sit, tmp_path):
    with closing(
        Simulation(Journal(tmp_path), via="spi", readers=(SLOT,), enrolled=False)
    ) as simulation:
        people = sit(real=True, simulation=simulation)
        people.press("ok")
        people.press("ok")
        people.tap("do-nothing")
        for button in ("bell", "left", "right", "ok", "undo"):
            people.press(button)
        assert people.link.view.checkup.passed > {SLOT, "undo"}
        for button in ("ok", "left", "left", "ok", "right", "ok"):
            people.press(button)

        for card in DECK:
            assert people.link.view.enrolment.piece == card
            people.tap(card)
        people.tap(DECK[5])
        assert people.link.view.enrolment.tapped == DECK[5]
        people.press("ok")
        people.click("back", "durian")
        people.press("ok")

        for _game in range(4):
            for card in DECK[:3]:
                people.tap(card)
            people.press("bell")
            people.wait(10)
            people.press("ok")  # It was the player on turn who rang.
            people.press("ok")
        for card in DECK[:3]:
            people.tap(card)
        people.press("bell")
        people.wait(10)
        people.press("ok")
    assert archive.tags(tmp_path) == {card: tag_of(card) for card in DECK}
    assert [(match.scores, match.winners) for match in archive.outcomes(tmp_path)] == [
        ([9, 6], [1])
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "ending", "switches_off"),
    [(pygame.K_RETURN, 2, True), (pygame.K_t, 0, False), (pygame.K_x, 2, False)],
)
def test_a_kiosk_shows_why_it_cannot_start(
    companion, tmp_path, monkeypatch, key, ending, switches_off
):
    shown, switched_off, draw = [], [], start_failure.draw_start_failure

    def draw_and_press(canvas, cause):
        shown.append(cause)
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))
        return draw(canvas, cause)

    monkeypatch.setattr(start_failure, "SHOWN_FOR_SECONDS", 1)
    monkeypatch.setattr(start_failure, "draw_start_failure", draw_and_press)
    monkeypatch.setattr("companion.cli.play.power_off", lambda: switched_off.append(True))
    (tmp_path / "table.toml").write_text('wiring = "spy"')
    status, _, error = companion("play", "--kiosk", "--table", tmp_path / "table.toml")
    assert (status, shown[0], bool(switched_off)) == (ending, error.strip(), switches_off)
    assert "Did you mean 'spi'?" in error
