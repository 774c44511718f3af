"""Plays a frame's sound cues and speaks its lines, but only those that are new."""

from collections.abc import Hashable

from companion.screen import Frame
from companion.sound.speaker import Speaker


class Announcer:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._values: dict[str, Hashable] = {}
        self._lines: list[str] = []
        self._revision: int | None = None

    def follow(self, frame: Frame) -> None:
        match = frame.view.match
        undone = bool(match and match.rewound) and frame.view.revision != self._revision
        self._revision = frame.view.revision
        self._speaker.output = frame.preferences.output
        self._speaker.volume = frame.preferences.loudness
        self._play(frame, quietly=undone)
        self._speak(frame.lines if frame.preferences.voice else [], quietly=undone)

    def _play(self, frame: Frame, quietly: bool) -> None:
        for name, (value, effect) in frame.cues.items():
            if effect and value and value != self._values.get(name, value) and not quietly:
                self._speaker.play(effect)
            self._values[name] = value

    def _speak(self, lines: list[str], quietly: bool) -> None:
        news = [line for line in lines if line not in self._lines]
        if self._lines and (quietly or not lines):
            self._speaker.hush()
        elif news and not quietly:
            self._speaker.say(" ".join(news))
        self._lines = lines
