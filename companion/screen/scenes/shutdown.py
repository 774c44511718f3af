"""The question before the computer is switched off."""

from companion.art.colours import RED, WOOD
from companion.screen.controls import Control
from companion.screen.deeds import Go
from companion.screen.frame import Frame, Scene
from companion.screen.paint.box import Box
from companion.screen.widgets import GAP, button, title_bar
from companion.words import _


class ShutdownScene(Scene):
    def __init__(self, failure: str | None = None) -> None:
        """`failure` says why the last try did not work."""
        self._failure = failure

    def draw(self, frame: Frame, area: Box) -> None:
        panel = Box.around(title_bar(frame, area, "").at(0.5, 0.44), 860, 560)
        frame.canvas.plaque(panel, radius=34)
        buttons, rest = panel.inset(40, 30).cut_bottom(88, GAP)
        advice, rest = rest.cut_bottom(130)
        question, portrait = rest.cut_bottom(76)
        frame.canvas.picture("monkey-puzzled" if self._failure else "do-nothing", portrait)
        frame.canvas.text(_("Shut down?"), question, 60)
        safe = _("Everything is saved. Pull the plug once the green light has stopped blinking.")
        frame.canvas.text(self._failure or safe, advice, 34, RED if self._failure else WOOD)
        stay, leave = buttons.columns(2, 24)
        # The harmless answer is the default, so that OK twice switches nothing off.
        button(frame, Control("stay", stay, Go.BACK, default=True), _("Keep playing"), "icon-play")
        button(frame, Control("confirm", leave, Go.SHUT_DOWN), _("Shut down"), "icon-power", RED)
        frame.lines.append(_("Shut down?"))
