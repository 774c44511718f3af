"""Durian's actions."""

from dataclasses import dataclass
from typing import ClassVar

from companion.core.corrections import SHARED_CORRECTIONS, Correction
from companion.core.offers import Action, Note

LEFT, RIGHT = 0, 1


@dataclass(frozen=True, slots=True)
class Deal(Action):
    """The next seat's inventory card. None if it cannot be scanned: the check will ask for it."""

    card: str | None
    # With no card: the UID of its tag, if that was read and is not known yet.
    tag: str = ""


@dataclass(frozen=True, slots=True)
class Draw(Action):
    card: str


@dataclass(frozen=True, slots=True)
class Place(Action):
    side: int


@dataclass(frozen=True, slots=True)
class DrawAndPlace(Action):
    """A fruit card's whole turn, from one touch on an order pad."""

    card: str
    side: int


@dataclass(frozen=True, slots=True)
class Flip(Action):
    order: int


@dataclass(frozen=True, slots=True)
class TimeUp(Action):
    """Plays the held card: a fruit card's left half, or a flip of the newest order."""


@dataclass(frozen=True, slots=True)
class Ring(Action):
    """None for the table's one bell, which cannot tell who rang."""

    seat: int | None = None
    # A scanned card that is either an unknown inventory card or in the hand. The check will tell.
    unsure: str | None = None


@dataclass(frozen=True, slots=True)
class Reveal(Action):
    """At the check, the next inventory card that could not be scanned."""

    card: str


@dataclass(frozen=True, slots=True)
class Identify(Action):
    """Before the check: that seat's card, left for later, has been read. None is the dummy."""

    seat: int | None
    # Players leave this out, as they do not know it. The referee adds the card that it asked about.
    card: str = ""


@dataclass(frozen=True, slots=True)
class NameRinger(Action):
    minor: ClassVar[bool] = True
    seat: int


@dataclass(frozen=True, slots=True)
class CaughtHolding(Action):
    """When the bell rang, the player on turn had a card in the hand, scanned or not."""


@dataclass(frozen=True, slots=True)
class NextGame(Action):
    minor: ClassVar[bool] = True


@dataclass(frozen=True, slots=True)
class TurnOrder(Correction):
    """That order lies the other way round on the table. Orders count from 0, for the oldest."""

    order: int


@dataclass(frozen=True, slots=True)
class AddOrder(Correction):
    """An order that was never scanned, or the held card, which its holder has placed."""

    card: str
    side: int
    # Whose order it was, and who went last. The turn is then the next player's.
    seat: int | None = None
    last: int | None = None


@dataclass(frozen=True, slots=True)
class RemoveOrder(Correction):
    order: int


@dataclass(frozen=True, slots=True)
class WentLast(Correction):
    seat: int


@dataclass(frozen=True, slots=True)
class NewInventory(Correction):
    """That seat's card was seen. It is out of this game, and the next `Deal` takes its place."""

    seat: int


@dataclass(frozen=True, slots=True)
class CardSeen(Correction):
    """As NewInventory, on the table's own word. With no card to spare, the game is dealt again."""

    minor: ClassVar[bool] = True
    seat: int


@dataclass(frozen=True, slots=True)
class Redeal(Correction):
    pass


@dataclass(frozen=True, slots=True)
class OnPhones(Note):
    """From now on, each of these browsers shows that seat's view. "" is a seat with no phone."""

    told: ClassVar[str] = "The phones take their seats."
    browsers: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Looked(Note):
    """All have seen a card that may never be played: on the screen, or to name its new tag."""

    told: ClassVar[str] = "The players look at a card."
    card: str = ""
    tag: str = ""


ACTIONS = (
    *(Deal, Draw, Place, Flip, TimeUp, Ring, Reveal, NameRinger, CaughtHolding, NextGame),
    *(DrawAndPlace, Identify, OnPhones, Looked),
    *(TurnOrder, AddOrder, RemoveOrder, WentLast, NewInventory, CardSeen, Redeal),
    *SHARED_CORRECTIONS,
)
