"""What a back end may show of its work, beside its signals. Nothing is judged by it."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.sensing.signals import Button, Poll, Status


class Exchange(NamedTuple):
    """One frame from a reader, and what came back. TAG stands for any valid reply."""

    sent: bytes
    heard: Status
    reply: bytes = b""


@dataclass(frozen=True, slots=True)
class OnAir:
    """The frames of a poll, just before the poll itself is reported."""

    at: int
    poll: Poll
    exchanges: tuple[Exchange, ...]


@dataclass(frozen=True, slots=True)
class Bounced:
    """A contact closed again, too soon to count as a press."""

    at: int
    button: Button


Detail = OnAir | Bounced
