"""How often the host repeats itself, and how long its lines take to say."""

import wave
from collections import Counter
from contextlib import closing, contextmanager
from functools import cache, partial
from io import BytesIO
from itertools import product
from unittest.mock import patch

from companion.art import BADGES
from companion.core.clock import SECOND
from companion.core.people import animal_name
from companion.core.words import ENGLISH, LANGUAGES, speaking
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


def matches(seeds):
    for seed in range(seeds):
        for game, minds, options in MATCHES:
            with overhearing() as said:
                hear_family(game, minds, seed, **options)
            yield said


def is_turn_prompt(line):
    """Of those after the first round, which are the host's own."""
    return not line.is_news and len(line.wordings) > 1


def turn_prompts(language, helped, game, minds, options):
    """Every wording of all that a turn asks after the first round, with the longest stock names."""
    with speaking(language):
        names = sorted(map(animal_name, BADGES), key=len, reverse=True)
    found, what_is_new = set(), Memory.what_is_new

    def note(memory, speech):
        fresh = what_is_new(memory, speech)
        asked = [line for line in fresh if not line.is_news]
        # Monkeyland's occasion counts the moves. Durian's first round is read from the screen.
        if any(map(is_turn_prompt, asked)) and (game == "durian" or speech.occasion >= len(minds)):
            found.update(map(" ".join, product(*(line.wordings for line in asked))))
        return fresh

    with patch.object(Memory, "what_is_new", note):
        hear_family(game, minds, 1, language, names if helped else (), names, **options)
    return found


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
    heard = [*matches(seeds)]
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
        for language, helped in (*product(LANGUAGES, [False]), (ENGLISH, True)):
            wordings = {w for match in MATCHES for w in turn_prompts(language, helped, *match)}
            longest = max(sorted(wordings), key=partial(seconds, language))
            print(f"  {longest}")
            what = "with a helped child's hint" if helped else f"of {len(wordings)}"
            label = f"The longest turn prompt, {what}: {voices.name(language)}"
            yield Figure(label, seconds(language, longest), "s", None if helped else 2)
