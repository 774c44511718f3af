"""The program that runs Piper: `python -m companion.sound.piper_process MODEL`.

It answers each line of text with a line that holds a length, and then a WAV file of that length.
It ends when its input does, so it cannot outlive the game.
"""

import os
import re
import sys
import wave
from collections.abc import Callable
from io import BytesIO

# Steadier than a voice's own way, in its sounds and in their lengths, which is easier to follow.
_VARIETY, _RHYTHM = 0.4, 0.333
# Quieter than this, out of 1, is the silence before and after the words.
_SILENCE = 0.01
# In seconds: how much of that silence is kept.
_BEFORE, _AFTER = 0.02, 0.1


def american(text: str, phonemize: Callable[[str], list[list[str]]]) -> list[list[str]]:
    """The English voice is American, but learnt from British phonemes, which drop the r.

    So it puts one in where there is none: "Anner", "banarner". These are sounds that never had one.
    """
    sentences = ["".join(phonemes) for phonemes in phonemize(text)]
    for word in re.findall(r"\w\w+ah?s?\b", text):
        british = "".join(phonemes for sentence in phonemize(word) for phonemes in sentence)
        mended = re.sub("ə(?=z?$)", "ɐ", british).replace("nˈɑːn", "nˈan")
        sentences = [sentence.replace(british, mended) for sentence in sentences]
    return [list(sentence) for sentence in sentences]


def main(model: str) -> None:
    if sys.platform != "win32":
        os.nice(5)  # The readers and the screen come first, even while Piper loads.
    import numpy
    from piper import PiperVoice, SynthesisConfig

    voice = PiperVoice.load(model)
    rate, is_english = voice.config.sample_rate, voice.config.espeak_voice == "en"
    manner = SynthesisConfig(noise_scale=_VARIETY, noise_w_scale=_RHYTHM)
    for line in sys.stdin.buffer:
        text, file = line.decode().strip(), BytesIO()
        with wave.open(file, "wb") as wav:
            wav.setparams((1, 2, rate, 0, "NONE", ""))
            for phonemes in (
                american(text, voice.phonemize) if is_english else voice.phonemize(text)
            ):
                ids = voice.phonemes_to_ids(phonemes)
                sound = numpy.asarray(voice.phoneme_ids_to_audio(ids, manner))
                sound /= abs(sound).max()
                first, last = numpy.flatnonzero(abs(sound) > _SILENCE)[[0, -1]]
                words = sound[max(0, first - int(_BEFORE * rate)) : last + int(_AFTER * rate)]
                wav.writeframes((32_767 * words).astype("<i2").tobytes())
        sys.stdout.buffer.write(b"%d\n%b" % (file.tell(), file.getvalue()))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1])
