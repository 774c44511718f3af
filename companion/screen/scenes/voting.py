"""Class mode: who has answered, under the board, and the votes beside the true odds."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from companion.art.colours import (
    CREAM,
    FADED,
    GOLD,
    INK,
    LEAF,
    LIME,
    SAND,
    SHADE,
    SPROUT,
    WATER,
    WOOD,
)
from companion.classroom.questions import Choice, Question
from companion.classroom.votes import HANDS, Result, VoteView, nickname, picture_of, ranking
from companion.core.ballots import CloseVote
from companion.core.offers import Gesture
from companion.core.words import _
from companion.screen import LEFT, RIGHT, ROUND, Box, Control, Frame, Open, Text
from companion.screen.play import Play
from companion.screen.presentation import Presentation, Situation
from companion.screen.scenes.pupils import HandsScene, PupilsScene, draw_choice, draw_pictures
from companion.screen.widgets import GAP, button
from companion.session.view import View

_STRIP = 64
_BEST_SHOWN = 5
_VOTE_KEYS = (pygame.K_v,)


class Voting:
    def __init__(self) -> None:
        # The match and the vote whose result has been put away, to show the board.
        self._put_away: tuple[str, int] | None = None
        # Kept, so that a look back at the board loses none of the hands counted so far.
        self._hands: HandsScene | None = None

    def over(self, shown: Presentation, situation: Situation[Any]) -> Presentation:
        """What the screen says while it shows a result."""
        if not (closed := self._on_show(situation)):
            return shown
        shown = shown._replace(prompt="", headline=_decision(*closed), skippable=False, buttons=())
        # A headline would hide it.
        notice = situation.match.notice
        return shown._replace(prompt=notice, headline="") if notice else shown

    def draw(
        self, play: Play[Any], vote: VoteView, area: Box, board: Callable[[Play[Any], Box], None]
    ) -> None:
        frame = play.frame
        frame.cue("ballots", len(vote.ballots), "tap")
        closed = self._on_show(play.situation)
        share = frame.progress("result", bool(closed), 0.8)
        if closed:
            buttons, area = area.cut_bottom(76, GAP)
            _result(frame, vote, *closed, area, share)
            self._ways_on(play, vote, *closed, buttons)
            frame.lines.append(_decision(*closed))
            return
        strip, area = area.cut_bottom(_STRIP, 8)
        first = len(frame.controls)
        board(play, area)
        if is_asking := vote.is_open and _may_move(play.situation):
            frame.controls[first:] = [c._replace(default=False) for c in frame.controls[first:]]
        _strip(frame, vote, self._hands_for(vote, frame.view) if is_asking else None, strip)

    def _hands_for(self, vote: VoteView, view: View) -> HandsScene | None:
        if vote.question and not (self._hands and self._hands.revision == view.revision):
            self._hands = HandsScene(vote.question, view.revision)
        return self._hands

    def _on_show(self, situation: Situation[Any]) -> tuple[Question, Result] | None:
        view, vote = situation.view, situation.view.vote
        if not (vote and vote.question and vote.result and vote.is_fresh and _may_move(situation)):
            return None
        is_put_away = self._put_away == (view.match_key, vote.number)
        return None if is_put_away or not any(vote.result.counts) else (vote.question, vote.result)

    def _ways_on(
        self, play: Play[Any], vote: VoteView, question: Question, result: Result, area: Box
    ) -> None:
        frame, move = play.frame, play.match.offers.get(question.choices[result.chosen].offer)
        if isinstance(move, Gesture) and not play.simulated:
            move = None  # Somebody must move the real piece.
        pupils, back, go = area.columns(3, GAP)
        _pupils_button(frame, pupils)
        put_away = partial(self._put_it_away, frame.view.match_key, vote.number)
        board = Control("board", back if move else go, put_away, default=not move, once=True)
        button(frame, board, _("Back to the game"))
        if move:
            play_it = Control("majority", go, (put_away, move), default=True, once=True)
            button(frame, play_it, _("Make the move"), "icon-play")

    def _put_it_away(self, match_key: str, number: int) -> None:
        self._put_away = match_key, number


def _may_move(situation: Situation[Any]) -> bool:
    """Not while the table waits for a repair, or for an answer of its own."""
    return bool(situation.match.offers) and not situation.match.prompt.is_question


def _decision(question: Question, result: Result) -> str:
    words = _("The class chooses: {choice}")
    if len(result.leaders) > 1:
        words = _("A tie! The table picks: {choice}")
    return words.format(choice=question.choices[result.chosen].name)


def _pupils_button(frame: Frame, box: Box) -> None:
    control = Control("pupils", box, Open(PupilsScene()), keeps_focus=True)
    button(frame, control, _("Class"), "icon-people")


def _strip(frame: Frame, vote: VoteView, counting: HandsScene | None, area: Box) -> None:
    """It says who has answered, but not what, so that nobody just follows the others."""
    spot, area = area.cut_left(180, 8)
    _pupils_button(frame, spot)
    answered = {ballot.pupil for ballot in vote.ballots} - {HANDS}
    pupils = sorted(frame.lobby.pupils | answered)
    if counting:
        hands = Open(counting)
        if pupils:
            spot, area = area.cut_right(290, 8)
            _close_button(frame, spot, is_live=bool(answered))
            spot, area = area.cut_right(area.h, 8)
            button(frame, Control("hands", spot, hands), icon="icon-hand")
        else:
            control = Control("hands", area.cut_right(340)[0], hands, _VOTE_KEYS, default=True)
            button(frame, control, _("Count hands"), "icon-hand")
    if not pupils:
        return
    frame.canvas.panel(area, SHADE)
    count, faces = area.inset(8, 2).cut_left(110, 4)
    words = f"{len(answered)} / {len(pupils)}" if vote.question else f"{len(pupils)}"
    frame.canvas.text(words, count, Text.NOTE, GOLD if len(answered) == len(pupils) else CREAM)
    for pupil, tile in zip(pupils, faces.tiles(len(pupils), centred=False), strict=True):
        is_lit = pupil in answered or not vote.question
        frame.canvas.picture(picture_of(pupil), tile, opacity=1 if is_lit else 0.3)


def _close_button(frame: Frame, box: Box, is_live: bool) -> None:
    """A vote is not opened again, so a stray press must not close one that has no answer yet."""
    if is_live:
        close = Control("close", box, CloseVote(), _VOTE_KEYS, default=True, once=True)
        button(frame, close, _("Close the vote"))
    else:
        frame.canvas.panel(box, SHADE, radius=ROUND)
        frame.canvas.text(_("Close the vote"), box.inset(GAP, 4), Text.SMALL, FADED)


def _result(
    frame: Frame, vote: VoteView, question: Question, result: Result, area: Box, share: float
) -> None:
    if vote.totals:
        best, area = area.cut_right(300, GAP)
        _best(frame, vote, result, best)
    frame.canvas.plaque(area)
    area = area.inset(GAP, 8)
    legend, area = area.cut_top(60 if question.pictures else 44, 4)
    draw_pictures(frame, question, legend)
    keys = ((WATER, _("Votes")), (SPROUT, f"{_('True odds')}, %"))
    for (colour, words), box in zip(keys, legend.columns(2, GAP, 360), strict=True):
        swatch, box = box.cut_left(32, 8)
        frame.canvas.panel(swatch.shaped(), colour, INK, 6, 2)
        frame.canvas.text(words, box, Text.NOTE, align=LEFT)
    if estimate := _estimate(question, result):
        lines, area = area.cut_bottom(76, 4)
        asked, answer = lines.rows(2)
        frame.canvas.text(_(question.estimate), asked, Text.SMALL, WOOD)
        frame.canvas.text(estimate, answer, Text.NOTE)
    for n, box in enumerate(area.columns(len(question.choices), 4, widest=330)):
        if n == result.chosen:
            frame.canvas.panel(box, LIME, LEAF, 14)
        _column(frame, question.choices[n], result, n, box.inset(4, 6), share)


def _estimate(question: Question, result: Result) -> str:
    choice = question.estimated(result.chosen)
    if (mean := result.mean_estimates[choice]) is None:
        return ""
    words = _("We guessed {guess}, and the true odds are {odds}.")
    return words.format(guess=f"{mean:.0%}", odds=f"{result.chances[choice]:.0%}")


def _column(frame: Frame, choice: Choice, result: Result, n: int, area: Box, share: float) -> None:
    name, area = area.cut_bottom(76, 4)
    draw_choice(frame, choice, name.inset(0 if choice.number else 8, 0))
    shares = [count / sum(result.counts) for count in result.counts]
    tallest, chance = max(*shares, *result.chances), result.chances[n]
    bars = (
        (shares[n] / tallest, f"{result.counts[n]}", WATER),
        (chance / tallest, f"{100 * chance:.0f}", SPROUT),
    )
    for (height, label, colour), box in zip(bars, area.columns(2, 2, widest=110), strict=True):
        bar, above = box.cut_bottom(4 + (box.h - 44) * height * share)
        frame.canvas.panel(bar, colour if height else SAND, INK if height else None, 6, 2)
        frame.canvas.text(label, above.cut_bottom(40)[0], min(Text.LABEL, box.w / 2))


def _best(frame: Frame, vote: VoteView, result: Result, area: Box) -> None:
    frame.canvas.panel(area, SHADE)
    heading, area = area.inset(10, 6).cut_top(48, 4)
    frame.canvas.text(_("The best guesses"), heading, Text.NOTE, CREAM)
    for (pupil, points), row in zip(ranking(vote.totals), area.rows(_BEST_SHOWN, 6), strict=False):
        frame.canvas.plaque(row)
        face, row = row.inset(14, 4).cut_left(52, 6)
        name, score = row.rows(2)
        frame.canvas.picture(picture_of(pupil), face)
        frame.canvas.text(nickname(pupil), name, Text.SMALL, align=LEFT)
        total, gain = score.columns(2)
        frame.canvas.text(f"{points}", total, Text.SMALL, WOOD, LEFT)
        if pupil in result.points:
            frame.canvas.text(f"+{result.points[pupil]}", gain, Text.SMALL, LEAF, RIGHT)
