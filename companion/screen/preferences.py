"""What the owner has chosen in the settings, and what the computer allows."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple, Protocol, Self

from companion.core.words import LANGUAGE, language_in
from companion.screen.lines import Talk
from companion.screen.paint.turning import ROTATIONS
from companion.session.phones import Lobby, Phones
from companion.session.view import REDUCED_MOTION
from companion.sound.outputs import Output
from companion.sound.voices import Voices

VOLUME, MUTED, VOICE, OUTPUT = "volume", "muted", "voice", "sound-output"
BACKGROUND = "background-sound"
FULLSCREEN, ROTATION, FLAT = "fullscreen", "rotation", "lies-flat"
PREFERENCES = (
    *(VOLUME, MUTED, VOICE, OUTPUT, BACKGROUND),
    *(REDUCED_MOTION, FULLSCREEN, ROTATION, FLAT, LANGUAGE),
)
LOUDEST = 5


class Finder(Protocol):
    @property
    def connected(self) -> bool:
        """The table file is saved. The window should close, and will open on the new table."""

    @property
    def can_add_pad(self) -> bool: ...

    @property
    def advice(self) -> str:
        """What may be in the way. Often empty."""

    @property
    def searching(self) -> bool: ...

    @property
    def found(self) -> bool:
        """A tag has been tapped on a reader."""

    def watch(self) -> None:
        """Search quietly, unless a search is on."""

    def search(self, for_pad: bool) -> None: ...

    def hear_typing(self) -> None:
        """A reader has typed into the window."""

    def connect(self) -> None:
        """Use the reader that was found, if any was."""

    def stop(self) -> None:
        """End the search, and forget what it found."""


class Preferences(NamedTuple):
    # From 1 to LOUDEST.
    volume: int
    muted: bool
    talk: Talk
    background: bool
    reduced_motion: bool
    # The name of a sound output. Empty for the automatic choice.
    output: str
    language: str
    rotation: int
    # The screen lies among the players, so some of them see it upside down.
    flat: bool

    @classmethod
    def of(cls, settings: Mapping[str, object]) -> Self:
        """A stored value that is not valid is replaced by the default."""
        volume, output = settings.get(VOLUME), settings.get(OUTPUT)
        return cls(
            volume if isinstance(volume, int) and 1 <= volume <= LOUDEST else LOUDEST - 1,
            muted=settings.get(MUTED) is True,
            talk=_talk(settings.get(VOICE)),
            background=settings.get(BACKGROUND) is not False,
            reduced_motion=settings.get(REDUCED_MOTION) is True,
            output=output if isinstance(output, str) else "",
            language=language_in(settings),
            rotation=next((each for each in ROTATIONS if each == settings.get(ROTATION)), 0),
            flat=settings.get(FLAT) is True,
        )

    @property
    def loudness(self) -> float:
        """From 0 to 1, in steps that sound even."""
        return 0 if self.muted else (self.volume / LOUDEST) ** 2


def _talk(stored: object) -> Talk:
    """It may be stored as a switch, where off is quiet."""
    if stored is False:
        return Talk.QUIET
    return next((talk for talk in Talk if talk == stored), Talk.HOST)


class Machine(NamedTuple):
    fullscreen: bool = False
    # There is no desktop to go back to: always full screen, and Terminal in place of Quit.
    kiosk: bool = False
    can_shut_down: bool = False
    # Where recorded lines are kept. None where nothing is saved.
    data_folder: Path | None = None
    voices: Voices | None = None
    phones: Phones | None = None
    outputs: tuple[Output, ...] = ()
    # The slot is a reader that types into the window.
    slot_types: bool = False
    # None where the table file describes wires, and so must not be written over.
    finder: Finder | None = None
    # Asks for a rehearsal of the real table, once this window has closed.
    rehearse: Callable[[], None] | None = None

    @property
    def lobby(self) -> Lobby:
        return self.phones.lobby if self.phones else Lobby()
