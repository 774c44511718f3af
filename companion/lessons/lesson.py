"""What a lesson is made of."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from companion.core.registry import Part
from companion.lessons.questions import Question


class Lesson(NamedTuple):
    # A Markdown file, which gives the lesson its name. Bold words in it are the screen's own.
    plan: Path
    # Marked with `N_`.
    title: str
    # For either side of the title.
    pictures: tuple[str, str]
    questions: Callable[[], Sequence[Question]]
    # Files to hand out as they are.
    starters: Sequence[Path] = ()

    @property
    def name(self) -> str:
        return self.plan.stem


LESSONS = Part[Sequence[Lesson]]("lessons", ())
