"""The offer to put a miswritten tag right. It lies over any scene, and shows no piece."""

from companion.art.colours import WOOD
from companion.core.words import N_, _
from companion.screen import Box, Control, Frame, Scene, Text
from companion.screen.widgets import GAP, button
from companion.sensing.miswritten import Form
from companion.session.commands import MendTag

_MISTAKES = {
    Form.REVERSED: N_("This tag seems to be enrolled with its number backwards."),
    Form.DECIMAL: N_("This tag seems to be enrolled with its number in decimal."),
    Form.CUT: N_("This tag seems to be enrolled with only part of its number."),
}


class TagMendingScene(Scene):
    def __init__(self, form: Form) -> None:
        self._form = form

    def draw(self, frame: Frame, area: Box) -> None:
        panel = Box.around(area.centre, 900, 560)
        frame.canvas.plaque(panel, radius=34)
        buttons, rest = panel.inset(40, 30).cut_bottom(88, GAP)
        small_print, rest = rest.cut_bottom(120)
        heading, portrait = rest.cut_bottom(130)
        mistake = _(_MISTAKES[self._form])
        advice = _(
            "Put it right, with all others like it? Then lift the piece and put it down again."
        )
        frame.canvas.picture("tag", portrait)
        frame.canvas.text(mistake, heading, Text.HEADING)
        frame.canvas.text(advice, small_print, Text.BODY, WOOD)
        leave, mend = buttons.columns(2, 24)
        button(frame, Control("leave-tag", leave, MendTag(agreed=False)), _("Leave it"))
        yes = Control("mend-tag", mend, MendTag(agreed=True), default=True)
        button(frame, yes, _("Put it right"), "icon-wrench")
        frame.lines.append(mistake)
