"""Class mode: the pupils who answer on devices, and a show of hands for those who have none."""

from functools import partial

import pygame

from companion.art.colours import CREAM, FADED, GOLD, INK, SAND, WOOD
from companion.classroom.questions import PERCENTS, Choice, Question
from companion.classroom.votes import MOST_PUPILS, nickname, picture_of, ranking
from companion.core.ballots import CloseVote
from companion.core.words import _
from companion.screen import LEFT, ROUND, Box, Control, Frame, Go, Machine, Reaction, Scene, Text
from companion.screen.scenes.phones import invitation, phones_switch
from companion.screen.widgets import BAR, GAP, button, number, title_bar
from companion.session.view import View


def draw_choice(frame: Frame, choice: Choice, box: Box) -> None:
    if choice.number:
        frame.canvas.picture(choice.picture, box)
        disc = box.shaped()
        number(frame, choice.number, Box.around(disc.at(0.76, 0.72), disc.w * 0.56))
    else:
        picture, name = box.cut_left(box.h, 4)
        frame.canvas.picture(choice.picture, picture)
        frame.canvas.text(choice.name, name, Text.NOTE)


def draw_pictures(frame: Frame, question: Question, area: Box) -> None:
    """What is asked for, at the right end of that row, while the board is out of sight."""
    for picture in reversed(question.pictures):
        spot, area = area.cut_right(area.h)
        frame.canvas.panel(spot, CREAM, INK, ROUND, 2)
        frame.canvas.picture(picture, spot.scaled(0.74))


class PupilsScene(Scene):
    """How to join, and everybody's points. It is in the nicknames' order, so nobody is last."""

    def draw(self, frame: Frame, area: Box) -> None:
        area = title_bar(frame, area, _("Class"))
        if phones := frame.machine.phones:
            left, area = area.cut_left(380, GAP)
            switch, card = left.cut_bottom(72, GAP)
            invitation(frame, card, for_class=True)
            phones_switch(frame, phones, switch)
        done, area = area.cut_bottom(72, GAP)
        totals = frame.view.vote.totals if frame.view.vote else {}
        pupils = sorted(frame.lobby.pupils | totals.keys())
        best = ranking(totals)[0][1] if totals else None
        if not pupils:
            words = _("Pupils answer on any phone or tablet. The table gives them nicknames.")
            frame.canvas.text(words, area.inset(40), Text.PROMPT, CREAM)
        tiles = area.tiles(len(pupils), 2.7, gap=4, tallest=100)
        for pupil, tile in zip(pupils, tiles, strict=True):
            frame.canvas.panel(tile, GOLD if totals.get(pupil, -1) == best else CREAM, INK, 10, 2)
            name, below = tile.inset(5, 2).rows(2)
            face, score = below.cut_left(below.h, 6)
            is_here = pupil in frame.lobby.pupils
            frame.canvas.picture(picture_of(pupil), face, opacity=1 if is_here else 0.4)
            frame.canvas.text(nickname(pupil), name, name.h * 0.8, align=LEFT)
            frame.canvas.text(f"{totals.get(pupil, 0)}", score, score.h * 0.8, WOOD, LEFT)
        button(frame, Control("done", done, Go.BACK, default=True), _("Done"))


class HandsScene(Scene):
    """One touch gives a choice its count, and goes on to the next choice."""

    def __init__(self, question: Question, revision: int) -> None:
        self._question, self.revision = question, revision
        self._hands = [0] * len(question.choices)
        self._counting = 0
        self._percent: int | None = None

    def follow(self, view: View, machine: Machine) -> Reaction:
        return None if view.revision == self.revision else Go.BACK

    def draw(self, frame: Frame, area: Box) -> None:
        choices = self._question.choices
        title = _("{choice}: how many hands?").format(choice=choices[self._counting].name)
        draw_pictures(frame, self._question, area.cut_top(BAR)[0])
        close, area = title_bar(frame, area, title).cut_bottom(72, GAP)
        percents, area = area.cut_bottom(66, 4)
        question, area = area.cut_bottom(44, 8)
        tabs, counts = area.cut_top(132, GAP)
        for n, box in enumerate(tabs.columns(len(choices), 8, widest=380)):
            frame.add(Control(f"choice-{n}", box, partial(self._choose, n)))
            frame.canvas.plaque(box, GOLD if n == self._counting else CREAM)
            count, figure = box.inset(8, 4).cut_bottom(46)
            draw_choice(frame, choices[n], figure)
            frame.canvas.text(
                f"{self._hands[n]}", count, Text.PROMPT, INK if self._hands[n] else FADED
            )
        for hands, box in zip(range(MOST_PUPILS + 1), counts.grid(3, 14, 6), strict=False):
            control = Control(f"hands-{hands}", box, partial(self._count, hands), once=True)
            _key(frame, control, f"{hands}", SAND)
        frame.canvas.text(_(self._question.estimate), question, Text.NOTE, CREAM)
        for percent, box in zip(PERCENTS, percents.columns(len(PERCENTS), 6), strict=True):
            control = Control(f"percent-{percent}", box, partial(self._estimate, percent))
            _key(frame, control, f"{percent}%", GOLD if percent == self._percent else SAND)
        if any(self._hands):
            closing = CloseVote(tuple(self._hands), self._percent)
            control = Control("close", close, closing, (pygame.K_v,), default=True, once=True)
            button(frame, control, _("Close the vote"))

    def _choose(self, choice: int) -> None:
        self._counting = choice

    def _count(self, hands: int) -> None:
        self._hands[self._counting] = hands
        self._counting = (self._counting + 1) % len(self._hands)

    def _estimate(self, percent: int) -> None:
        self._percent = percent


def _key(frame: Frame, control: Control, label: str, fill: str) -> None:
    frame.add(control._replace(radius=14))
    frame.canvas.plaque(control.box, fill, 14)
    frame.canvas.text(label, control.box.inset(4), Text.BODY)
