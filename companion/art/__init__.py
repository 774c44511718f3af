"""The pictures, as SVG files for the screen and the print kit.

Every picture is 100 by 100 on a transparent ground, except ``card-back`` (140 by 100). Drawn at
the same size and place, ``monkey`` sits on ``liana``. Icons are plain cream, for dark grounds.

The files use only flat shapes (no text, gradients, clipping or CSS), so that SDL and simple PDF
converters draw them alike.
"""

from pathlib import Path

BADGE_COLOURS: dict[str, str] = {
    "toucan": "#5BC4EE",
    "tiger": "#1FA595",
    "frog": "#F78FB8",
    "elephant": "#FFD23F",
    "parrot": "#B5DD55",
    "sloth": "#A27BE0",
    "crocodile": "#F58233",
    "butterfly": "#3B66CF",
}
"""The colour of the disc behind each animal."""

BADGES: tuple[str, ...] = tuple(BADGE_COLOURS)
"""The animals that players choose from. Each has a picture named ``badge-ANIMAL``."""

NAMES: tuple[str, ...] = (
    *("banana", "coconut", "grape", "mango", "orange", "pineapple", "strawberry", "watermelon"),
    "durian",
    *("monkey", "monkey-jump", "monkey-happy", "monkey-puzzled", "liana", "frond"),
    *("no-bananas", "no-triples", "do-nothing", "manager", "manager-angry", "manager-calm"),
    *("bell", "card-back"),
    *(f"angry-{points}" for points in range(1, 8)),
    *(f"badge-{badge}" for badge in (*BADGES, "robot", "dummy")),
    *("crown", "tick", "cross", "star", "leaf-1", "leaf-2", "leaf-3"),
    *("hand", "tag", "reader", "unplugged", "phone"),
    *("icon-play", "icon-pause", "icon-undo", "icon-home", "icon-gear", "icon-sound"),
    *("icon-mute", "icon-help", "icon-power", "icon-eye", "icon-hand", "icon-plus"),
    *("icon-minus", "icon-left", "icon-right", "icon-wrench", "icon-clock", "icon-shuffle"),
    *("icon-voice", "icon-screen"),
)
"""Every picture."""


def svg_path(name: str) -> Path:
    """Return the file of the picture called `name`, or raise KeyError if there is none."""
    if name not in NAMES:
        raise KeyError(f"There is no picture called {name!r}.")
    return Path(__file__).parent / "svg" / f"{name}.svg"
