import pygame
import pytest

from companion.screen.display import open_window
from tests.screen.people import SMALLEST, People


@pytest.fixture
def sit(monkeypatch):
    """Sit down in front of the app, in an invisible window."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("companion.screen.lineup.randbits", lambda bits: 7)
    window = open_window(SMALLEST, fullscreen=False)
    pygame.event.clear()
    yield lambda *args, **kwargs: People(window, *args, **kwargs)
    window.destroy()
    pygame.display.quit()
