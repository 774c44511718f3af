"""Enrolment: the screen shows a piece, and its tag is tapped on the slot."""

from collections.abc import Iterator, Sequence

import pygame

from companion.art.colours import BLUSH, CREAM, GOLD, SHADE, WOOD
from companion.core.game import Game
from companion.core.registry import GAMES
from companion.core.sets import Sets
from companion.core.words import _, ngettext
from companion.referee.inputs import Press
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
from companion.screen.scenes.picker import Picker
from companion.screen.widgets import GAP, Item, button, item_button, title_bar
from companion.sensing.signals import Button
from companion.session.commands import Enrol, SkipPiece, StopEnrolling, ThisIs
from companion.session.view import EnrolmentView
from companion.sound.effects import Effect

STOP: Reaction = (StopEnrolling(), Go.BACK)
_BACK_KEYS = (pygame.K_u, pygame.K_BACKSPACE)


def enrol(wanted: Sequence[str], *, replace: bool = False) -> Reaction:
    return Enrol(tuple(wanted), replace), Open(EnrolmentScene())


def _optional_pieces(sets: Sets, game: Game) -> tuple[str, ...]:
    needed = sets.needed_pieces(game)
    return tuple(piece for piece in sets.pieces(game) if piece not in needed)


class TagsScene(Scene):
    """Which pieces have tags, and a way to give them some. Tokens wait to be asked for."""

    def __init__(self, game: Game | None = None) -> None:
        self._games = [game] if game else GAMES.values()
        self._with_tokens = False

    def draw(self, frame: Frame, area: Box) -> None:
        buttons, area = title_bar(frame, area, _("Tags")).inset(40, 0).cut_bottom(76, GAP)
        groups = {_(game.title): frame.sets.needed_pieces(game) for game in self._games}
        items = [Item("identify", _("Whose tag is this?"), "icon-help", enrol(()))]
        for game in self._games:
            tokens = _optional_pieces(frame.sets, game)
            if self._with_tokens or frame.view.enrolled.intersection(tokens):
                groups[_("{game} tokens (optional)").format(game=_(game.title))] = tokens
            elif tokens:
                items[1:] = [Item("tokens", _("Tag the tokens too"), "icon-plus", self._add_tokens)]
        groups = {heading: group for heading, group in groups.items() if group}
        for heading, row in zip(groups, area.rows(len(groups), GAP, 170), strict=True):
            self._group(frame, heading, groups[heading], row)
        _buttons(frame, items, buttons, widest=460)

    def _add_tokens(self) -> None:
        self._with_tokens = True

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
        frame.cue("enrolled", (enrolment.taps, enrolment.tapped), _sound(enrolment))
        buttons, area = area.cut_bottom(80, GAP)
        bar, area = area.cut_top(40, GAP)
        _progress(frame, enrolment, bar)
        if enrolment.piece and enrolment.notice:
            _refusal(frame, enrolment.piece, enrolment, area, buttons)
            return
        message, area = area.cut_bottom(76, GAP)
        self._piece(frame, enrolment, enrolment.piece or enrolment.tapped, area)
        _message(frame, enrolment, message)
        _buttons(frame, [*_choices(frame, enrolment)], buttons, default="done")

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


def _sound(enrolment: EnrolmentView) -> Effect | None:
    if enrolment.notice:
        return "refuse"
    return "tap" if enrolment.tapped else None


def _choices(frame: Frame, enrolment: EnrolmentView) -> Iterator[Item]:
    if enrolment.can_go_back:
        yield Item("one-back", _("One back"), "icon-undo", Press(Button.UNDO), _BACK_KEYS)
    if enrolment.piece:
        yield Item("skip", _("Skip"), "icon-right", SkipPiece())
        yield Item("stop", _("Stop for now"), "icon-pause", STOP)
        return
    if enrolment.can_name:
        title = _("Which piece is this?")
        answers = {piece: ThisIs(piece) for piece in _could_be(frame, enrolment.tapped)}
        picker = Open(Picker(title, answers, frame.view.revision))
        label = _("This is really…") if enrolment.tapped else _("Which piece?")
        yield Item("really", label, "icon-pencil", picker)
    yield Item("done", _("Done"), "", STOP)


def _could_be(frame: Frame, tapped: str | None) -> list[str]:
    """The pieces of the same kind. For a new tag: any that are needed, or that have a tag."""
    needed = [frame.sets.needed_pieces(game) for game in GAMES.values()]
    optional = [_optional_pieces(frame.sets, game) for game in GAMES.values()]
    if tapped:
        kinds = [kind for kind in (*needed, *optional) if tapped in kind] or needed
    else:
        kinds = needed + [kind for kind in optional if frame.view.enrolled.intersection(kind)]
    return [piece for kind in kinds for piece in kind if piece != tapped]


def _buttons(
    frame: Frame, items: Sequence[Item], area: Box, widest: float = 350, default: str = ""
) -> None:
    for item, box in zip(items, area.columns(len(items), GAP, widest), strict=True):
        item_button(frame, item, box, default=item.name == default)


def _refusal(frame: Frame, wanted: str, enrolment: EnrolmentView, area: Box, buttons: Box) -> None:
    """It takes the whole page, and says where the run must go on."""
    owner, name = enrolment.tapped, pieces.piece_name(frame.sets, wanted)
    words = enrolment.notice or ""
    frame.canvas.plaque(area, BLUSH, 30)
    caption, row = area.inset(24, 14).cut_bottom(150)
    left, middle, right = row.columns(3)
    with frame.canvas.zoomed(middle, pop(frame.progress("refused", enrolment.taps, 0.3))):
        frame.canvas.picture("cross", middle.scaled(0.6))
    pieces.piece(frame, wanted, right)
    items = [Item("again", _("Try again"), "icon-undo", Press(Button.OK), _BACK_KEYS)]
    if owner:
        pieces.piece(frame, owner, left)
        words = _("That tag is already on “{piece}”.")
        words = words.format(piece=pieces.piece_name(frame.sets, owner))
        label = _("Swap their tags") if wanted in frame.view.enrolled else _("Move it to this one")
        items.append(Item("move", label, "icon-shuffle", ThisIs(wanted)))
    else:
        frame.canvas.picture("tag", left.scaled(0.8))
    cause, advice = caption.rows(2)
    frame.canvas.text(words, cause, Text.PROMPT)
    waiting = _("No tap counts until you answer. Next is “{piece}”.").format(piece=name)
    frame.canvas.text(waiting, advice, Text.NOTE)
    frame.lines += [_("Stop! That tap did not count."), words]
    _buttons(frame, items, buttons, widest=460, default="again")


def _heading(enrolment: EnrolmentView | None) -> str:
    if enrolment is None:
        return ""
    if enrolment.piece and enrolment.notice:
        return _("Stop! That tap did not count.")
    if enrolment.piece:
        return _("Tap this piece on the reader")
    if count := enrolment.total - enrolment.done:
        words = ngettext(
            "{count} piece still has no tag", "{count} pieces still have no tag", count
        )
        return words.format(count=count)
    if enrolment.total:
        return _("All done! Tap any piece to check it")
    return _("Tap any piece on the reader")


def _message(frame: Frame, enrolment: EnrolmentView, box: Box) -> None:
    name = enrolment.tapped and pieces.piece_name(frame.sets, enrolment.tapped)
    if enrolment.notice:
        frame.canvas.plaque(box, BLUSH)
        frame.canvas.text(enrolment.notice, box.inset(18, 4), Text.NOTE)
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
