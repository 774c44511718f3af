"""How often the host repeats itself, and how long its lines take to say."""

import wave
from collections import Counter
from contextlib import closing, contextmanager
from functools import cache
from io import BytesIO
from itertools import product
from unittest.mock import patch

from companion.core.clock import SECOND
from companion.core.words import ENGLISH, LANGUAGES
from companion.games.durian.check_scene import Beat, Count, Step, scene_length
from companion.games.durian.host.check import tell_beat
from companion.games.durian.rules.cards import DO_NOTHING, FRUITS, GORILLAS
from companion.screen.lines import Memory
from companion.sound.studio import sentences
from companion.sound.voices import Voices
from tests.bench.figures import Figure
from tests.support.hearing import hear_family

MATCHES = (
    ("monkeyland", ["fair:0"] * 2, {"monkeys": "8", "tokens": "screen"}),
    ("monkeyland", ["forgetful", "fair", "fair"], {"tokens": "tagged"}),
    ("monkeyland", ["fair"] * 2, {"adventure": "11"}),
    ("durian", ["beginner", "odds"], {"mood": "changing"}),
    ("durian", ["beginner"] * 5, {}),
)


@contextmanager
def overhearing():
    """Gives a list of each line that is used, with its words. A worn-out line has none."""
    said, use = [], Memory.use

    def note(memory, line, *is_ready):
        said.append((line, use(memory, line, *is_ready)))
        return said[-1][1]

    with patch.object(Memory, "use", note):
        yield said


def matches(seeds, language):
    for seed in range(seeds):
        for game, minds, options in MATCHES:
            with overhearing() as said:
                hear_family(game, minds, seed, language, **options)
            yield said


def is_turn_prompt(line):
    """Of those after the first round, which are the host's own."""
    return not line.is_news and len(line.wordings) > 1


def check_lines():
    """Each wording that a beat of the manager's check may have, with the beat's seconds."""
    fruits = [(fruit,) for fruit in FRUITS]
    counts = [Count(each, asked, stock) for each in fruits for asked in (3, 7) for stock in (0, 6)]
    beats = [Beat(step, count) for step in Step if step < Step.SHRUG for count in counts]
    beats += [Beat(Step.SHRUG, gorilla=gorilla) for gorilla in GORILLAS]
    beats += [Beat(Step.TWIST, gorilla=g, cancelled=12) for g in GORILLAS if g != DO_NOTHING]
    for beat in beats:
        for wordings in product(*(line.wordings for line in tell_beat(beat))):
            yield " ".join(wordings), scene_length([beat]) / SECOND


def measure(seeds=4):
    heard = [*matches(seeds, ENGLISH)]
    most = max(
        max(Counter(words for line, words in said if words and not line.is_call).values())
        for said in heard
    )
    yield Figure(f"Most times that a line is said, in {len(heard)} matches", most, at_most=4)
    prompts = [words for said in heard for line, words in said if is_turn_prompt(line)]
    yield Figure(f"Turn prompts left unsaid as worn out, of {len(prompts):,}", prompts.count(""))
    with closing(Voices()) as voices:

        @cache
        def seconds(language, words):
            total = 0
            for sentence in sentences(language, [words]):
                with wave.open(BytesIO(voices.record(*sentence))) as wav:
                    total += wav.getnframes() / wav.getframerate()
            return total

        overruns = {words: seconds(ENGLISH, words) - beat for words, beat in check_lines()}
        print(f"  {max(overruns, key=overruns.get)}")
        label = f"The most that an English line outlasts its beat of the check, of {len(overruns)}"
        yield Figure(label, max(overruns.values()), "s", 0.3)
        for language in LANGUAGES:
            said = (each for match in matches(1, language) for each in match)
            wordings = {
                words for line, _ in said if is_turn_prompt(line) for words in line.wordings
            }
            longest = max(sorted(wordings), key=lambda words: seconds(language, words))
            print(f"  {longest}")
            label = f"The longest turn prompt, of {len(wordings)}: {voices.name(language)}"
            yield Figure(label, seconds(language, longest), "s", 2)
