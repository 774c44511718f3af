import threading
from itertools import combinations

import numpy
import pytest

from companion.games.durian.rules.cards import FRUITS as DURIAN_FRUITS
from companion.games.monkeyland.rules.pieces import FRUITS as MONKEYLAND_FRUITS
from companion.sound import workshop
from companion.sound.background import LAYERS
from companion.sound.effects import SCORES, fruit_sound
from companion.sound.waves import RATE, as_wav

FRUITS = sorted({*DURIAN_FRUITS, *MONKEYLAND_FRUITS})


def samples(score):
    return numpy.frombuffer(workshop.wav(score)[44:], "<i2") / 32_767


@pytest.mark.parametrize("effect", SCORES)
def test_an_effect_is_audible_on_a_small_speaker_short_and_free_of_clicks(effect):
    sound = samples(SCORES[effect])
    assert 0.3 < abs(sound).max() < 0.95
    assert len(sound) < 3 * RATE
    assert max(abs(sound[0]), *abs(sound[-10:])) < 0.01
    power = abs(numpy.fft.rfft(sound)) ** 2
    assert power[numpy.fft.rfftfreq(len(sound), 1 / RATE) > 200].sum() > 0.3 * power.sum()


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_of_the_background_is_soft_and_loops_with_no_click(layer):
    sound = samples(layer.score)
    assert 0.002 < sound.std() < 0.02
    assert abs(sound[0] - sound[-1]) < 0.001


def test_each_fruit_has_a_short_sound_of_its_own():
    sounds = [samples(SCORES[fruit_sound(fruit)]) for fruit in FRUITS]
    assert max(map(len, sounds)) < RATE / 2
    spectra = [abs(numpy.fft.rfft(sound, RATE)) for sound in sounds]
    assert max(numpy.corrcoef(*pair)[0, 1] for pair in combinations(spectra, 2)) < 0.7


def test_an_owners_own_fruits_borrow_sounds():
    borrowed = {fruit_sound(fruit) for fruit in ("kiwi", "apple", "груша", "bell", "lychee")}
    assert len(borrowed) > 1
    assert borrowed <= set(FRUITS)


@pytest.mark.slow
def test_the_workshop_sends_every_sound_under_its_own_name(monkeypatch):
    monkeypatch.setattr(workshop, "_made", {})
    monkeypatch.setattr(workshop, "as_wav", None)
    workshop.make_all(threading.Event())
    for score in (SCORES["tap"], SCORES["roar"], LAYERS[-1].score):
        assert workshop.wav(score) == as_wav(score.make(), score.peak)
