"""The questions before the game is left: to end a match, to switch off, or for a terminal."""

from companion.art.colours import RED, WOOD
from companion.core.words import _
from companion.screen import Box, Control, Frame, Go, Reaction, Scene, Text
from companion.screen.widgets import GAP, Item, button, item_button, title_bar


class ShutdownScene(Scene):
    def __init__(self, failure: str | None = None) -> None:
        """`failure` says why the last try did not work."""
        self._failure = failure

    def draw(self, frame: Frame, area: Box) -> None:
        safe = _("Everything is saved. Pull the plug once the green light has stopped blinking.")
        answer = Item("confirm", _("Shut down"), "icon-power", Go.SHUT_DOWN)
        ask(frame, area, _("Shut down?"), self._failure or safe, answer, bool(self._failure))


class TerminalScene(Scene):
    """A kiosk's service gives the screen back to the login prompt when the game ends."""

    def draw(self, frame: Frame, area: Box) -> None:
        advice = _("Everything is saved. You will need a keyboard. To come back, type: {command}")
        answer = Item("confirm", _("Terminal"), "icon-screen", Go.QUIT)
        question = _("Leave for a terminal?")
        ask(frame, area, question, advice.format(command="sudo reboot"), answer)


class EndMatchScene(Scene):
    def __init__(self, end: Reaction) -> None:
        self._end = end

    def draw(self, frame: Frame, area: Box) -> None:
        answer = Item("confirm", _("End the match"), "crown", self._end)
        ask(frame, area, _("End the match?"), _("The scores stand as they are."), answer)


def ask(
    frame: Frame,
    area: Box,
    question: str,
    advice: str,
    answer: Item,
    failed: bool = False,
    keep: str = "",
) -> None:
    panel = Box.around(title_bar(frame, area, "").at(0.5, 0.44), 860, 560)
    frame.canvas.plaque(panel, radius=34)
    buttons, rest = panel.inset(40, 30).cut_bottom(88, GAP)
    small_print, rest = rest.cut_bottom(130)
    heading, portrait = rest.cut_bottom(76)
    frame.canvas.picture("monkey-puzzled" if failed else "do-nothing", portrait)
    frame.canvas.text(question, heading, Text.TITLE)
    frame.canvas.text(advice, small_print, Text.BODY, RED if failed else WOOD)
    stay, leave = buttons.columns(2, 24)
    # The harmless answer is the default, so that OK twice ends nothing.
    refusal = (keep, "icon-left") if keep else (_("Keep playing"), "icon-play")
    button(frame, Control("stay", stay, Go.BACK, default=True), *refusal)
    item_button(frame, answer, leave, fill=RED)
    frame.lines.append(question)
