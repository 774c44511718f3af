"""Durian's lights: where to tap, the order pads, and the manager's check on the lianas."""

from math import ceil

from companion.games.durian.board_view import DurianBoard, asks_about_held_card
from companion.games.durian.check_scene import CheckProgress, Step, scene_length
from companion.games.durian.rules.phases import Phase
from companion.lights import palette as look
from companion.lights.palette import WAITING, Light
from companion.lights.scene import Lights, Moment
from companion.referee.readers import liana_reader
from companion.sensing.signals import SLOT

# Never red or green, which would look like a verdict.
_COUNTING, _GORILLA = Light(look.YELLOW, look.SOFT), Light(look.VIOLET)
_DURING = {
    Step.SUSPENSE: Light(look.YELLOW, look.QUICK),
    Step.SHRUG: _GORILLA,
    Step.TWIST: _GORILLA,
}
_PADS = (Light(look.BLUE), Light(look.ORANGE))
# The lianas lie in rows of three, with 1 at the back left.
_FROM_THE_FRONT = (7, 8, 9, 4, 5, 6, 1, 2, 3)
_CROSS, _RING = (1, 3, 5, 7, 9), (1, 2, 3, 4, 6, 7, 8, 9)


def lights(moment: Moment[DurianBoard]) -> Lights:
    match, check = moment.match, moment.match.board.game.check
    if asks_about_held_card(match, simulated=False):
        return {}
    if beat := CheckProgress.of(match.board.scene, moment.until_reveal).beat:
        played = 1 - moment.until_reveal / scene_length(match.board.scene)
        so_far = _FROM_THE_FRONT[: ceil(played * len(_FROM_THE_FRONT))]
        return _shape(so_far, _DURING.get(beat.step, _COUNTING))
    if check and check.tally.exceeded:
        return {**_shape(_CROSS, Light(look.RED)), SLOT: Light(look.RED, look.SLOW)}
    if check:
        return _shape(_RING, Light(look.GREEN))
    # A gorilla is not ordered, and a robot chooses its own side.
    may_order = match.phase is Phase.DRAW or (
        match.phase is Phase.SIDE and not match.players[match.board.game.turn].robot
    )
    if may_order and moment.pads and match.prompt.readers.issuperset(moment.pads):
        return dict(zip(moment.pads, _PADS, strict=True))
    may_reveal = match.phase is Phase.INVENTORY and not moment.is_deaf
    return {SLOT: WAITING} if may_reveal or match.phase in (Phase.DEAL, Phase.DRAW) else {}


def _shape(lianas: tuple[int, ...], light: Light) -> Lights:
    return dict.fromkeys((SLOT, *map(liana_reader, lianas)), light)


LIGHTS = lights
