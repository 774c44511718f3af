"""One store for everything that is rendered ahead, bounded by its size in pixels."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from pygame import Surface

P = ParamSpec("P")

MAX_PIXELS = 10_000_000


class SurfaceCache:
    """A decorator. The surfaces that have gone unused for longest make way for new ones."""

    def __init__(self, max_pixels: int) -> None:
        self.max_pixels = max_pixels
        self.pixels = 0
        self._surfaces: OrderedDict[Hashable, Surface] = OrderedDict()

    def __call__(self, render: Callable[P, Surface]) -> Callable[P, Surface]:
        @wraps(render)
        def recall(*args: P.args, **kwargs: P.kwargs) -> Surface:
            key = (render, args, *kwargs.items()) if kwargs else (render, args)
            if (surface := self._surfaces.get(key)) is None:
                self._keep(key, surface := render(*args, **kwargs))
            self._surfaces.move_to_end(key)
            return surface

        return recall

    def _keep(self, key: Hashable, surface: Surface) -> None:
        self.pixels += surface.width * surface.height
        while self._surfaces and self.pixels > self.max_pixels:
            stale = self._surfaces.popitem(last=False)[1]
            self.pixels -= stale.width * stale.height
        self._surfaces[key] = surface


cached = SurfaceCache(MAX_PIXELS)
