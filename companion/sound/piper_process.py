"""The program that runs Piper: `python -m companion.sound.piper_process MODEL`.

It answers each line of text with a line that holds a length, and then a WAV file of that length.
It ends when its input does, so it cannot outlive the game.
"""

import os
import sys
import wave
from io import BytesIO

# A little slower and steadier than the voice's own way, which is easier to follow.
_PACE, _VARIETY = 1.1, 0.4
# Quieter than this, out of 1, is the silence before and after the words.
_SILENCE = 0.02
# In seconds: how much of that silence is kept.
_BEFORE, _AFTER = 0.02, 0.12


def main(model: str) -> None:
    if sys.platform != "win32":
        os.nice(10)  # The readers and the screen come first, even while Piper loads.
    import numpy
    from piper import PiperVoice, SynthesisConfig

    voice = PiperVoice.load(model)
    manner, rate = (
        SynthesisConfig(length_scale=_PACE, noise_scale=_VARIETY),
        voice.config.sample_rate,
    )
    for line in sys.stdin.buffer:
        file = BytesIO()
        with wave.open(file, "wb") as wav:
            wav.setparams((1, 2, rate, 0, "NONE", ""))
            for chunk in voice.synthesize(line.decode().strip(), manner):
                loud = numpy.flatnonzero(abs(chunk.audio_float_array) > _SILENCE)
                if loud.size:
                    words = slice(
                        max(0, loud[0] - int(_BEFORE * rate)), loud[-1] + int(_AFTER * rate)
                    )
                    wav.writeframes(chunk.audio_int16_array[words].tobytes())
        sys.stdout.buffer.write(b"%d\n%b" % (file.tell(), file.getvalue()))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1])
