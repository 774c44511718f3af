"""How much of the host's English a speech recogniser gets wrong. It stands in for a listener."""

import wave
from contextlib import closing
from importlib.util import find_spec
from io import BytesIO
from random import Random

import numpy

from companion.cli.voice import voice
from companion.screen.display import open_window
from companion.sound import system_voice
from companion.sound.studio import sentences
from companion.sound.voices import Voices
from tests.bench.bench_voice import GAMES
from tests.bench.figures import Figure
from tests.screen.people import SMALLEST
from tests.sound.family import NAMES, family_match, lines_in

MODEL, MODEL_RATE = "openai/whisper-base", 16_000
# Every other line holds a name, so with one family the figure would be about its three names.
FAMILIES = (NAMES, ("Olivia", "Liam", "Emma"), ("Noah", "Charlotte", "Oliver"))


def host_lines(count):
    """As many from each game, drawn from all the different lines of three matches."""
    window = open_window(SMALLEST, fullscreen=False)
    for game in GAMES:
        matches = (family_match(window, game, *each) for each in enumerate(FAMILIES))
        said = {line for match in matches for line in lines_in(match)}
        yield from Random(0).sample(sorted(said), count // len(GAMES))


def spoken(line, record):
    """A sentence at a time, as the table says it, with a moment of quiet on each side."""
    parts = []
    for sentence in sentences("en", [line]):
        with wave.open(BytesIO(record(*sentence))) as wav:
            samples = numpy.frombuffer(wav.readframes(wav.getnframes()), "<i2") / 32_768
            length = len(samples) * MODEL_RATE // wav.getframerate()
            parts.append(numpy.fft.irfft(numpy.fft.rfft(samples), length) * length / len(samples))
    return numpy.pad(numpy.concatenate(parts), MODEL_RATE // 4)


def measure(count=50):
    if not find_spec("transformers"):
        print("  Not measured. Run `./setup.sh bench whisper`.")
        return
    voice("en")
    import jiwer
    from transformers import WhisperForConditionalGeneration, WhisperProcessor

    ears = WhisperProcessor.from_pretrained(MODEL)
    model = WhisperForConditionalGeneration.from_pretrained(MODEL)
    lines = [*host_lines(count)]

    def plain(text):
        return ears.tokenizer.normalize(text.replace("…", "."))

    def written_down(sound):
        features = ears(sound, sampling_rate=MODEL_RATE, return_tensors="pt").input_features
        tokens = model.generate(features, language="en", max_length=60)
        return ears.decode(tokens[0], skip_special_tokens=True)

    def words_wrong(record):
        heard = [written_down(spoken(line, record)) for line in lines]
        for line, words in zip(lines, heard, strict=True):
            if plain(line) != plain(words):
                print(f"    {line} → {words}")
        return 100 * jiwer.wer([*map(plain, lines)], [*map(plain, heard)])

    words = sum(len(plain(line).split()) for line in lines)
    with closing(Voices()) as voices:
        label = f"Words wrong, of {words} in {len(lines)} lines: the natural voice"
        yield Figure(label, words_wrong(voices.record), "%", 8)
    espeak = words_wrong(lambda *sentence: system_voice.record("espeak-ng", *sentence))
    yield Figure("  espeak-ng", espeak, "%")
