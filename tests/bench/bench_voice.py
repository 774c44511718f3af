"""The natural voice: is a line ready in time, does it start at once, and does anything clip?"""

import os
import wave
from collections import deque
from contextlib import closing
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from unittest.mock import patch

from companion.cli.voice import voice
from companion.core.clock import SECOND
from companion.files.recordings import Recordings
from companion.screen.display import open_window
from companion.sound.effects import SCORES
from companion.sound.speaker import Speaker
from companion.sound.speech_queue import SpeechQueue
from companion.sound.studio import Studio, sentences
from companion.sound.voices import Voices
from tests.bench.bench_screen import SIZE, fullest_check, seconds
from tests.bench.figures import Figure, percentile_95
from tests.sound.family import family_match, lines_in, match_from_the_line_up
from tests.sound.tape import Tape, soon

GAMES = ("monkeyland", "durian")
SLOWER = 10
TICK = 0.02
# To enter three names, in the very first match.
SECONDS_ON_THE_LINE_UP = 30


class SlowTable:
    """The real studio and queue hear a match's diary, on a clock that runs on as Piper records.

    It is their voice, and their mixer too.
    """

    warming_up = False

    def __init__(self, voices, folder, diary):
        self.name, self._voices = voices.name, voices
        self._studio = Studio(self, Recordings(folder))
        self._queue = SpeechQueue(self, self)
        self._diary = deque(diary)
        self._now = self._speaks_until = diary[0].at / SECOND
        # The sentences of each line, and by identity those whose turn came and that were late.
        self._lines, self._came, self._late = [], set(), set()

    def play(self):
        """For each line whose turn came: whether all of it was ready."""
        while self._diary or self._queue.busy:
            self._pass(TICK)
            self._studio.due = self.due
            self._studio.record_next()
        lines = [{*map(id, line)} for line in self._lines]
        return [not line & self._late for line in lines if line & self._came]

    def _pass(self, duration):
        end = self._now + duration
        while self._now < end:
            self._now += TICK
            while self._diary and self._diary[0].at <= self._now * SECOND:
                self._follow(*self._diary.popleft()[1:])
            self._queue.tend(self._now)

    def _follow(self, call, value):
        if call == "hush":
            self._queue.hush()
        elif call == "expect":
            self._studio.expected = tuple(sentences("en", value))
        elif call == "say":
            self._lines.append(sentences("en", [value]))
            self._queue.add(self._lines[-1])

    def record(self, language, words):
        began, wav = perf_counter(), self._voices.record(language, words)
        self._pass(SLOWER * (perf_counter() - began))
        return wav

    def recording(self, sentence):
        self._came.add(id(sentence))
        if (wav := self._studio.recording(sentence)) is None:
            self._late.add(id(sentence))
        return wav

    @property
    def speaking(self):
        return self._now < self._speaks_until

    def speak(self, wav):
        with wave.open(BytesIO(wav)) as file:
            self._speaks_until = self._now + file.getnframes() / file.getframerate()

    def hush(self):
        self._speaks_until = self._now


def readiness(window, matches):
    with closing(Voices()) as voices:
        voices.record("en", "Hello.")
        for game in GAMES:
            with TemporaryDirectory() as folder:
                diaries = [match_from_the_line_up(window, game, 0, SECONDS_ON_THE_LINE_UP)]
                diaries += [family_match(window, game, seed) for seed in range(1, matches)]
                first, *later = [SlowTable(voices, Path(folder), each).play() for each in diaries]
            ready = [line for match in (first, *later) for line in match]
            label = f"{game.title()}: lines ready in time, of {len(ready)} in {matches} matches"
            yield Figure(label, 100 * sum(ready) / len(ready), "%", at_least=95)
            label = f"  in the first, with nothing recorded before its line-up, of {len(first)}"
            yield Figure(label, 100 * sum(first) / len(first), "%", at_least=95)


def starts(speaker, tape, lines):
    """From the call that follows a frame's flip, to the first sound that SDL hands on."""
    for line in lines:
        speaker.hush()
        assert soon(lambda: not tape.next(0.1).any())
        sleep(Random(line).random() / 40)
        before, began = tape.length, perf_counter()
        speaker.say(line)
        while not tape.since(before).any():
            sleep(0.001)
        yield perf_counter() - began


def frames_beside_piper(window, speaker):
    """The fullest check in real time, with none of its lines recorded yet."""
    people = fullest_check(window, speaker=speaker)
    frames = []
    while not frames or people.app.frame.skippable:
        people.simulation.wait(SECOND // 60)
        frames.append(seconds(people.app.step))
        sleep(1 / 60)
    return frames


def uproar(speaker, tape, lines):
    """Lines, effects and tensions at random, at full volume."""
    random, before = Random(0), tape.length
    speaker.volume = 1
    for _ in range(400):
        speaker.play(random.choice([*SCORES]))
        if random.random() < 0.05:
            speaker.tension = random.choice([0, 0.5, 1, 1])
            speaker.say(random.choice(lines))
        sleep(random.random() / 10)
    return abs(tape.since(before)).max()


def live(window):
    lines = lines_in(family_match(window, "durian", 0))[:50]
    with TemporaryDirectory() as folder:
        tape = Tape(Path(folder, "tape"))
        driver = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": f"{folder}/tape"}
        with patch.dict(os.environ, driver), closing(Speaker(Path(folder))) as speaker:
            speaker.expect(lines)
            count = len({*sentences("en", lines)})
            assert soon(lambda: len([*Path(folder).glob("speech/*")]) >= count, 600)
            delays = [*starts(speaker, tape, lines)]
            label = f"A line that was recorded ahead starts after, p95 of {len(delays)}"
            yield Figure(label, 1000 * percentile_95(delays), "ms", 50)
            peak = uproar(speaker, tape, lines)
            yield Figure(
                "The highest peak of 400 effects over speech, where 1 clips", peak, "", 0.99
            )
            frames = frames_beside_piper(window, speaker)
            label = f"A frame of the fullest check while Piper records, p95 of {len(frames)}"
            yield Figure(label, 1000 * percentile_95(frames), "ms", 4)
            yield Figure("  the slowest", 1000 * max(frames), "ms")


def measure(matches=3):
    voice("en")
    window = open_window(SIZE, fullscreen=False)
    yield from readiness(window, matches)
    yield from live(window)
