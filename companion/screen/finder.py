"""The search for a reader, as the screen sees it."""

from typing import Protocol


class Finder(Protocol):
    @property
    def connected(self) -> bool:
        """The table file is saved. The window should close, and will open on the new table."""

    @property
    def can_add_pad(self) -> bool: ...

    @property
    def advice(self) -> str:
        """What may be in the way. Often empty."""

    def search(self, for_pad: bool) -> None: ...

    def hear_typing(self) -> None:
        """A reader has typed into the window."""

    def close(self) -> None:
        """End the search."""
