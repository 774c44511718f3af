"""A match: the tools, the referee's words, a game's board, and the pause menu."""

from typing import Any

import pygame

from companion.art.colours import BLUSH, CREAM, LEAF, RED, WOOD
from companion.core.clock import SECOND
from companion.core.words import _
from companion.referee.inputs import Pause, Press
from companion.referee.match_view import MatchView
from companion.screen import Box, Control, Frame, Go, Machine, Scene, Text, far_side
from companion.screen.game_screen import SCREENS
from companion.screen.key_hints import key_cap
from companion.screen.play import Play
from companion.screen.scenes.pause import PAUSE_KEYS, UNDO_KEYS, pause_menu
from companion.screen.widgets import BAR, GAP, Item, button, item_button
from companion.sensing.signals import Button
from companion.session.view import RobotPlan, View

MINUTE = 60 * SECOND


class MatchScene(Scene):
    def __init__(self, after: int | None = None) -> None:
        """With `after`, wait for the match that takes that revision's place."""
        self._after = after
        self._by_hand_since: int | None = None

    def follow(self, view: View, machine: Machine) -> None:
        # Entry by hand lasts for one move, unless a dead reader means that there will be more.
        if self._by_hand_since != view.revision and not view.faults:
            self._by_hand_since = None

    def draw(self, frame: Frame, area: Box) -> None:
        match = frame.view.match
        if match is None or frame.view.revision == self._after:
            frame.add(Control("home", area, Go.HOME, PAUSE_KEYS, focusable=False))
            return
        play = Play(frame, match, self._by_hand_since is not None, match.prompt.text)
        far, near = area.cut_top(far_side.HEIGHT, 8)
        bar, board = (near if frame.preferences.flat else area).cut_top(BAR, GAP)
        bar, tools = self._tools(play, bar), len(frame.controls)
        SCREENS[match.game].board(play, board)
        if plan := frame.view.robot_plan:
            _show_robot_plan(play, plan, tools)
        corner, prompt = bar.cut_right(220 if play.aside else 96, GAP)
        if play.put_right:
            spot, prompt = prompt.cut_right(146, GAP)
            _put_right_button(play, play.put_right, spot.inset(0, 4))
        _prompt_bar(play, prompt)
        if frame.preferences.flat:
            far_side.draw_far_side(play, far)
        _speak(play)
        if play.aside:
            item_button(frame, play.aside, corner.inset(0, 4))
        else:
            _time_played(frame, match, corner)
        if match.paused:
            pause_menu(play, area)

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


def _show_robot_plan(play: Play[Any], plan: RobotPlan, tools: int) -> None:
    """On the simulated table a robot moves for itself. People may still ring, and look."""
    if play.match.prompt.is_question:
        return
    frame, play.prompt = play.frame, play.prompt and plan.text
    if play.simulated:
        frame.controls[tools:] = [c for c in frame.controls[tools:] if c.hold or c.name == "bell"]
        frame.referee_buttons = ()


def _put_right_button(play: Play[Any], item: Item, box: Box) -> None:
    frame = play.frame
    frame.add(Control(item.name, box, item.reaction, item.keys))
    frame.canvas.plaque(box, WOOD)
    icon, words = box.inset(8, 5).cut_top(28)
    frame.canvas.picture(item.icon, icon)
    frame.canvas.text(item.label, words, Text.SMALL, CREAM)
    if frame.referee_buttons:
        play.moves_from_pause.append(item)


def _prompt_bar(play: Play[Any], box: Box) -> None:
    canvas, match = play.frame.canvas, play.match
    inside = box.inset(18, 4)
    if play.headline or not match.notice or match.notice == match.prompt.text or match.paused:
        canvas.plaque(box)
        if match.remark and play.prompt and not play.headline:
            line, inside = inside.cut_top(inside.h * 0.46)
            canvas.text(match.remark, line, Text.SMALL, RED)
            canvas.text(play.prompt, inside, Text.NOTE)
        else:
            canvas.text(play.headline or play.prompt, inside, Text.PROMPT)
        return
    canvas.plaque(box, BLUSH)
    mascot, inside = inside.cut_left(inside.h, 8)
    canvas.picture("monkey-puzzled", mascot)
    canvas.text(match.notice, inside, Text.BODY)


def _speak(play: Play[Any]) -> None:
    frame, match = play.frame, play.match
    asks = match.prompt.is_question and match.notice == match.prompt.text
    frame.cue("notice", match.notice, "tap" if asks else "refuse")
    # A board that holds back its prompt has a show on, which any word might give away.
    if play.prompt:
        frame.lines += filter(None, (match.remark, match.notice or play.prompt))


def _time_played(frame: Frame, match: MatchView[object], box: Box) -> None:
    minutes, into_minute = divmod(match.played.read(frame.now), MINUTE)
    if match.played.running_since is not None:
        frame.redraw_in(MINUTE - into_minute)
    icon, words = box.inset(0, 4).rows(2)
    frame.canvas.picture("icon-clock", icon)
    frame.canvas.text(_("{minutes} min").format(minutes=minutes), words, Text.SMALL, CREAM)
