"""How much of the host's English a speech recogniser gets wrong. It stands in for a listener."""

import wave
from contextlib import closing
from importlib.util import find_spec
from io import BytesIO
from random import Random
from statistics import median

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
DRAWS, TARGET = 1_000, 8
# Every other line holds a name, so with one family the figure would be about its three names.
FAMILIES = (NAMES, ("Olivia", "Liam", "Emma"), ("Noah", "Charlotte", "Oliver"))


def host_lines():
    """All the different lines of three matches of each game."""
    window = open_window(SMALLEST, fullscreen=False)
    matches = (family_match(window, game, *each) for game in GAMES for each in enumerate(FAMILIES))
    return sorted({line for match in matches for line in lines_in(match)})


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
    lines = host_lines()

    def plain(text):
        return ears.tokenizer.normalize(text.replace("…", "."))

    def written_down(sound):
        features = ears(sound, sampling_rate=MODEL_RATE, return_tensors="pt").input_features
        tokens = model.generate(features, language="en", max_length=60)
        return ears.decode(tokens[0], skip_special_tokens=True)

    def said_and_heard(record):
        return [(plain(line), plain(written_down(spoken(line, record)))) for line in lines]

    def words_wrong(pairs):
        return 100 * jiwer.wer([said for said, _ in pairs], [heard for _, heard in pairs])

    with closing(Voices()) as voices:
        natural = said_and_heard(voices.record)
    for said, heard in natural:
        if said != heard:
            print(f"    {said} → {heard}")
    draws = [words_wrong(Random(seed).sample(natural, count)) for seed in range(DRAWS)]
    yield Figure(f"Words wrong in all {len(lines)} lines", words_wrong(natural), "%", TARGET)
    yield Figure(f"  in {count} lines, the median of {DRAWS:,} draws", median(draws), "%", TARGET)
    yield Figure("  in the worst draw", max(draws), "%")
    yield Figure(f"Draws with more than {TARGET}% wrong", sum(each > TARGET for each in draws))
    espeak = said_and_heard(lambda *sentence: system_voice.record("espeak-ng", *sentence))
    yield Figure("Words wrong in all lines with espeak-ng", words_wrong(espeak), "%")
