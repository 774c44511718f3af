import os
import shutil
import sys
import time

import pygame
import pytest

from companion.core.words import LANGUAGES, speaking
from companion.sound.effects import RATE, SCORES, render
from companion.sound.speaker import Speaker
from companion.sound.voice import Voice

posix_only = pytest.mark.skipif(sys.platform != "linux", reason="the stand-in is a shell script")


@pytest.mark.parametrize("effect", SCORES)
def test_an_effect_is_audible_short_and_free_of_clicks(effect):
    samples = render(effect)
    assert 10_000 < max(map(abs, samples)) < 32_000
    assert len(samples) < 3 * RATE
    assert max(abs(samples[0]), *map(abs, samples[-10:])) < 300


@pytest.mark.parametrize(("volume", "played"), [(0.5, [0.5]), (0, [])])
def test_an_effect_reaches_the_mixer_at_the_chosen_volume(monkeypatch, volume, played):
    heard = []

    class Sound(pygame.mixer.Sound):
        def play(self):
            heard.append(self.get_volume())

    monkeypatch.setattr(pygame.mixer, "Sound", Sound)
    speaker = Speaker()
    speaker.volume = volume
    speaker.play("bell")
    speaker.close()
    assert heard == played


def test_no_audio_device_and_no_voice_is_no_error(monkeypatch, tmp_path, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    monkeypatch.setenv("PATH", str(tmp_path))
    speaker = Speaker()
    speaker.play("hit")
    speaker.say("Hello")
    speaker.close()
    assert not speaker.has_voice
    assert capfd.readouterr().err == ""


@posix_only
@pytest.mark.parametrize(
    ("platform", "name", "heard"),
    [
        ("linux", "espeak-ng", "--stdin --stdout -b 1 -s 150 -a 40 -v en\n-w $(Zoë)   h@]]"),
        ("darwin", "say", "\n[[volm 0.4]]-w $(Zoë)   h@]]"),
    ],
)
def test_a_name_reaches_the_voice_as_plain_words(monkeypatch, tmp_path, platform, name, heard):
    program, notes = tmp_path / name, tmp_path / "heard"
    program.write_text(f'#!/bin/sh\ncd "{tmp_path}"; (echo "$@"; cat) >part; mv part heard\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(sys, "platform", platform)
    voice = Voice()
    voice.say("-w $(Zoë) [[h@]]", 0.4)
    for _ in range(3_000):
        time.sleep(0 if notes.exists() else 0.01)
    voice.hush()
    assert notes.read_text(encoding="utf-8") == heard


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_espeak_has_a_voice_of_its_own_for_each_language():
    recordings = {Voice().say("1, 2, 3", 1, language) for language in LANGUAGES}
    assert len(recordings) == len(LANGUAGES)
    assert all(len(wav) > 10_000 for wav in recordings)


@posix_only
def test_the_speaker_asks_a_mac_for_a_voice_in_the_present_language(monkeypatch, tmp_path):
    program, notes = tmp_path / "say", tmp_path / "heard"
    (tmp_path / "voices").write_text("Al en_US # Hi\nEd (German) de_DE # Ja\nAnna   de_DE # Ja\n")
    program.write_text(
        f'#!/bin/sh\ncd "{tmp_path}"; [ "$2" = "?" ] && exec cat voices\n'
        'echo "$@" >part; cat >words; mv part heard\n'
    )
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(sys, "platform", "darwin")
    speaker = Speaker()
    with speaking("de"):
        speaker.say("Hallo")
    for _ in range(3_000):
        time.sleep(0 if notes.exists() else 0.01)
    speaker.close()
    assert notes.read_text() == "-v Anna\n"
