"""What people can tell a referee, beside what the readers see."""

from dataclasses import dataclass

from companion.core.clock import MILLISECOND
from companion.core.offers import Action
from companion.sensing.signals import Button

# Entered in place of an inventory card that cannot be scanned. The check asks for it later.
UNREADABLE = "unreadable"
# A second tap or press this soon was meant for the same thing as the first.
DOUBLE_PRESS_WITHIN = 500 * MILLISECOND


@dataclass(frozen=True, slots=True)
class Press:
    """A button, or a key or touch that stands for it. A seat's own bell names that seat."""

    button: Button
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class Enter:
    """A scan given by hand.

    `piece` is a piece's name; a face followed by `-any`, when the copy is not known; UNREADABLE;
    or `liana-N`, for the monkey that belongs there. During a repair it says that this monkey is
    back in its place.
    """

    piece: str


@dataclass(frozen=True, slots=True)
class Pause:
    """OK resumes."""


# An action that is on offer may be sent as it is.
Input = Press | Enter | Pause | Action
