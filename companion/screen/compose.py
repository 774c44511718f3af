"""A whole picture: the jungle, any fault or warning, one scene, and any panels beside it."""

from companion.art.colours import CREAM, RED
from companion.core.words import ngettext
from companion.referee.readers import short_name
from companion.screen import LEFT, Box, Frame, Scene, Text
from companion.screen.host import between_matches
from companion.screen.inside.controls import draw_controls
from companion.screen.inside.pipeline import draw_pipeline
from companion.screen.paint.canvas import SMALLEST_SAFE_AREA, shared_screen
from companion.screen.rehearsal import RehearsalPanel
from companion.screen.scenes.phones import ask_about_seat
from companion.session.view import View

_TALLEST_SHARED_SCREEN = 1300


def compose(frame: Frame, scene: Scene) -> None:
    frame.canvas.backdrop()
    inside, troubles = frame.view.inside, _troubles(frame)
    game, controls, panels = _share(frame.canvas.whole, frame.view)
    area = game if panels else frame.canvas.safe_area
    if troubles:
        strip, area = area.cut_bottom(48, 8)
    frame.speech = between_matches(frame.view.simulated)
    scene.draw(frame, area)
    if frame.machine.phones and frame.lobby.requests:
        ask_about_seat(frame, frame.machine.phones, frame.lobby.requests[0], area)
    if frame.preferences.muted:
        frame.canvas.picture("icon-mute", Box.around(area.at(1, 0), 30).moved(-6, 8))
    if troubles:
        _trouble_strip(frame, troubles, strip)
    if inside:
        draw_pipeline(frame, inside.moment, panels[0])
        draw_controls(frame, inside, controls)
    if rehearsal := frame.view.rehearsal:
        RehearsalPanel(frame, rehearsal, panels[-1]).draw()


def _share(whole: Box, view: View) -> tuple[Box, Box, list[Box]]:
    """Room for the game, the Inside view's controls below it, and the panels."""
    width, _height = shared_screen(view.panels)
    room = Box.around(whole.centre, width, min(whole.h, _TALLEST_SHARED_SCREEN))
    left, right = room.cut_left(SMALLEST_SAFE_AREA[0])
    controls, game = left.cut_bottom(420)
    if not view.inside:
        game = game.moved(0, controls.h / 2)
    panels = [panel.inset(12) for panel in right.columns(view.panels)]
    return game.inset(18, 16), controls.inset(12), panels


def _troubles(frame: Frame) -> str:
    messages = [*frame.view.warnings]
    if faults := frame.view.faults:
        dead = ngettext(
            "Reader not answering: {readers}. Use the hand button.",
            "Readers not answering: {readers}. Use the hand button.",
            len(faults),
        )
        messages.insert(0, dead.format(readers=", ".join(map(short_name, faults))))
    match, failure = frame.view.match, frame.lobby.failure
    playing = match.players if match and not match.over else ()
    if failure and any(player.person in frame.lobby.held for player in playing):
        messages.append(failure)
    return " ".join(messages)


def _trouble_strip(frame: Frame, words: str, strip: Box) -> None:
    frame.canvas.plaque(strip, RED, 14)
    icon, room = strip.inset(10, 2).cut_left(44, 8)
    frame.canvas.picture("unplugged" if frame.view.faults else "icon-wrench", icon.scaled(0.9))
    frame.canvas.text(words, room, Text.SMALL, CREAM, LEFT)
