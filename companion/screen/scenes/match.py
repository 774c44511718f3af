"""A match: the tools, the referee's words, a game's board, and the pause menu."""

from dataclasses import replace
from typing import Any

import pygame

from companion.art.colours import BLUSH, CREAM, LEAF, RED, WOOD
from companion.referee.inputs import Pause, Press
from companion.referee.match_view import MatchView
from companion.screen import Box, Control, Frame, Go, Machine, Scene, Text
from companion.screen.figures import paint
from companion.screen.host import speech
from companion.screen.key_hints import key_cap
from companion.screen.play import SCREENS, Play
from companion.screen.presentation import Situation, present
from companion.screen.scenes.pause import PAUSE_KEYS, UNDO_KEYS, pause_menu, review_button
from companion.screen.scenes.unknown_tag import TagQuestion
from companion.screen.scenes.voting import Voting
from companion.screen.widgets import BAR, GAP, Item, badge, button, item_button
from companion.sensing.signals import Button
from companion.session.view import View

_FAR_SIDE_HEIGHT = 72


class MatchScene(Scene):
    def __init__(self, after: int | None = None) -> None:
        """With `after`, wait for the match that takes that revision's place."""
        self._after = after
        self._by_hand_since: int | None = None
        self._question: TagQuestion | None = None
        self._voting = Voting()

    def follow(self, view: View, machine: Machine) -> None:
        # Entry by hand lasts for one move, unless a dead reader means that there will be more.
        if self._by_hand_since != view.revision and not view.faults:
            self._by_hand_since = None
        tag = view.match.unknown_tag if view.match else None
        if tag != (self._question and self._question.tag):
            self._question = tag and TagQuestion(tag)

    def draw(self, frame: Frame, area: Box) -> None:
        match = frame.view.match
        if match is None or frame.view.revision == self._after:
            frame.add(Control("home", area, Go.HOME, PAUSE_KEYS, focusable=False))
            return
        play = self._play(frame, match)
        _announce(play)
        far, near = area.cut_top(_FAR_SIDE_HEIGHT, 8)
        bar, board = (near if frame.preferences.flat else area).cut_top(BAR, GAP)
        bar = self._tools(play, bar)
        if self._question and self._question.is_open:
            self._question.draw(play, board)
        elif frame.view.vote:
            self._voting.draw(play, frame.view.vote, board, _board)
        else:
            _board(play, board)
        aside = (review_button(play) if play.shown.offers_review else None) or play.shown.aside
        corner, prompt = bar.cut_right(220, GAP) if aside else (bar, bar)
        if play.shown.put_right:
            spot, prompt = prompt.cut_right(146, GAP)
            _put_right_button(frame, play.shown.put_right, spot.inset(0, 4))
        _prompt_bar(play, prompt)
        if frame.preferences.flat:
            _far_side(play, far)
        if aside:
            item_button(frame, aside, corner.inset(0, 4))
        if match.paused:
            pause_menu(play, area)

    def _play(self, frame: Frame, match: MatchView[Any]) -> Play[Any]:
        screen = SCREENS[match.game]
        situation = Situation(
            frame.view,
            match,
            frame.now,
            by_hand=self._by_hand_since is not None,
            held=frame.held,
            at_menu=frame.at_menu,
            until_reveal=frame.view.until_reveal(frame.now),
            seat_view=frame.seat_view,
        )
        animations = screen.animations(situation)
        progress = {name: frame.progress(name, *each) for name, each in animations.items()}
        situation = replace(situation, progress=progress)
        shown = present(situation, screen.present)
        shown = self._voting.over(shown, situation)
        if self._question:
            shown = self._question.over(shown)
        return Play(frame, situation, shown)

    def _tools(self, play: Play[Any], bar: Box) -> Box:
        frame = play.frame
        spot, bar = bar.cut_left(BAR, 4)
        # While left and right make a move, OK leads to everything else.
        moves = play.match.prompt.buttons
        way_out = frame.at_menu or (bool(moves) and Button.OK not in moves)
        pause = Control("pause", spot.inset(4), Pause(), PAUSE_KEYS, default=way_out)
        button(frame, pause, icon="icon-pause", fill=WOOD)  # Green would ask to be pressed.
        spot, bar = bar.cut_left(BAR, 4)
        undo = Control("undo", spot.inset(4), Press(Button.UNDO), UNDO_KEYS)
        button(frame, undo, icon="icon-undo")
        key_cap(frame, undo.box, pygame.K_BACKSPACE)
        if not play.simulated:
            spot, bar = bar.cut_left(BAR, 4)
            since = None if play.by_hand else frame.view.revision
            # Under a new name it loses the focus, which moves on to the board.
            name = "hand-off" if play.by_hand else "hand"
            hand = Control(name, spot.inset(4), lambda: self._set_by_hand(since), (pygame.K_h,))
            button(frame, hand, icon="icon-hand", fill=LEAF if play.by_hand else WOOD)
        return bar.cut_left(6)[1]

    def _set_by_hand(self, since: int | None) -> None:
        self._by_hand_since = since


def _announce(play: Play[Any]) -> None:
    frame, shown = play.frame, play.shown
    frame.speech = speech(play.situation, shown)
    frame.cues.update(shown.cues)
    frame.referee_buttons, frame.skippable = shown.buttons, shown.skippable
    if shown.changes_in is not None:
        frame.redraw_in(shown.changes_in)


def _board(play: Play[Any], area: Box) -> None:
    controls, first = play.frame.controls, len(play.frame.controls)
    SCREENS[play.match.game].board(play, area)
    if play.shown.hands_off:
        ring = Press(Button.BELL)
        controls[first:] = [each for each in controls[first:] if each.hold or each.reaction == ring]


def _put_right_button(frame: Frame, item: Item, box: Box) -> None:
    frame.add(Control(item.name, box, item.reaction, item.keys))
    frame.canvas.plaque(box, WOOD)
    icon, words = box.inset(8, 5).cut_top(28)
    frame.canvas.picture(item.icon, icon)
    frame.canvas.text(item.label, words, Text.SMALL, CREAM)


def _prompt_bar(play: Play[Any], box: Box) -> None:
    canvas, match, shown = play.frame.canvas, play.match, play.shown
    inside = box.inset(18, 4)
    if shown.headline or not match.notice or match.notice == match.prompt.text or match.paused:
        canvas.plaque(box)
        if match.remark and shown.prompt and not shown.headline:
            line, inside = inside.cut_top(inside.h * 0.46)
            canvas.text(match.remark, line, Text.CAPTION, RED)
            canvas.text(shown.prompt, inside, Text.NOTE)
        else:
            canvas.text(shown.headline or shown.prompt, inside, Text.PROMPT)
        return
    canvas.plaque(box, BLUSH)
    mascot, inside = inside.cut_left(inside.h, 8)
    canvas.picture("monkey-puzzled", mascot)
    canvas.text(match.notice, inside, Text.BODY)


def _far_side(play: Play[Any], strip: Box) -> None:
    """For a screen that lies flat: what matters most, again, for those who see it upside down."""
    frame, shown = play.frame, play.shown
    with frame.canvas.upside_down(strip):
        frame.canvas.plaque(strip)
        seat, room = strip.inset(GAP, 4).cut_left(strip.h, GAP)
        wanted, room = room.cut_right(strip.h, GAP)
        if shown.turn is not None and not shown.verdict:
            badge(frame, play.players[shown.turn], seat)
        if shown.wanted:
            paint(frame, shown.wanted, wanted.shaped())
        news = " ".join(filter(None, (shown.verdict, shown.headline)))
        frame.canvas.text(news or shown.prompt, room, Text.LABEL)
