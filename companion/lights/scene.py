"""From a view to each reader's light. Nothing here remembers anything."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from companion.core.offers import Gesture
from companion.core.registry import Part
from companion.doctor.checkup import Checkup
from companion.lights.palette import BLUE, GREEN, RED, WAITING, WHITE, YELLOW, Light
from companion.referee.match_view import MatchView
from companion.sensing.signals import LIANAS, SLOT
from companion.session.view import REDUCED_MOTION, View

B = TypeVar("B", covariant=True)
# By reader. One that is left out is dark, and one that is not fitted is passed over.
Lights = Mapping[str, Light]


@dataclass(frozen=True, slots=True)
class Moment(Generic[B]):
    """All that a game's lights may depend on. The match is not paused, and asks no question."""

    match: MatchView[B]
    # For how long the result must still be held back.
    until_reveal: int
    # The readers that can be the left and the right order pad.
    pads: tuple[str, ...]
    # What a robot wants done with the real pieces.
    request: Gesture | None
    # Whether a tap would count as having come with the last press.
    is_deaf: bool


def where_expected(moment: Moment[object]) -> Lights:
    return dict.fromkeys(moment.match.prompt.readers, WAITING)


LIGHTS = Part[Callable[[Moment[Any]], Lights]]("lights", where_expected)


def lights_for(view: View, now: int) -> Lights:
    lights = _scene(view, now)
    if view.settings.get(REDUCED_MOTION) is True:
        return {reader: light.held_still() for reader, light in lights.items()}
    return lights


def _scene(view: View, now: int) -> Lights:
    if view.checkup:
        return _test_pattern(view.checkup)
    if view.enrolment:
        is_halted = view.enrolment.piece and view.enrolment.notice
        return {} if is_halted else {SLOT: WAITING}
    # While the screen waits for an answer, a light would invite a tap that does not count.
    if view.match is None or view.match.paused or view.match.prompt.is_question:
        return {}
    request = view.robot_plan.request if view.robot_plan else None
    is_deaf = now < view.match.deaf_until
    moment = Moment(view.match, view.until_reveal(now), view.pads, request, is_deaf)
    return LIGHTS[view.match.game](moment)


def _test_pattern(checkup: Checkup) -> Lights:
    """The walk shows the chain's order, and the rows show a light that mixes up its colours."""
    if checkup.asking:
        return {checkup.asking: Light(YELLOW)}
    rows = [RED] * 3 + [GREEN] * 3 + [BLUE] * 3
    colours = dict(zip(LIANAS, rows, strict=True))
    return {reader: Light(colours.get(reader, WHITE)) for reader in checkup.readers}
