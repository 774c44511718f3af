import pytest

from companion.sound.natural_voice import NATURAL_VOICES, has_piper
from companion.sound.speaker import Speaker
from tests.sound.tape import Tape

# Found before any test has its private folders.
ENGLISH_MODEL = NATURAL_VOICES["en"].model


@pytest.fixture(autouse=True)
def no_voices_yet(private_folders, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))


@pytest.fixture
def english_model():
    if not (has_piper() and ENGLISH_MODEL.exists()):
        pytest.skip("needs the English voice: run `companion voice en`")
    return ENGLISH_MODEL


@pytest.fixture
def english_voice(english_model):
    """The real one, as if it had been fetched."""
    model = NATURAL_VOICES["en"].model
    model.parent.mkdir(parents=True)
    for suffix in (".onnx", ".onnx.json"):
        model.with_suffix(suffix).symlink_to(english_model.with_suffix(suffix))
    return model


@pytest.fixture
def tape(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "tape"))
    return Tape(tmp_path / "tape")


@pytest.fixture
def speaker(tape, tmp_path):
    """The real one, which plays onto the tape."""
    speaker = Speaker(tmp_path)
    yield speaker
    speaker.close()
