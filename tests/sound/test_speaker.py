"""The real speaker and SDL's real mixer, heard on a tape."""

import threading

import numpy
import pytest

from companion.sound import speech_queue, workshop
from companion.sound.background import LAYERS
from companion.sound.effects import SCORES
from companion.sound.speaker import Speaker
from companion.sound.voices import Voices
from companion.sound.waves import as_wav, sung
from tests.sound.tape import RATE, soon

# The stand-in voice hums each sentence on its own note, far above the background.
NOTES = {"One.": 118, "Two.": 119, "Slow.": 120, "Long.": 121}


@pytest.fixture(autouse=True)
def slow_sentence(monkeypatch):
    """Set it to let "Slow." be recorded."""
    done = threading.Event()

    def hum(self, language, words):
        if words == "Slow.":
            done.wait(60)
        seconds = 20 if words == "Long." else 0.2
        return as_wav(sung((NOTES[words],) * 2, seconds), 1) if words in NOTES else b""

    monkeypatch.setattr(Voices, "record", hum)
    return done


def said(samples):
    """The sentences that were hummed, in order."""
    heard, size = [], RATE // 20
    for start in range(0, len(samples) - size, size):
        spectrum = abs(numpy.fft.rfft(samples[start : start + size])) / size
        for words, note in NOTES.items():
            pitch = round(440 * 2 ** ((note - 69) / 12) / 20)
            if spectrum[pitch] > 0.05 and words not in heard[-1:]:
                heard.append(words)
    return heard


def strength(samples, low, high):
    spectrum = abs(numpy.fft.rfft(samples))
    pitches = numpy.fft.rfftfreq(len(samples), 1 / RATE)
    return numpy.linalg.norm(spectrum[(low < pitches) & (pitches < high)])


def test_an_effect_is_heard_at_the_chosen_volume_and_not_when_muted(speaker, tape):
    speaker.volume = 0
    speaker.play("bell")
    speaker.say("One.")
    speaker.volume = 0.5
    speaker.play("tap")
    assert soon(lambda: tape.peak)
    tape.next(0.2)
    assert tape.peak == pytest.approx(0.5 * SCORES["tap"].peak, rel=0.1)


def test_sentences_follow_one_another_and_one_that_fails_is_passed_over(speaker, tape):
    speaker.say("One. Mumble.")
    speaker.say("Two.")
    assert soon(lambda: said(tape.samples) == ["One.", "Two."])


def test_a_line_that_is_out_of_date_when_it_is_ready_is_never_said(speaker, tape, slow_sentence):
    speaker.say("Slow. One.")
    tape.next(0.1)
    speaker.hush()
    speaker.say("Two.")
    tape.next(0.1)
    slow_sentence.set()
    assert soon(lambda: said(tape.samples))
    tape.next(0.4)
    assert said(tape.samples) == ["Two."]


def test_a_sentence_that_takes_too_long_is_dropped_and_holds_up_nothing(
    speaker, tape, slow_sentence, monkeypatch
):
    speaker.say("One.")
    assert soon(lambda: said(tape.samples))
    monkeypatch.setattr(speech_queue, "PATIENCE_SECONDS", 0.1)
    speaker.expect([["Slow."]])
    speaker.say("Slow. One.")
    speaker.play("tick")
    assert soon(lambda: (abs(tape.samples) > 0.55).sum() > 0.09 * RATE)
    slow_sentence.set()
    tape.next(0.4)
    assert said(tape.samples) == ["One."]


@pytest.mark.slow
def test_the_background_tightens_ducks_under_speech_and_goes(speaker, tape, monkeypatch):
    # On a busy machine, so long a hum is slow to make.
    monkeypatch.setattr(speech_queue, "PATIENCE_SECONDS", 60)

    def drums():
        """Over one whole loop of theirs, so that it is the same wherever it begins."""
        return strength(tape.next(1.2), 140, 175)

    speaker.tension = 0
    assert soon(lambda: tape.peak > 0.015)
    calm = drums()
    speaker.tension = 1
    assert soon(lambda: abs(tape.samples[-RATE:]).max() > 0.15)
    tight = drums()
    speaker.say("Long.")
    assert soon(lambda: said(tape.samples[-RATE:]))
    assert tight > 2 * calm
    assert 0.15 < drums() / tight < 0.45
    speaker.hush()
    speaker.tension = None
    assert soon(lambda: not tape.samples[-RATE // 2 :].any())


@pytest.mark.slow
@pytest.mark.parametrize("speech_first", [True, False])
def test_every_sound_at_once_at_full_volume_does_not_clip(speaker, tape, speech_first):
    for score in (*SCORES.values(), *(layer.score for layer in LAYERS)):
        workshop.wav(score)
    speaker.tension = 1
    speaker.expect([["Long."]])
    if speech_first:
        speaker.say("Long.")
        assert soon(lambda: said(tape.samples))
    for effect in SCORES:
        speaker.play(effect)
    if not speech_first:
        speaker.say("Long.")
    assert soon(lambda: said(tape.samples))
    tape.next(1)
    assert 0.6 < tape.peak < 0.99


def test_what_the_mixer_cannot_read_is_passed_over(speaker, tape, monkeypatch):
    hum = Voices.record
    monkeypatch.setattr(Voices, "record", lambda *asked: hum(*asked) or b"no sound at all")
    speaker.say("Mumble. One.")
    assert soon(lambda: said(tape.samples) == ["One."])


def test_no_audio_device_is_no_error(monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    speaker = Speaker()
    speaker.tension = 1
    speaker.play("hit")
    speaker.say("One.")
    speaker.close()
    assert capfd.readouterr().err == ""
