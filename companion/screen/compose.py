"""A whole picture: the jungle, any lasting trouble, one scene, and perhaps the Inside view."""

from companion.art.colours import CREAM, RED
from companion.core.words import _, ngettext
from companion.screen.frame import Frame, Scene
from companion.screen.inside.layout import divide, draw_inside
from companion.screen.paint.box import Box
from companion.screen.paint.canvas import LEFT
from companion.sensing.signals import SLOT


def compose(frame: Frame, scene: Scene) -> None:
    frame.canvas.backdrop()
    inside, troubles = frame.view.inside, _troubles(frame)
    area = divide(frame.canvas.whole).game if inside else frame.canvas.safe_area
    if troubles:
        strip, area = area.cut_bottom(48, 8)
    scene.draw(frame, area)
    if frame.preferences.muted:
        frame.canvas.picture("icon-mute", Box.around(area.at(1, 0), 30).moved(-6, 8))
    if troubles:
        _trouble_strip(frame, troubles, strip)
    if inside:
        draw_inside(frame, inside)


def _troubles(frame: Frame) -> str:
    faults = frame.view.faults
    names = (_("slot") if reader == SLOT else reader.replace("liana-", "") for reader in faults)
    dead = ngettext(
        "Reader not answering: {readers}. Use the hand button.",
        "Readers not answering: {readers}. Use the hand button.",
        len(faults),
    ).format(readers=", ".join(names))
    match, failure = frame.view.match, frame.lobby.failure
    by_phone = match and not match.winners and any(player.phone for player in match.players)
    stranded = [failure] if failure and by_phone else []
    return " ".join([dead] * bool(faults) + [*frame.view.warnings, *stranded])


def _trouble_strip(frame: Frame, words: str, strip: Box) -> None:
    frame.canvas.plaque(strip, RED, 14)
    icon, room = strip.inset(10, 2).cut_left(44, 8)
    frame.canvas.picture("unplugged" if frame.view.faults else "icon-wrench", icon.scaled(0.9))
    frame.canvas.text(words, room, 27, CREAM, LEFT)
