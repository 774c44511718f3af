"""The table's lights, drawn on the screen."""

from companion.art.colours import FADED, INK
from companion.lights.palette import BEAT, OFF
from companion.lights.scene import lights_for
from companion.screen import ROUND, Box, Frame


def lamp(frame: Frame, reader: str, box: Box) -> None:
    """A dim light is a smaller disc, as a screen cannot shine."""
    light = lights_for(frame.view, frame.now).get(reader, OFF)
    frame.canvas.panel(box, FADED if light == OFF else INK, radius=ROUND)
    if light != OFF:
        frame.canvas.panel(
            box.scaled(0.86 * light.level(frame.now) ** 0.4), light.colour, radius=ROUND
        )
    if light.moves:
        frame.redraw_in(BEAT - frame.now % BEAT)
