"""What the conformance suite needs to know about this game."""

from dataclasses import replace
from random import Random

from .rules import HigherOrLower


def with_other_secrets(state: HigherOrLower, viewer: int | None, random: Random) -> HigherOrLower:
    """The same position, with all that the viewer may not know changed."""
    return replace(state, face_down=random.choice(state.unseen)) if state.face_down else state
