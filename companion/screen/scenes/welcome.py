"""The first start on real wiring: the doctor, then the tags, then a game."""

from companion.art.colours import CREAM, GOLD, LIME
from companion.core.registry import GAMES
from companion.core.words import _
from companion.screen import Box, Frame, Go, Open, Reaction, Scene, Text
from companion.screen.scenes.doctor import open_doctor
from companion.screen.scenes.enrolment import enrol, needed_pieces
from companion.screen.scenes.lineup import LineupScene
from companion.screen.scenes.settings import language_strip
from companion.screen.widgets import GAP, Item, item_button, number, title_bar


class WelcomeScene(Scene):
    def __init__(self) -> None:
        self._examined = False

    def draw(self, frame: Frame, area: Box) -> None:
        area = title_bar(frame, area, _("Welcome! Three steps to your first game")).inset(20, 10)
        languages, area = area.cut_bottom(54, GAP)
        check = [Item("doctor", _("Doctor"), "icon-wrench", self._examine)]
        tag, play = [], []
        for name, game in GAMES.items():
            needed = needed_pieces(frame.sets, game)
            if frame.view.enrolled.issuperset(needed):
                lineup = Open(LineupScene(game, frame.view))
                play.append(Item(f"play-{name}", _(game.title), "icon-play", (Go.HOME, lineup)))
            else:
                tag.append(Item(f"tag-{name}", _(game.title), "tag", enrol(needed)))
        steps = [
            (_("Check the wiring"), "reader", check),
            (_("Tag one game's pieces"), "tag", tag),
            (_("Play"), "monkey-jump", play),
        ]
        present = 2 if play else int(self._examined)
        frame.lines.append(steps[present][0])
        for step, box in enumerate(area.columns(len(steps), 24)):
            heading, picture, items = steps[step]
            fill = GOLD if step == present else LIME if step < present else CREAM
            frame.canvas.plaque(box, fill, radius=34)
            top, rest = box.inset(22).cut_top(90, GAP)
            buttons, portrait = rest.cut_bottom(170, GAP)
            disc, words = top.cut_left(64, GAP)
            number(frame, step + 1, disc)
            frame.canvas.text(heading, words, Text.LABEL)
            frame.canvas.picture("tick" if step < present else picture, portrait.scaled(0.85))
            for item, row in zip(items, buttons.rows(len(items), GAP, 78), strict=True):
                item_button(frame, item, row, default=step == present)
        language_strip(frame, languages)

    def _examine(self) -> Reaction:
        self._examined = True
        return open_doctor()
