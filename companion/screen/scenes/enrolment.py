"""Enrolment: the screen shows a piece, and its tag is tapped on the slot."""

from collections.abc import Sequence

from companion.art.colours import BLUSH, CREAM, GOLD, SHADE, WOOD
from companion.core.game import Game
from companion.core.registry import GAMES
from companion.core.sets import Sets
from companion.core.words import _, ngettext
from companion.screen import (
    LEFT,
    ROUND,
    Box,
    Control,
    Frame,
    Go,
    Open,
    Reaction,
    Scene,
    Text,
    pieces,
)
from companion.screen.motion import pop
from companion.screen.widgets import GAP, button, title_bar
from companion.session.commands import Enrol, SkipPiece, StopEnrolling
from companion.session.view import EnrolmentView

STOP: Reaction = (StopEnrolling(), Go.BACK)


def enrol(wanted: Sequence[str], *, replace: bool = False) -> Reaction:
    return Enrol(tuple(wanted), replace), Open(EnrolmentScene())


def needed_pieces(sets: Sets, game: Game) -> tuple[str, ...]:
    """For a game with the line-up's first options."""
    return tuple(piece for piece in sets.pieces(game) if game.needs_tag(piece, game.menu_options))


def piece_groups(sets: Sets, game: Game) -> dict[str, tuple[str, ...]]:
    """A game's pieces under a heading, with the optional tokens apart."""
    needed = needed_pieces(sets, game)
    tokens = tuple(piece for piece in sets.pieces(game) if piece not in needed)
    groups = {
        _(game.title): needed,
        _("{game} tokens (optional)").format(game=_(game.title)): tokens,
    }
    return {heading: group for heading, group in groups.items() if group}


class TagsScene(Scene):
    """Which pieces have tags, and a way to give them some."""

    def __init__(self, game: Game | None = None) -> None:
        self._games = [game] if game else GAMES.values()

    def draw(self, frame: Frame, area: Box) -> None:
        area = title_bar(frame, area, _("Tags")).inset(40, 0)
        groups = [group for game in self._games for group in piece_groups(frame.sets, game).items()]
        check, area = area.cut_bottom(76, GAP)
        for (heading, group), row in zip(groups, area.rows(len(groups), GAP, 170), strict=True):
            self._group(frame, heading, group, row)
        spot = check.columns(1, widest=420)[0]
        button(frame, Control("identify", spot, enrol(())), _("Whose tag is this?"), "icon-help")

    def _group(self, frame: Frame, heading: str, group: Sequence[str], row: Box) -> None:
        done = sum(piece in frame.view.enrolled for piece in group)
        frame.canvas.plaque(row)
        sample, rest = row.inset(20, 16).cut_left(160, 20)
        buttons, words = rest.cut_right(470, GAP)
        title, count = words.rows(2)
        pieces.piece(frame, group[0], sample)
        frame.canvas.text(heading, title, Text.PROMPT, align=LEFT)
        tally = _("{done} of {total} have a tag").format(done=done, total=len(group))
        frame.canvas.text(tally, count, Text.NOTE, WOOD, LEFT)
        more, again = buttons.rows(1, tallest=76)[0].columns(2, GAP)
        if done < len(group):
            control = Control(f"enrol-{group[0]}", more, enrol(group), default=True)
            button(frame, control, _("Continue") if done else _("Start"), "icon-play")
        else:
            frame.canvas.picture("tick", more)
        if done:
            control = Control(f"redo-{group[0]}", again, enrol(group, replace=True))
            button(frame, control, _("Redo"), "icon-wrench")


class EnrolmentScene(Scene):
    def draw(self, frame: Frame, area: Box) -> None:
        enrolment = frame.view.enrolment
        area = title_bar(frame, area, _heading(enrolment), back=STOP).inset(60, 0)
        if enrolment is None:
            return
        frame.cue("enrolled", enrolment.tapped, "tap")
        frame.cue("not-enrolled", enrolment.notice, "refuse")
        buttons, area = area.cut_bottom(80, GAP)
        message, area = area.cut_bottom(76, GAP)
        bar, area = area.cut_top(40, GAP)
        _progress(frame, enrolment, bar)
        tapped = enrolment.tapped
        self._piece(frame, enrolment, enrolment.piece or tapped, area)
        _message(frame, enrolment, message)
        if enrolment.piece:
            skip, stop = buttons.columns(2, GAP, 300)
            button(frame, Control("skip", skip, SkipPiece()), _("Skip"), "icon-right")
            button(frame, Control("stop", stop, STOP), _("Stop for now"), "icon-pause")
        else:
            spot = buttons.columns(1, widest=300)[0]
            button(frame, Control("done", spot, STOP, default=True), _("Done"))

    def _piece(self, frame: Frame, enrolment: EnrolmentView, shown: str | None, area: Box) -> None:
        frame.canvas.plaque(area, radius=30)
        caption, picture_area = area.inset(24, 14).cut_bottom(60)
        left, middle, right = picture_area.columns(3)
        size = pop(frame.progress("piece", shown, 0.35))
        if shown:
            with frame.canvas.zoomed(left, size):
                pieces.piece(frame, shown, left)
            frame.canvas.text(pieces.piece_name(frame.sets, shown), caption, Text.HEADING)
        else:
            frame.canvas.picture("tag", left.scaled(0.8))
        frame.canvas.arrow(middle.at(0.2, 0.5), middle.at(0.8, 0.5), GOLD, 40)
        finished = enrolment.done == enrolment.total > 0
        frame.canvas.picture("tick" if finished else "reader", right.scaled(0.9))


def _heading(enrolment: EnrolmentView | None) -> str:
    if enrolment is None:
        return ""
    if enrolment.piece:
        return _("Tap this piece on the slot")
    if count := enrolment.total - enrolment.done:
        words = ngettext(
            "{count} piece still has no tag", "{count} pieces still have no tag", count
        )
        return words.format(count=count)
    if enrolment.total:
        return _("All done! Tap any piece to check it")
    return _("Tap any piece on the slot")


def _message(frame: Frame, enrolment: EnrolmentView, box: Box) -> None:
    name = enrolment.tapped and pieces.piece_name(frame.sets, enrolment.tapped)
    if enrolment.notice:
        words = _("That tag is already on “{piece}”. Use another.").format(piece=name)
        frame.canvas.plaque(box, BLUSH)
        frame.canvas.text(words if name else enrolment.notice, box.inset(18, 4), Text.NOTE)
    elif name and enrolment.piece:
        frame.canvas.text(_("Last tapped: {piece}").format(piece=name), box, Text.NOTE, CREAM)


def _progress(frame: Frame, enrolment: EnrolmentView, box: Box) -> None:
    if not enrolment.total:
        return
    count, track = box.cut_right(130, GAP)
    track = track.inset(0, 6)
    frame.canvas.panel(track, SHADE, radius=ROUND)
    filled = track.h + (track.w - track.h) * enrolment.done / enrolment.total
    frame.canvas.panel(track._replace(w=filled), GOLD, radius=ROUND)
    words = _("{done} of {total}").format(done=enrolment.done, total=enrolment.total)
    frame.canvas.text(words, count, Text.NOTE, CREAM)
