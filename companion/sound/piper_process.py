"""The program that runs Piper: `python -m companion.sound.piper_process MODEL`.

It answers each line of text with a line that holds a length, and then a WAV file of that length.
It ends when its input does, so it cannot outlive the game.
"""

import os
import re
import sys
import wave
from collections.abc import Callable
from functools import partial
from io import BytesIO

# The English voice read books to adults, and is too quick for short lines and for children.
_ENGLISH_LENGTH = 1.2
# Quieter than this, out of 1, is silence.
_SILENCE = 0.005
# In seconds: how much silence is kept around a phrase. A book reader rests long at each comma.
_BEFORE, _AFTER = 0.02, 0.1


def clear_english(text: str, phonemize: Callable[[str], list[list[str]]]) -> list[list[str]]:
    """Phonemes that the English voice says well.

    It is American, but learnt from British phonemes, which drop the r. So it puts one in where
    there is none: "Anner", "banarner". It also swallows a first sound that has no pause before it.
    """
    sentences = ["".join(phonemes) for phonemes in phonemize(text)]
    for word in re.findall(r"\w\w+ah?s?\b", text):
        british = "".join(phonemes for sentence in phonemize(word) for phonemes in sentence)
        mended = re.sub("ə(?=z?$)", "ʌ", british.replace("ˈiə", "ˈiːə")).replace("nˈɑːn", "nˈan")
        sentences = [sentence.replace(british, mended) for sentence in sentences]
    return [[" ", *sentence.replace("ʲ", "")] for sentence in sentences]


def main(model: str) -> None:
    if sys.platform != "win32":
        os.nice(5)  # The readers and the screen come first, even while Piper loads.
    # Piper's engine would otherwise report each use to its maker, over the internet.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import numpy
    from piper import PiperVoice, SynthesisConfig

    voice = PiperVoice.load(model)
    rate = voice.config.sample_rate
    before, after = int(_BEFORE * rate), int(_AFTER * rate)
    # A voice that leaves nothing to chance is easier to follow, and a bad take would be kept.
    manner = SynthesisConfig(noise_scale=0, noise_w_scale=0)
    phonemize: Callable[[str], list[list[str]]] = voice.phonemize
    if voice.config.espeak_voice == "en":
        phonemize = partial(clear_english, phonemize=phonemize)
        manner.length_scale = _ENGLISH_LENGTH
    for line in sys.stdin.buffer:
        # With no full stop, a voice mumbles on.
        text, file = line.decode().strip().replace("…", "."), BytesIO()
        with wave.open(file, "wb") as wav:
            wav.setparams((1, 2, rate, 0, "NONE", ""))
            for phonemes in phonemize(text):
                ids = voice.phonemes_to_ids(phonemes)
                sound = numpy.asarray(voice.phoneme_ids_to_audio(ids, manner))
                sound /= abs(sound).max()
                loud = numpy.flatnonzero(abs(sound) > _SILENCE)
                pauses = numpy.flatnonzero(numpy.diff(loud) > before + after)
                for phrase in numpy.split(loud, pauses + 1):
                    words = sound[max(0, phrase[0] - before) : phrase[-1] + after]
                    wav.writeframes((32_767 * words).astype("<i2").tobytes())
        sys.stdout.buffer.write(b"%d\n%b" % (file.tell(), file.getvalue()))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1])
