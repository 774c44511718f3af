"""Records sentences before they are needed, the most urgent first."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.files.recordings import Recordings
from companion.sound.voices import Voices

# So many always fit among the recordings, and so never push one another out.
_MOST_AHEAD = 300
# In French, a no-break space stands before some marks, and stays with its sentence.
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?…]) +|\s*\n\s*")


class Sentence(NamedTuple):
    language: str
    words: str


class Expected(NamedTuple):
    language: str
    # The likeliest first. Each is a choice of wordings, the best first.
    lines: Sequence[Sequence[str]]


def sentences(language: str, texts: Iterable[str]) -> list[Sentence]:
    """Each is recorded by itself, so that one recording serves in many lines."""
    parts = (part for text in texts for part in _BETWEEN_SENTENCES.split(text))
    return [Sentence(language, part) for part in parts if any(map(str.isalnum, part))]


class Studio:
    """One thread calls `record_next`. Any other may set the two lists, and take recordings."""

    def __init__(self, voices: Voices, recordings: Recordings) -> None:
        # What is waiting to be said, and what may be said later.
        self.due: tuple[Sentence, ...] = ()
        self.expected = Expected("", ())
        self._voices, self._recordings = voices, recordings
        # By voice and words: what the disk refused. Empty where the voice failed.
        self._unkept: dict[tuple[str, str], bytes] = {}

    @property
    def warming_up(self) -> bool:
        return self._voices.warming_up

    def has(self, language: str, text: str) -> bool:
        return all(self._recordings.has(*self._key(each)) for each in sentences(language, [text]))

    def recording(self, sentence: Sentence) -> bytes | None:
        """None if it is still to come, and empty if it never will."""
        key = self._key(sentence)
        return self._recordings.get(*key) or self._unkept.get(key)

    def record_next(self) -> bool:
        """Returns whether there was anything to do."""
        wanted = dict.fromkeys((*self.due, *self._ahead()))
        keys = {self._key(sentence): sentence for sentence in wanted}
        self._unkept = {key: wav for key, wav in self._unkept.items() if key in keys}
        for key, sentence in keys.items():
            if key not in self._unkept and not self._recordings.has(*key):
                wav = self._voices.record(*sentence)
                if not (wav and self._recordings.keep(*key, wav)):
                    self._unkept[key] = wav
                return True
        return False

    def _ahead(self) -> list[Sentence]:
        """One way to say each line comes before variety."""
        language, lines = self.expected
        unsayable = [line for line in lines if not any(self.has(language, w) for w in line)]
        first = (line[0] for line in (*unsayable, *lines))
        second = (line[1] for line in lines if len(line) > 1)
        return sentences(language, dict.fromkeys((*first, *second)))[:_MOST_AHEAD]

    def _key(self, sentence: Sentence) -> tuple[str, str]:
        return self._voices.name(sentence.language), sentence.words
