"""The panel beside the screen in a rehearsal: readers, buttons and a box of pieces."""

from collections.abc import Callable, Sequence

from companion.art.colours import BLUSH, CREAM, GOLD, INK, RED, SAND, SHADE, UNDERGROWTH, WOOD
from companion.core.words import _
from companion.referee.readers import SIDE_MARKS, short_name
from companion.screen import LEFT, Box, Control, Drag, Frame, Reaction, Text, pieces
from companion.screen.lamps import lamp
from companion.screen.paint.box import Point
from companion.sensing.signals import LIANAS, SLOT, Button
from companion.session.rehearsal import (
    FaceDown,
    LookUnder,
    MovePiece,
    OpenBox,
    PullPlug,
    PushButton,
    RehearsalView,
    ShuffleBox,
)

_GAP = 12


class RehearsalPanel:
    def __init__(self, frame: Frame, table: RehearsalView, area: Box) -> None:
        self._frame, self._canvas, self._table, self._area = frame, frame.canvas, table, area
        self._heading, rest = area.inset(20, 14).cut_top(56, 6)
        readers, rest = rest.cut_top(rest.h * 0.36, _GAP)
        self._buttons, rest = rest.cut_top(84, 2 * _GAP)
        self._tools, self._box = rest.cut_top(84, _GAP)
        side, lianas = readers.cut_right(readers.w / 4, 2 * _GAP)
        slot, self._eye = side.cut_bottom(side.h / 2, _GAP)
        self._readers = dict(zip((*LIANAS, SLOT), (*lianas.grid(3, 3, _GAP), slot), strict=True))

    def draw(self) -> None:
        self._canvas.plaque(self._area, UNDERGROWTH, 30)
        self._canvas.text(
            _("Rehearsal: nothing is saved."), self._heading, Text.PROMPT, CREAM, LEFT
        )
        for reader, box in self._readers.items():
            self._draw_reader(reader, box)
        self._draw_eye()
        self._draw_buttons()
        self._draw_tools()
        self._draw_box()

    def _draw_reader(self, reader: str, box: Box) -> None:
        unplugged = reader in self._table.unplugged
        self._canvas.plaque(box, BLUSH if unplugged else SAND)
        side, room = box.inset(8).cut_left(68, 4)
        name, plug = side.cut_top(side.h - 60)
        if reader == SLOT:
            name, room = box.inset(8).cut_top(50)[0], room.cut_top(50)[1]
        mark = dict(zip(self._frame.view.pads, SIDE_MARKS, strict=False)).get(reader, "")
        self._canvas.text(short_name(reader), name, Text.PROMPT)
        self._canvas.text(mark, room.cut_bottom(30)[0], Text.SMALL, WOOD)
        self._button(f"plug-{reader}", plug, PullPlug(reader), RED if unplugged else CREAM)
        self._canvas.picture("unplugged", plug.inset(8))
        lying = [piece for piece in self._table.pieces if piece.reader == reader]
        for piece, spot in zip(lying, room.tiles(len(lying)), strict=True):
            self._draw_face_down(piece, spot)
        lamp(self._frame, reader, Box.around(box.at(1, 1), 44).moved(-18, -18))

    def _draw_eye(self) -> None:
        self._button("look", self._eye, LookUnder())
        caption, room = self._eye.inset(12, 8).cut_bottom(70)
        self._canvas.text(_("Look at the last piece"), caption, Text.NOTE, CREAM)
        if self._table.face:
            pieces.piece(self._frame, self._table.face, room)
        else:
            self._canvas.picture("icon-eye", room.scaled(0.7))

    def _draw_buttons(self) -> None:
        labels = {
            Button.UNDO: _("Undo"),
            Button.LEFT: SIDE_MARKS[0],
            Button.OK: _("OK"),
            Button.RIGHT: SIDE_MARKS[1],
            Button.BELL: _("Bell"),
        }
        boxes = self._buttons.columns(len(labels), _GAP)
        for (button, label), box in zip(labels.items(), boxes, strict=True):
            self._button(button, box, PushButton(button), GOLD)
            self._canvas.text(label, box.inset(10, 6), Text.PROMPT)

    def _draw_tools(self) -> None:
        tool, tabs = self._tools.cut_right(340, _GAP)
        kinds = self._table.kinds
        for number, (kind, tab) in enumerate(
            zip(kinds, tabs.columns(len(kinds), _GAP), strict=True)
        ):
            fill = CREAM if kind == self._table.open_kind else WOOD
            self._button(f"box-{number}", tab, OpenBox(kind), fill)
            self._canvas.picture(pieces.back(kind), tab.inset(10))
        if not self._frame.view.enrolment:
            self._button("shuffle", tool, ShuffleBox())
            self._canvas.text(_("Shuffle the box"), tool.inset(12, 6), Text.LABEL, CREAM)
        elif not self._table.busy and (taps := self._remaining_taps()):
            self._button("tap-all", tool, taps)
            self._canvas.text(_("Tap them all"), tool.inset(12, 6), Text.LABEL, CREAM)

    def _remaining_taps(self) -> tuple[MovePiece, ...]:
        view, kind = self._frame.view, self._table.kinds[self._table.open_kind]
        if not view.enrolment or (wanted := view.enrolment.piece) not in kind:
            return ()
        again = wanted in view.enrolled
        rest = (
            piece for piece in kind[kind.index(wanted) :] if again or piece not in view.enrolled
        )
        return tuple(MovePiece(piece, SLOT, tap=True) for piece in rest)

    def _draw_box(self) -> None:
        self._canvas.panel(self._box, SHADE)
        hint, room = self._box.inset(_GAP, 8).cut_bottom(46, 4)
        words = _("Drag a piece to a reader, or click it to tap the reader.")
        self._canvas.text(words, hint, Text.NOTE, SAND)
        like = self._table.open_kind
        spots = room.tiles(len(self._table.kinds[like]), gap=6, tallest=190)
        if enrolment := self._frame.view.enrolment:
            self._draw_faces(self._table.kinds[like], spots, enrolment.piece)
            return
        kind = (piece for piece in self._table.pieces if piece.like == like)
        for piece, spot in zip(kind, spots, strict=True):
            if piece.reader is None:
                self._draw_face_down(piece, spot)

    def _draw_faces(self, names: Sequence[str], spots: Sequence[Box], wanted: str | None) -> None:
        """All of them, in their own order: a gap would tell which piece lies on a reader."""
        for name, spot in zip(names, spots, strict=True):
            if name == wanted:
                self._canvas.panel(spot.inset(-4), GOLD, INK, 14)
            pieces.piece(self._frame, name, spot.inset(4))
            self._make_movable(name, pieces.back(name), spot, in_box=True)

    def _draw_face_down(self, piece: FaceDown, spot: Box) -> None:
        back, in_box = pieces.back(piece.like), piece.reader is None
        carried = self._frame.dragged == f"rehearsal-piece-{piece.number}"
        self._canvas.picture(back, spot, 0.3 if carried or (piece.tapped and in_box) else 1)
        self._make_movable(piece.number, back, spot, in_box)

    def _make_movable(self, piece: int | str, back: str, spot: Box, in_box: bool) -> None:
        click = MovePiece(piece, SLOT, tap=True) if in_box else None
        self._add(f"piece-{piece}", spot, click, Drag(back, self._dropping(piece)))

    def _dropping(self, piece: int | str) -> Callable[[Point], Reaction]:
        view = self._frame.view
        ordering = view.match and view.match.game.needs("pad", view.match.options)
        only_touched = (SLOT, *view.pads) if ordering else (SLOT,)

        def drop(point: Point) -> Reaction:
            for reader, box in self._readers.items():
                if box.holds(point):
                    return MovePiece(piece, reader, tap=reader in only_touched)
            return MovePiece(piece, None) if self._box.holds(point) else None

        return drop

    def _button(self, name: str, box: Box, reaction: Reaction, fill: str = WOOD) -> None:
        self._add(name, box, reaction)
        is_held = self._frame.held == f"rehearsal-{name}"
        self._canvas.plaque(box.moved(0, 4) if is_held else box, fill)

    def _add(self, name: str, box: Box, reaction: Reaction, drag: Drag | None = None) -> None:
        self._frame.add(
            Control(f"rehearsal-{name}", box, reaction, focusable=False, drag=drag, on_table=True)
        )
