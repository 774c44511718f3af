import threading
from unittest.mock import Mock

import pytest

from companion.core.errors import CompanionError
from companion.core.words import LANGUAGE, LANGUAGES, _, speaking
from companion.session.commands import Remember
from companion.sound import voices
from companion.sound.natural_voice import NATURAL_VOICES
from companion.sound.voices import Stage, Status, Voices
from tests.screen.proof import Proof
from tests.screen.test_whole_matches import Buttons, Keyboard, Mouse
from tests.sound.tape import soon


@pytest.fixture(autouse=True)
def readable(monkeypatch):
    monkeypatch.setattr("companion.screen.app.Canvas", Proof)


def shown(people):
    people.wait(0.2)
    return " ".join(text for text, *_where in people.app.frame.canvas.texts)


@pytest.mark.parametrize("kind", [Mouse, Keyboard, Buttons])
def test_the_jungle_is_heard_only_in_play_and_has_its_own_switch(sit, kind):
    hands = kind(people := sit("durian"))
    assert people.ears.tension == 0
    people.click("pause", "settings")
    assert people.ears.tension is None
    hands.use("background")
    people.click("back", "resume")
    assert people.ears.tension is None
    people.ears.news()
    people.click("bell")
    assert "bell" in people.ears.news()


@pytest.mark.parametrize("kind", [Mouse, Keyboard, Buttons])
def test_the_voice_of_the_tables_language_is_downloaded_when_asked_for(
    sit, kind, monkeypatch, tmp_path
):
    asked, go_on = [], threading.Event()

    def fetch(voice, progress):
        asked.append(voice)
        if len(asked) == 1:
            raise CompanionError("No internet here.")
        progress(0.42)
        go_on.wait(60)
        voice.model.parent.mkdir(parents=True)
        voice.model.touch()

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(voices, "has_piper", lambda: True)
    monkeypatch.setattr(voices, "fetch", fetch)
    hands = kind(people := sit())
    people.link.send(Remember(LANGUAGE, "de"))
    for name in ("settings", "natural-voice"):
        hands.use(name)
    assert asked == []
    hands.use("download")
    assert soon(lambda: "No internet here." in shown(people))
    hands.use("download")
    assert soon(lambda: "42%" in shown(people))
    go_on.set()
    assert soon(lambda: "Thorsten" in shown(people) and "done" in people.controls)
    assert asked == [NATURAL_VOICES["de"]] * 2
    assert people.ears.news() == ["Hallo! Spielen wir eine Partie im Dschungel?"]


def test_without_piper_the_settings_say_how_to_get_it(sit, monkeypatch):
    monkeypatch.setattr(voices, "has_piper", lambda: False)
    monkeypatch.setattr("companion.screen.scenes.natural_voice.extra_command", "get-{}".format)
    people = sit()
    people.click("settings", "natural-voice")
    assert "get-voice" in shown(people)
    assert "download" not in people.controls


def test_the_voice_warms_up_in_the_menu_and_again_for_another_language(sit):
    people = sit()
    assert "expect" in [entry.call for entry in people.ears.entries()]
    people.link.send(Remember(LANGUAGE, "fr"))
    people.wait()
    assert "expect" in [entry.call for entry in people.ears.entries()]


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_stage_fits_the_screen_in_every_language(sit, code, monkeypatch):
    people = sit()
    people.link.send(Remember(LANGUAGE, code))
    people.click("settings")
    with speaking(code):
        offline = _("There is no connection to the website with the voices: {reason}.")
    failure = offline.format(reason="Temporary failure in name resolution")
    for stage in Stage:
        monkeypatch.setattr(Voices, "status", Mock(return_value=Status(stage, 1, failure)))
        for control in ("natural-voice", "back"):
            people.click(control)
            assert [*people.app.frame.canvas.faults()] == []
