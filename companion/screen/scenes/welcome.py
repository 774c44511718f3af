"""The first start with real readers: any things can be monkeys, so play comes first."""

from companion.art.colours import CREAM
from companion.core.registry import GAMES
from companion.core.words import N_, _
from companion.screen import Box, Frame, Go, Open, Reaction, Scene, Text
from companion.screen.scenes.doctor import open_doctor
from companion.screen.scenes.enrolment import TagsScene
from companion.screen.scenes.lineup import LineupScene
from companion.screen.scenes.settings import language_strip
from companion.screen.widgets import GAP, Item, item_button, number, title_bar

_STEPS = (
    (N_("Put a sticker under 4 to 8 cups or toys."), ("cup", "tag")),
    (N_("Tap each one when the game asks."), ("cup", "reader")),
    (N_("Now they are monkeys. Who likes what?"), ("monkey-happy", "banana")),
)


class WelcomeScene(Scene):
    def __init__(self) -> None:
        self._examined = False

    def draw(self, frame: Frame, area: Box) -> None:
        title = _("Any things can be monkeys!")
        frame.lines.append(title)
        area = title_bar(frame, area, title).inset(20, 0)
        languages, area = area.cut_bottom(54, GAP)
        buttons, area = area.cut_bottom(88, 24)
        for step, box in enumerate(area.columns(len(_STEPS), 24)):
            _step(frame, step, box)
        items = [Item("tags", _("The game's monkeys"), "tag", (Go.HOME, Open(TagsScene())))]
        # No game waits for enrolment. The one that needs no pieces at all is suggested.
        for game in sorted(GAMES.values(), key=lambda game: bool(game.untagged)):
            name, label = "play" if game.untagged else game.name, _("Play {game}")
            lineup = Go.HOME, Open(LineupScene(game, frame.view))
            items.append(Item(name, label.format(game=_(game.title)), "icon-play", lineup))
        # A USB reader has just been heard. Wires may be wrong.
        is_wired = frame.machine.finder is None
        if is_wired:
            items.insert(0, Item("doctor", _("Check the wiring"), "icon-wrench", self._examine))
        suggested = items[0] if is_wired and not self._examined else items[-1]
        for item, box in zip(items, buttons.columns(len(items), GAP), strict=True):
            item_button(frame, item, box, default=item is suggested)
        language_strip(frame, languages)

    def _examine(self) -> Reaction:
        self._examined = True
        return open_doctor()


def _step(frame: Frame, step: int, box: Box) -> None:
    words, (upper, lower) = _STEPS[step]
    frame.canvas.plaque(box, CREAM, radius=34)
    caption, pictures = box.inset(18).cut_bottom(110, 4)
    side = pictures.h * 0.62
    frame.canvas.picture(lower, Box.around(pictures.at(0.62, 0.72), side * 0.85))
    frame.canvas.picture(upper, Box.around(pictures.at(0.44, 0.33), side))
    number(frame, step + 1, Box.around(box.at(0, 0), 56).moved(44, 44))
    frame.canvas.text(_(words), caption, Text.LABEL)
