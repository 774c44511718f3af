"""The system's voice, and the real Piper with its real English voice."""

import os
import shutil
import signal
import sys
import threading
import time
import wave
from contextlib import closing
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO

import numpy
import pytest

from companion.core.words import LANGUAGE, LANGUAGES
from companion.files.recordings import Recordings
from companion.journal.journal import Journal
from companion.sound import natural_voice
from companion.sound.natural_voice import NATURAL_VOICES
from companion.sound.piper_process import clear_english
from companion.sound.voices import Stage, Voices
from tests.sound.tape import soon

posix_only = pytest.mark.skipif(sys.platform != "linux", reason="the stand-in is a shell script")
needs_espeak = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
PROMPT = "Ana, which monkey likes the banana?"


class Hub(BaseHTTPRequestHandler):
    """Serves the server's `files` by the end of their names, less the `lost` bytes."""

    def do_GET(self):
        self.server.asked.append(self.path)
        if (file := self.server.files.get(self.path.rpartition(".")[2])) is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(file)))
        self.end_headers()
        return self.wfile.write(file[: len(file) - self.server.lost])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(monkeypatch):
    if not natural_voice.has_piper():
        pytest.skip("needs Piper")
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.lost, server.asked = {"json": b"{}", "onnx": b"A web page"}, 0, []
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def voices():
    with closing(Voices()) as voices:
        yield voices


def heard(wav):
    """Its samples from -1 to 1, and its length in seconds."""
    with wave.open(BytesIO(wav)) as file:
        samples = numpy.frombuffer(file.readframes(file.getnframes()), "<i2") / 32_767
        return samples, len(samples) / file.getframerate()


@posix_only
@pytest.mark.parametrize(
    ("platform", "name", "arguments"),
    [
        ("linux", "espeak-ng", "--stdin -w speech.wav -z -b 1 -s 150 -v de"),
        ("darwin", "say", "-o speech.wav --data-format=LEI16@22050 -v Anna"),
    ],
)
def test_a_name_reaches_the_systems_voice_as_plain_words(
    monkeypatch, tmp_path, platform, name, arguments
):
    listing = r"Al en_US # Hi\nEd (German) de_DE # Ja\nAnna   de_DE # Ja\n"
    (tmp_path / name).write_text(
        f'#!/bin/sh\n[ "$2" = "?" ] && exec printf "{listing}"\n(echo "$@"; cat) >speech.wav\n'
    )
    (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(sys, "platform", platform)
    assert Voices().record("de", "-w $(Zoë) [[h@]]").decode() == f"{arguments}\n-w $(Zoë)   h@]]"


def test_with_no_voice_nothing_is_recorded(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert Voices().record("en", PROMPT) == b""


@needs_espeak
def test_espeak_has_a_voice_of_its_own_for_each_language(voices):
    recordings = {voices.record(language, "1, 2, 3") for language in LANGUAGES}
    assert len(recordings) == len(LANGUAGES)
    assert all(heard(wav)[1] > 0.5 for wav in recordings)


def test_each_language_has_a_natural_voice_of_its_own():
    assert {code: voice.name[:2] for code, voice in NATURAL_VOICES.items()} == {
        code: code for code in LANGUAGES
    }


def test_the_english_voice_is_given_no_r_where_there_is_none(monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    espeak = pytest.importorskip("piper.phonemize_espeak").EspeakPhonemizer()
    (phonemes,) = clear_english("Mia has her water and bananas.", partial(espeak.phonemize, "en"))
    assert "".join(phonemes) == " mˈiːʌ hɐz hɜː wˈɔːtə and bɐnˈanʌz."


@pytest.mark.slow
def test_piper_begins_at_once_and_takes_any_name(voices, english_voice):
    samples, seconds = heard(voices.record("en", PROMPT))
    assert 1.5 < seconds < 3.5
    assert abs(samples[:1100]).max() > 0.01
    for name in ("Александра", "李", "🐵", "[[ˈbuː]]", "\ud800", "'; --"):
        assert heard(voices.record("en", f"Well done, {name}!"))[1] > 0.4
    assert voices.name("en") == "en_US-kristin-medium"


@pytest.mark.slow
def test_piper_keeps_no_report_for_its_engines_maker(english_model, monkeypatch, tmp_path):
    for folder in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(folder, str(tmp_path))
    for switch in ("ORT_DISABLE_TELEMETRY", "CI"):
        monkeypatch.delenv(switch, raising=False)
    assert natural_voice.can_speak(english_model)
    assert [*tmp_path.rglob("*onnxruntime*")] == []


@pytest.mark.slow
def test_piper_does_not_rest_at_a_comma(voices, english_voice):
    samples, seconds = heard(voices.record("en", "Go ahead, Di!"))
    longest_pause = numpy.diff(numpy.flatnonzero(abs(samples) > 0.005)).max()
    assert longest_pause / len(samples) * seconds < 0.15


@pytest.mark.slow
def test_a_line_of_the_real_voice_is_kept_and_heard_with_no_piper_running(
    speaker, tape, english_voice, tmp_path, monkeypatch
):
    speaker.expect([[PROMPT]])
    assert soon(lambda: [*tmp_path.glob("speech/" + "?" * 64)])
    monkeypatch.setattr(speaker.voices, "record", lambda *asked: b"")
    speaker.say(PROMPT)
    assert soon(lambda: tape.peak > 0.5)


@pytest.mark.slow
@needs_espeak
def test_when_piper_stops_the_systems_voice_says_the_line(speaker, tape, english_voice):
    english_voice.unlink()
    english_voice.write_bytes(b"damaged")
    speaker.say(PROMPT)
    assert soon(lambda: tape.peak > 0.2)
    assert speaker.voices.status("en").stage is Stage.STOPPED


@pytest.mark.slow
@posix_only
def test_a_recording_that_times_out_is_made_by_a_fresh_piper(voices, english_voice, monkeypatch):
    patience = iter([0.1, 120])
    timer = threading.Timer
    monkeypatch.setattr(natural_voice.threading, "Timer", lambda _, job: timer(next(patience), job))
    voices.warm_up("en")._process.send_signal(signal.SIGSTOP)
    assert heard(voices.record("en", PROMPT))[1] > 1.5
    assert voices.status("en").stage is Stage.READY


@pytest.mark.slow
def test_a_voice_that_keeps_failing_rests_and_comes_back_by_itself(
    speaker, english_voice, monkeypatch, tmp_path
):
    with monkeypatch.context() as overloaded:
        overloaded.setattr(natural_voice, "_PIPER_PATIENCE", 0)
        speaker.expect([[PROMPT]])
        assert soon(lambda: speaker.voices.status("en").stage is Stage.STOPPED)
    monkeypatch.setattr("companion.sound.voices.monotonic", lambda: time.monotonic() + 120)
    assert soon(lambda: Recordings(tmp_path).has("en_US-kristin-medium", PROMPT))


@pytest.mark.slow
def test_a_voice_is_fetched_with_progress_and_then_speaks(hub, voices, english_model, monkeypatch):
    settings = english_model.with_suffix(".onnx.json")
    hub.files = {"onnx": english_model.read_bytes(), "json": settings.read_bytes()}
    assert voices.status("en").stage is Stage.NOT_FETCHED
    voices.start_fetching("en")
    voices.start_fetching("en")
    assert soon(lambda: voices.status("en").progress == 1)
    assert voices.name("en") != "en_US-kristin-medium"
    assert soon(lambda: voices.name("en") == "en_US-kristin-medium")
    address = "/rhasspy/piper-voices/resolve/main/en/en_US/kristin/medium/en_US-kristin-medium"
    assert hub.asked == [f"{address}.onnx.json", f"{address}.onnx"]
    files = NATURAL_VOICES["en"].model.parent.iterdir()
    assert {file.name for file in files} == {english_model.name, settings.name}


def refuse(hub):
    del hub.files["onnx"]


def break_off(hub):
    hub.lost = 1


def go_away(hub):
    hub.shutdown()
    hub.server_close()


def send_something_else(hub):
    pass


def block_the_folder(hub):
    folder = NATURAL_VOICES["en"].model.parent
    folder.parent.mkdir(parents=True)
    folder.touch()


@needs_espeak
@pytest.mark.parametrize(
    ("mishap", "why"),
    [
        (refuse, "The website with the voices refused: error 404."),
        (break_off, "The download broke off."),
        (go_away, "There is no connection to the website with the voices: Connection refused."),
        (block_the_folder, "The voice cannot be saved: File exists."),
        pytest.param(
            send_something_else, "The voice arrived, but it cannot speak.", marks=pytest.mark.slow
        ),
    ],
)
def test_a_failed_download_says_why_and_the_present_voice_carries_on(
    hub, voices, tmp_path, mishap, why
):
    before = voices.record("en", PROMPT)
    mishap(hub)
    voices.start_fetching("en")
    assert soon(lambda: voices.status("en").failure) == why
    assert voices.record("en", PROMPT) == before != b""
    assert [*tmp_path.glob("home/companion/voices/*")] == []


def test_the_command_fetches_the_tables_language(hub, companion, tmp_path):
    with Journal(tmp_path) as journal:
        journal.remember(LANGUAGE, "fr")
    refuse(hub)
    status, _out, error = companion("voice", "--data", tmp_path)
    assert (status, error) == (2, "The website with the voices refused: error 404.\n")
    assert hub.asked[-1].endswith("/fr/fr_FR/siwis/medium/fr_FR-siwis-medium.onnx")


@pytest.mark.slow
def test_the_command_needs_no_network_for_a_voice_that_is_here(hub, companion, english_voice):
    status, out, _error = companion("voice", "EN")
    assert (status, hub.asked) == (0, [])
    assert "Kristin (LibriVox), public domain" in out


def test_the_command_names_what_is_missing(companion, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    assert "Choose from: en, de, es, fr, ru." in companion("voice", "klingon")[2]
    assert "needs Piper. Run: " in companion("voice", "en")[2]
