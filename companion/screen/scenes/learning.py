"""Learning the bell and buttons: each is pressed once."""

from companion.art.colours import CREAM, GOLD, LIME, WOOD
from companion.core.words import _
from companion.doctor.checkup import instruction
from companion.referee.readers import part_name
from companion.screen import ROUND, Box, Control, Frame, Go, Reaction, Scene, Text
from companion.screen.contacts import LEARNED
from companion.screen.widgets import GAP, button, title_bar
from companion.sensing.signals import Button
from companion.session.commands import Remember

_PICTURES = {
    Button.BELL: "bell",
    Button.LEFT: "icon-left",
    Button.RIGHT: "icon-right",
    Button.OK: "tick",
    Button.UNDO: "icon-undo",
}


class LearningScene(Scene):
    def __init__(self) -> None:
        self._waiting = list(Button)
        self._learned: dict[str, str] = {}

    def draw(self, frame: Frame, area: Box) -> None:
        asking = next(iter(self._waiting), None)
        heading = instruction(asking) if asking else _("The buttons are ready")
        buttons, area = title_bar(frame, area, heading).inset(30, 0).cut_bottom(80, 30)
        hint, area = area.cut_bottom(110, GAP)
        frame.lines.append(heading)
        frame.cue("learned", len(self._learned), "tap")
        for part, box in zip(Button, area.inset(0, 30).columns(len(Button), GAP), strict=True):
            self._tile(frame, part, box, part is asking)
        onward, forget = buttons.columns(2, GAP, 380)
        if asking:
            frame.on_contact = self._learn
            words = _("Use a key, or a button of a USB game pad or arcade encoder.")
            frame.canvas.text(words, hint, Text.LABEL, CREAM)
            button(frame, Control("skip", onward, self._skip), _("Skip"), "icon-right")
        else:
            button(frame, Control("done", onward, Go.BACK, default=True), _("Done"))
        if frame.view.settings.get(LEARNED):
            reaction = (Remember(LEARNED, {}), Go.BACK)
            button(frame, Control("forget", forget, reaction), _("Forget them"), "icon-undo")

    def _tile(self, frame: Frame, part: Button, box: Box, asking: bool) -> None:
        frame.canvas.plaque(
            box, GOLD if asking else LIME if part in self._learned.values() else CREAM
        )
        label, picture = box.inset(14).cut_bottom(100, GAP)
        disc = picture.shaped().scaled(0.85)
        frame.canvas.panel(disc, WOOD, radius=ROUND)
        frame.canvas.picture(_PICTURES[part], disc.scaled(0.62))
        name = part_name(part)
        frame.canvas.text(name[0].upper() + name[1:], label, Text.NOTE)

    def _learn(self, contact: str) -> Reaction:
        if contact in self._learned:
            return None
        self._learned[contact] = self._waiting.pop(0).value
        return Remember(LEARNED, dict(self._learned))

    def _skip(self) -> None:
        self._waiting.pop(0)
