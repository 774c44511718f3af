"""Draws the README's pictures, by playing the table scripts in docs/examples."""

import os
from collections import deque
from contextlib import closing
from pathlib import Path

import pygame
from PIL import Image

from companion.core.clock import MILLISECOND, microseconds
from companion.core.game import Header
from companion.core.sets import Sets
from companion.core.words import ENGLISH
from companion.screen.app import App, Machine, Opening
from companion.screen.display import open_window
from companion.screen.preferences import VOICE
from companion.screen.screenshot import save_screenshot
from companion.session.commands import Remember
from companion.simulator.scripts.script import parse_script, play
from companion.simulator.scripts.table import Table
from companion.sound.speaker import Speaker

PICTURES = Path(__file__).parent
EXAMPLES = PICTURES.parent / "examples"
SIZE = (800, 480)
FRAME_MS = 50
# Each game's part of the film: how many seconds before its script ends, and how many after.
CLIPS = {"monkeyland": (4.2, 0.6), "durian": (2.8, 19.6)}


class FilmedTable(Table):
    """A table with the real screen beside it, filmed on the simulated clock."""

    def __init__(self, window: pygame.Window, speaker: Speaker, seconds: float) -> None:
        """Only the last `seconds` are kept."""
        super().__init__()
        self._window, self._speaker = window, speaker
        self.frames: deque[Image.Image] = deque(maxlen=round(seconds * 1000 / FRAME_MS))

    def begin(self, header: Header, language: str = ENGLISH) -> None:
        super().begin(header, language)
        session = self.simulation.session
        session.send(Remember(VOICE, False))
        self._film(App(session, Sets(), self._window, self._speaker, Opening("match"), Machine()))

    def _film(self, app: App) -> None:
        app.step()
        pixels = pygame.image.tobytes(self._window.get_surface(), "RGB")
        self.frames.append(Image.frombytes("RGB", SIZE, pixels))
        self.simulation.after(FRAME_MS * MILLISECOND, lambda: self._film(app))


def draw_game(game: str, window: pygame.Window, speaker: Speaker) -> list[Image.Image]:
    """Saves the game's still picture, and gives its part of the film."""
    path, (before, after) = EXAMPLES / f"{game}.table", CLIPS[game]
    with FilmedTable(window, speaker, before + after) as table:
        play(parse_script(path.read_text(encoding="utf-8"), str(path), Sets()), table)
        session = table.simulation.session
        save_screenshot(session.view, session.clock.now, Sets(), PICTURES / f"{game}.png")
        table.simulation.wait(microseconds(after))
    return with_one_palette(list(table.frames))


def with_one_palette(frames: list[Image.Image]) -> list[Image.Image]:
    """A pixel that does not change then keeps its colour, so the GIF need not store it again."""
    samples = frames[::10]
    width, height = SIZE
    strip = Image.new("RGB", (width, height * len(samples)))
    for row, frame in enumerate(samples):
        strip.paste(frame, (0, row * height))
    palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


def main() -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    window = open_window(SIZE, fullscreen=False)
    with closing(Speaker()) as speaker:
        first, *rest = [frame for game in CLIPS for frame in draw_game(game, window, speaker)]
    first.save(PICTURES / "play.gif", save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


if __name__ == "__main__":
    main()
