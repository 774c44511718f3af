"""What a game tells a pupil's robot. Pupils' files depend on it, so it may only grow."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from companion.core.offers import Offer
from companion.core.registry import Part


class Question(NamedTuple):
    """In plain words, numbers, lists and dictionaries."""

    view: Mapping[str, object]
    choices: Mapping[str | int, Offer]


# From a built-in robot's view, its seat and its offers. So a pupil's robot knows no more.
PUPILS = Part[Callable[[Any, int, Sequence[Offer]], Question]]("pupils")
