"""The natural voice: is a line ready in time, does it start at once, and does anything clip?"""

import os
import wave
from contextlib import closing
from functools import partial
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
from companion.sound.studio import Expected, Studio, sentences
from companion.sound.voices import Voices
from tests.bench.bench_screen import SIZE, fullest_check, seconds
from tests.bench.figures import Figure, percentile_95
from tests.screen.people import Ears
from tests.sound.family import family_match, lines_in, match_from_the_line_up
from tests.sound.tape import Tape, soon

GAMES = ("monkeyland", "durian")
SLOWER = 10
TICK = 0.02
# To enter three names, in the very first match.
LINE_UP_SECONDS = 30


class SilentMixer:
    def __init__(self, now):
        self.now = self._speaks_until = now

    @property
    def speaking(self):
        return self.now < self._speaks_until

    def speak(self, wav):
        with wave.open(BytesIO(wav)) as file:
            self._speaks_until = self.now + file.getnframes() / file.getframerate()

    def hush(self):
        self._speaks_until = self.now


class SlowSpeaker(Ears):
    """The real studio and queue, on the match's clock. It slows the voice between them."""

    warming_up = False

    def __init__(self, voices, folder, outcomes, now):
        """`outcomes` gets a list for each line: whether it was ready, each time that it was due."""
        super().__init__(now)
        self.name, self._voices, self._outcomes = voices.name, voices, outcomes
        self._studio, self._mixer = Studio(self, Recordings(folder)), SilentMixer(now() / SECOND)
        self._queue = SpeechQueue(self, self._mixer)
        self._being_recorded, self._records_until = None, 0
        # What was wanted when the studio last had nothing to do.
        self._done = None
        # By each sentence's identity: the sentence, and its line's outcome.
        self._said = {}

    def say(self, text):
        self._catch_up()
        self._outcomes.append(outcome := [])
        line = sentences("en", [text])
        self._said |= {id(sentence): (sentence, outcome) for sentence in line}
        self._queue.add(line)

    def expect(self, lines):
        self._catch_up()
        self._studio.expected = Expected("en", lines)

    def hush(self):
        self._catch_up()
        self._queue.hush()

    def is_ready(self, text):
        self._catch_up()
        return all(map(self._has, sentences("en", [text])))

    def record(self, language, words):
        began, wav = perf_counter(), self._voices.record(language, words)
        self._records_until = self._mixer.now + SLOWER * (perf_counter() - began)
        self._being_recorded = language, words
        return wav

    def recording(self, sentence):
        self._said[id(sentence)][1].append(is_ready := self._has(sentence))
        return self._studio.recording(sentence) if is_ready else None

    def _has(self, sentence):
        return self._studio.has(*sentence) and sentence != self._being_recorded

    def _catch_up(self):
        while self._mixer.now < self._now() / SECOND:
            self._mixer.now += TICK
            if self._mixer.now >= self._records_until:
                self._being_recorded = None
            self._queue.tend(self._mixer.now)
            wanted = self.due, self._studio.expected
            if not self._being_recorded and wanted != self._done:
                self._studio.due = self.due
                self._done = None if self._studio.record_next() else wanted


def in_time(match, voices, folder):
    """For each line whose turn came: whether all of it was ready."""
    outcomes = []
    match(ears=partial(SlowSpeaker, voices, Path(folder), outcomes)).hush()
    return [all(outcome) for outcome in outcomes if outcome]


def readiness(window, matches):
    with closing(Voices()) as voices:
        voices.record("en", "Hello.")
        for game in GAMES:
            first, later = [], []
            for seed in range(matches):
                with TemporaryDirectory() as folder:
                    match = partial(match_from_the_line_up, window, game, seed, LINE_UP_SECONDS)
                    first += in_time(match, voices, folder)
                    match = partial(family_match, window, game, matches + seed)
                    later += in_time(match, voices, folder)
            label = f"{game.title()}: lines ready in time, of {len(first)} in first matches"
            yield Figure(label, 100 * sum(first) / len(first), "%", at_least=95)
            label = f"  of {len(later)} in second matches"
            yield Figure(label, 100 * sum(later) / len(later), "%", at_least=95)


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
            speaker.expect([[line] for line in lines])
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
