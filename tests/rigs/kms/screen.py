"""An HDMI screen on Raspberry Pi OS Lite: KMS, no desktop and no libGL. SDL and Mesa are real."""

from pathlib import Path

import pygame

from tests.rigs.preload import build

HERE = Path(__file__).parent
DARK = (16, 16, 16, 255)


class Screen:
    def __init__(self, folder, size=(800, 480)):
        self._folder, self._size = folder, size
        (folder / "dev/dri").mkdir(parents=True)
        (folder / "dev/dri/card0").touch()
        place = f'-DFOLDER="{folder}"'
        self._library = build(HERE / "machine.c", folder, place)
        mode = (f"-DWIDTH={size[0]}", f"-DHEIGHT={size[1]}")
        drm = ("-I/usr/include/libdrm", "-Wl,-Bsymbolic", "-lEGL")
        build(HERE / "display.c", folder, place, *mode, *drm)

    def plugged_into(self, env):
        """That environment, with this as its only screen. SDL is left to find it."""
        desktop = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "SDL_RENDER_DRIVER")
        return {name: value for name, value in env.items() if name not in desktop} | {
            "LD_PRELOAD": f"{self._library} {env.get('LD_PRELOAD', '')}",
            "LIBGL_ALWAYS_SOFTWARE": "1",
            "LP_NUM_THREADS": "0",
            "MESA_SHADER_CACHE_DISABLE": "true",
            "__EGL_VENDOR_LIBRARY_FILENAMES": "/usr/share/glvnd/egl_vendor.d/50_mesa.json",
        }

    @property
    def pixels(self):
        """The last frame that was scanned out, or nothing before the first."""
        frame = self._folder / "frame"
        return frame.read_bytes() if frame.exists() else b""

    @property
    def picture(self):
        pixels = self.pixels or bytes(4 * self._size[0] * self._size[1])
        return pygame.image.frombytes(pixels, self._size, "RGBX", flipped=True)

    @property
    def lit(self):
        """The share of its pixels that are not black."""
        dark = pygame.mask.from_threshold(self.picture, "black", DARK).count()
        return 1 - dark / (self._size[0] * self._size[1])
