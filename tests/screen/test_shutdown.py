"""`companion play` from end to end. PATH holds nothing but stand-ins for the system's commands."""

import pygame
import pytest

from companion.journal.journal import Journal
from companion.screen.app import App
from tests.screen.test_whole_matches import Buttons, Keyboard, Mouse

REFUSES = 'echo "Access denied" >&2; exit 1'


@pytest.fixture
def system(tmp_path, monkeypatch):
    """Takes each stand-in's script, and gives the file that logs the calls."""
    folder, log = tmp_path / "bin", tmp_path / "log"
    folder.mkdir()
    log.touch()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    leave = Journal.__exit__

    def logged_leave(*args):
        leave(*args)
        log.write_text(log.read_text() + "journal closed\n")

    monkeypatch.setattr(Journal, "__exit__", logged_leave)

    def install(**scripts):
        for name, script in scripts.items():
            (folder / name).write_text(f'#!/bin/sh\necho "{name} $*" >>"{log}"\n{script}\n')
            (folder / name).chmod(0o755)
        return log

    return install


def touches(monkeypatch, *names):
    """Touch these controls, one a frame, and then close the window."""
    waiting, step = list(names), App.step

    def touch_and_step(app, wait):
        if waiting:
            box = {control.name: control.box for control in app.frame.controls}[waiting.pop(0)]
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                pygame.event.post(
                    pygame.Event(kind, pos=app.frame.canvas.rect(box).center, button=1)
                )
        else:
            pygame.event.post(pygame.Event(pygame.QUIT))
        step(app)

    monkeypatch.setattr(App, "step", touch_and_step)


@pytest.mark.parametrize("kind", [Mouse, Keyboard, Buttons])
def test_shutting_down_asks_first(sit, kind):
    hands = kind(sit(kiosk=True, can_shut_down=True))
    app = hands.people.app
    assert "quit" not in hands.people.controls
    hands.use("shut-down")
    assert (app.running, app.focus.control.name) == (True, "stay")
    hands.use("confirm")
    assert (app.running, app.shutting_down) == (False, True)


def test_a_laptop_is_not_offered_a_shutdown(sit):
    assert {"quit", "shut-down"} & sit().controls.keys() == {"quit"}


def test_a_kiosk_has_no_pointer_until_a_mouse_moves(sit):
    people = sit(kiosk=True)
    for touch in (True, False):
        assert not pygame.mouse.get_visible()
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(9, 9), rel=(3, 0), touch=touch))
        people.wait(0)
    assert pygame.mouse.get_visible()


@pytest.mark.parametrize(
    ("systemctl", "fallback"), [("", []), (REFUSES, ["sudo -n systemctl poweroff"])]
)
def test_the_journal_is_closed_before_the_power_goes(
    companion, system, monkeypatch, tmp_path, systemctl, fallback
):
    log = system(systemctl=systemctl, sudo="")
    touches(monkeypatch, "shut-down", "confirm")
    assert companion("play", "--kiosk", "--data", tmp_path)[0] == 0
    assert log.read_text().splitlines() == ["journal closed", "systemctl poweroff", *fallback]


@pytest.mark.parametrize(
    ("flags", "afterwards", "status"), [((), (), 2), (("--kiosk",), ("stay",), 0)]
)
def test_a_pi_that_will_not_shut_down_says_why(
    companion, system, monkeypatch, tmp_path, flags, afterwards, status
):
    (tmp_path / "model").write_text("Raspberry Pi 4 Model B")
    monkeypatch.setattr("companion.devices.gpio.MODEL_FILE", tmp_path / "model")
    log = system(systemctl=REFUSES)
    touches(monkeypatch, "shut-down", "confirm", *afterwards)
    code, _, error = companion("play", *flags, "--data", tmp_path)
    assert code == status
    assert "systemctl poweroff: Access denied\nsudo -n systemctl poweroff: No such file" in error
    assert log.read_text().count("journal closed") == 1 + len(afterwards)


@pytest.mark.parametrize("kind", [Mouse, Keyboard, Buttons])
def test_a_kiosk_has_a_way_to_a_terminal_and_asks_first(sit, kind):
    hands = kind(sit(kiosk=True, can_shut_down=True))
    app = hands.people.app
    assert "terminal" not in hands.people.controls
    hands.use("settings")
    hands.use("page-table")
    hands.use("builders")
    hands.use("terminal")
    assert (app.running, app.focus.control.name) == (True, "stay")
    hands.use("confirm")
    assert (app.running, app.shutting_down) == (False, False)


@pytest.mark.parametrize(
    ("kiosk", "held", "leaves"),
    [
        (True, pygame.KMOD_LCTRL | pygame.KMOD_LALT | pygame.KMOD_NUM, True),
        (True, pygame.KMOD_LALT, False),
        (False, pygame.KMOD_LCTRL | pygame.KMOD_LALT, False),
    ],
)
def test_ctrl_alt_f2_leaves_a_kiosk(sit, kiosk, held, leaves):
    people = sit("durian", kiosk=kiosk)
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_F2, mod=held))
    people.wait()
    assert people.app.running != leaves


def test_leaving_for_a_terminal_is_no_failure_so_the_service_stays_down(
    companion, system, monkeypatch, tmp_path
):
    log = system(systemctl="")
    touches(monkeypatch, "settings", "page-table", "builders", "terminal", "confirm")
    assert companion("play", "--kiosk", "--data", tmp_path)[0] == 0
    assert log.read_text() == "journal closed\n"
