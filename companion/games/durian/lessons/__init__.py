"""Durian's lessons."""

from companion.games.durian.lessons import probability, robots

LESSONS = [probability.LESSON, robots.LESSON]
