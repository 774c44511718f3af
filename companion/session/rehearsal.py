"""A rehearsal of the real table: what lies beside the screen, and what hands can do with it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from companion.sensing.signals import Button


class FaceDown(NamedTuple):
    """A piece, with no more about it than its back shows."""

    # Its place among all the pieces, since they were last shuffled.
    number: int
    # The first piece of its kind, which has the same back.
    like: str
    # None in the box.
    reader: str | None
    tapped: bool


@dataclass(frozen=True, slots=True)
class RehearsalView:
    pieces: tuple[FaceDown, ...]
    # Every piece's name, under the first of its kind.
    kinds: Mapping[str, tuple[str, ...]]
    # The kind that the box shows.
    open_kind: str
    unplugged: frozenset[str]
    # The piece that was moved last, while somebody looks under it.
    face: str | None
    # A tap is under way.
    busy: bool


@dataclass(frozen=True, slots=True)
class MovePiece:
    # A face-down piece's number, or a face-up piece's name.
    piece: int | str
    # None is the box.
    reader: str | None
    # It only touches the reader, and then goes into the box.
    tap: bool = False


@dataclass(frozen=True, slots=True)
class PushButton:
    button: Button


@dataclass(frozen=True, slots=True)
class PullPlug:
    """Unplug that reader, or plug it in again."""

    reader: str


@dataclass(frozen=True, slots=True)
class OpenBox:
    kind: str


@dataclass(frozen=True, slots=True)
class ShuffleBox:
    pass


@dataclass(frozen=True, slots=True)
class LookUnder:
    """Show the face of the piece that was moved last, or hide it again."""


RehearsalCommand = MovePiece | PushButton | PullPlug | OpenBox | ShuffleBox | LookUnder
