"""Plays a frame's sound cues and speaks its lines, but only those that are new."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from companion.screen import Frame
from companion.screen.lines import Line, Memory, Speech, Talk, always_ready, plain
from companion.session.view import View
from companion.sound.speaker import Speaker


class Utterances(NamedTuple):
    # What is being said is out of date, and must stop first.
    interrupt: bool
    words: list[str]


class Teller:
    """Decides what is said, from frame to frame. It needs no voice."""

    def __init__(self, is_ready: Callable[[str], bool] = always_ready) -> None:
        self._is_ready = is_ready
        self._memory = Memory()
        self._match_key, self._records = "", 0
        self._lines: Sequence[Line] = ()

    def is_undone(self, view: View) -> bool:
        """An undo or a reopening has just happened, which is nothing to celebrate."""
        return bool(view.match and view.match.rewound) and self._has_moved_on(view)

    def tell(self, view: View, speech: Speech, talk: Talk) -> Utterances:
        undone, moved_on = self.is_undone(view), self._has_moved_on(view)
        if view.match_key != self._match_key:
            self._memory = Memory()
        self._match_key, self._records = view.match_key, _records(view)
        lines = [line for line in speech.lines if talk.allows(line)]
        if undone:
            self._memory.go_back()
        fresh = self._memory.what_is_new(speech._replace(lines=lines))
        if view.match and view.match.rewound:  # Its news is old, and now counts as told.
            fresh = [line for line in fresh if not line.is_news]
        withdrawn = any(line not in lines for line in self._lines)
        self._lines = lines
        interrupt = undone or (withdrawn and (moved_on or bool(fresh) or not lines))
        chosen = (self._memory.use(line, self._is_ready) for line in fresh)
        return Utterances(interrupt, [*filter(None, chosen)])

    def foresee(self, speech: Speech, talk: Talk) -> list[list[str]]:
        allowed = filter(talk.allows, speech.expected())
        return [*filter(None, map(self._memory.choices, allowed))]

    def _has_moved_on(self, view: View) -> bool:
        return (view.match_key, _records(view)) != (self._match_key, self._records)


def _records(view: View) -> int:
    return view.match.records if view.match else 0


class Announcer:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._teller = Teller(speaker.is_ready)
        self._values: dict[str, Hashable] = {}
        # What the speaker was last told to get ready for.
        self._foreseen: tuple[View, Hashable] | None = None

    def follow(self, frame: Frame) -> None:
        self._speaker.output = frame.preferences.output
        self._speaker.volume = frame.preferences.loudness
        self._speaker.tension = frame.speech.tension if frame.preferences.background else None
        self._play(frame, quietly=self._teller.is_undone(frame.view))
        self._speak(frame)

    def _play(self, frame: Frame, quietly: bool) -> None:
        for name, (value, effect) in frame.cues.items():
            if effect and value and value != self._values.get(name, value) and not quietly:
                self._speaker.play(effect)
            self._values[name] = value

    def _speak(self, frame: Frame) -> None:
        # A menu's sentences are no part of a match, so they never wear out.
        menu = [plain(text)._replace(is_call=True) for text in frame.lines]
        speech = frame.speech._replace(lines=[*frame.speech.lines, *menu])
        interrupt, utterances = self._teller.tell(frame.view, speech, frame.preferences.talk)
        if interrupt:
            self._speaker.hush()
        for words in utterances:
            self._speaker.say(words)
        if utterances or (frame.view, speech.occasion) != self._foreseen:
            self._foreseen = frame.view, speech.occasion
            self._speaker.expect(self._teller.foresee(speech, frame.preferences.talk))
