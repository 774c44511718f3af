"""A lesson's pack: the plan, the worksheet, its answers, and any files to start from."""

import re
from html import escape

from markdown_it import MarkdownIt

from companion.art import art_url
from companion.art.colours import CREAM, GOLD, INK, JUNGLE, LIME
from companion.core.registry import GAMES
from companion.core.words import _
from companion.lessons import rfid
from companion.lessons.lesson import LESSONS, Lesson
from companion.lessons.worksheet import worksheet

_STYLE = f"""
body {{ font: 11pt/1.4 sans-serif; color: {INK}; max-width: 48em; margin: 2em auto; padding: 0 1em;
  print-color-adjust: exact }}
h1 {{ color: {JUNGLE}; border-radius: .5em; padding: .7em 3em; text-align: center;
  background: var(--left) .4em / 2.3em no-repeat, var(--right) calc(100% - .4em) / 2.3em no-repeat,
  {LIME} }}
h2 {{ color: {JUNGLE}; font-size: 1.2em; border-bottom: 2px solid {GOLD}; break-after: avoid }}
li {{ margin: .3em 0; break-inside: avoid }}
pre {{ background: {CREAM}; padding: .6em; border-radius: .4em; white-space: pre-wrap }}
em {{ color: {JUNGLE} }}
"""


def all_lessons() -> dict[str, Lesson]:
    of_games = [lesson for game in GAMES.values() for lesson in LESSONS[game]]
    return {lesson.name: lesson for lesson in (rfid.LESSON, *of_games)}


def pages_of(lesson: Lesson, paper: str) -> dict[str, bytes]:
    """Each file's contents, by its name."""
    return {
        "plan.html": _plan(lesson).encode(),
        "worksheet.pdf": worksheet(lesson, paper, solved=False),
        "answers.pdf": worksheet(lesson, paper, solved=True),
    }


def _plan(lesson: Lesson) -> str:
    """In English, but with each button named as the teacher's screen names it."""
    text = re.sub(r"\*\*(.+?)\*\*", _button, lesson.plan.read_text(encoding="utf-8"))
    left, right = map(art_url, lesson.pictures)
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8">'
        f"<title>{escape(lesson.title)}</title>"
        f"<style>:root {{ --left: url({left}); --right: url({right}) }}{_STYLE}</style>\n"
        f"{MarkdownIt().render(text)}"
    )


def _button(bold: re.Match[str]) -> str:
    english = bold[1]
    return bold[0] if _(english) == english else f"**{_(english)}** ({english})"
