"""Where the IDs begin and end in all that a connected reader types.

Every character is taken for part of an ID, at any speed. An ID is whole when Enter ends it or
when it is an enrolled one. Time only tells when to stop waiting for the rest.
"""

import re
from collections.abc import Callable, Iterable
from enum import Enum, auto

from companion.core.clock import MILLISECOND, SECOND, Clock
from companion.sensing.keystrokes import ENTER, SHIFT
from companion.sensing.uids import TYPED, typed_uid

# After a pause the reader may have finished. After silence it is not waited for.
PAUSE = 250 * MILLISECOND
SILENCE = 2 * SECOND
_SHORTEST, _SHORTEST_WITH_NO_ENTER, _LONGEST = 4, 8, 64
# Four or seven bytes in hex, or ten digits.
_USUAL = re.compile(r"[0-9A-F]{8}|[0-9A-F]{10}|[0-9A-F]{14}")
# Eight characters may be only the head of one of these.
_FULL = re.compile(r"[0-9]{10}|[0-9A-F]{14}")
_REPEATED = re.compile(r"(.{8,}?)\1+")
# Stands for keys that were lost. No key has this meaning.
_GAP = "…"


class Heard(Enum):
    """What came of a key or a pause, if no ID did."""

    NOTHING = auto()
    PERSONS_KEY = auto()
    # The rest need a word on the screen.
    STRAY_KEYS = auto()
    UNCLEAR_ID = auto()
    UNCLEAR_ENTER = auto()


class TypedIds:
    def __init__(self, clock: Clock, enrolled: Callable[[], Iterable[str]] | None = None) -> None:
        """With `enrolled` UIDs, people type here too. Without, the reader is alone."""
        self._clock = clock
        self._shared = enrolled is not None
        self._enrolled = enrolled or frozenset
        # These count as enrolled here. Any things may be monkeys, and nothing enrols their tags.
        self._seen: set[str] = set()
        # None until the reader has shown it.
        self.sends_enter: bool | None = None
        self._text = ""
        self._has_paused = False
        self._struck_at = clock.now - SILENCE
        # What came before a silence: stray keys, or the head of an ID whose tail may yet come.
        self._head = ""
        # The last text that was not believed. It is if it comes again.
        self._doubted = ""
        self._enter_is_owed = False

    @property
    def under_way(self) -> bool:
        return bool(self._text) and self._clock.now - self._struck_at < PAUSE

    @property
    def is_stalled(self) -> bool:
        """The rest of an ID may yet come."""
        return bool(self._head)

    def may_hold(self, character: str) -> bool:
        """Whether this reader's IDs are likely to need that key."""
        if character in (ENTER, SHIFT) or character in "0123456789ABCDEF":
            return True
        return any(character in known for known in self._known())

    def id_at_end(self, text: str) -> str | None:
        """The end of a person's text, if it is an enrolled ID or has the form of one."""
        lengths = {*map(len, self._known())} or {8, 10, 14}
        tails = (text[-length:] for length in sorted(lengths, reverse=True))
        whole = (tail for tail in tails if _could_be_an_id(tail) and self._looks_whole(tail))
        return self._known_ending(text) or next(whole, None)

    def strike(self, character: str) -> str | Heard:
        """Take a key. Gives a tag's UID if that completes one."""
        if character == ENTER:
            return self._end() if self._text or self._head else self._lone_enter()
        if character == " " and not self._text and not (self._head and self.may_hold(" ")):
            return Heard.PERSONS_KEY
        if not self._text:
            self._has_paused = False
        self._text = (self._text + character)[-_LONGEST:]
        # Somebody who presses Space again and again must not put off being told why it fails.
        if character != SHIFT and (character != " " or self.may_hold(" ")):
            self._struck_at = self._clock.now
        return Heard.NOTHING

    def wait(self, until: int) -> str | Heard:
        """No other key had come by then. A slow frame is therefore no pause."""
        quiet = until - self._struck_at
        if not self._text or quiet < PAUSE:
            return Heard.NOTHING
        self._has_paused = True
        if found := self._whole_with_no_enter(silent=quiet >= SILENCE):
            if self._enter_is_owed or self._said_twice():
                self.sends_enter = False
            self._enter_is_owed = True
            return self._accept(found)
        if quiet < SILENCE:
            return Heard.NOTHING
        self._doubted = self._text.strip()
        self._head, self._text = (self._head + self._text)[-_LONGEST:], ""
        return Heard.UNCLEAR_ID if _could_be_an_id(self._doubted) else Heard.STRAY_KEYS

    def lose_keys(self) -> None:
        """Some keys went missing here, so what follows may be only a tail."""
        self._head, self._text, self._doubted = _GAP, "", ""

    def miss_enter(self) -> None:
        """Enter was let go. If its press was among the lost keys, no tail is to come."""
        if self._head == _GAP and not self._text:
            self.start_afresh()

    def start_afresh(self) -> None:
        """The reader is known to be between two IDs."""
        self._head = self._text = ""

    def _end(self) -> str | Heard:
        typed, fresh = (self._head + self._text).strip(), self._text.strip()
        found = self._whole_with_enter(typed, fresh)
        self.start_afresh()
        if not (found or fresh or _could_be_an_id(typed)):
            return Heard.PERSONS_KEY
        self._struck_at, self._enter_is_owed = self._clock.now, False
        if found:
            self.sends_enter = True
            return self._accept(found)
        self._doubted = typed
        return Heard.UNCLEAR_ID if len(typed) >= _SHORTEST else Heard.UNCLEAR_ENTER

    def _lone_enter(self) -> Heard:
        """It may be late for its ID, or the second of two that some readers send."""
        quiet = self._clock.now - self._struck_at
        owed = self._enter_is_owed and self.sends_enter is not False
        self._enter_is_owed = False
        if not owed:
            return Heard.NOTHING if quiet < PAUSE else Heard.PERSONS_KEY
        if quiet >= SILENCE:
            return Heard.UNCLEAR_ENTER
        self.sends_enter, self._struck_at = True, self._clock.now
        return Heard.NOTHING

    def _whole_with_enter(self, typed: str, fresh: str) -> str | None:
        if typed in self._known():
            return typed
        if _GAP not in typed and len(typed) >= _SHORTEST:
            # If the text looks whole both with its old head and without, it is not guessed at.
            two_readings = bool(self._head) and self._looks_whole(fresh)
            if not self._shared or (self._looks_whole(typed) and not two_readings):
                return typed
            if (fresh and typed == self._doubted) or self._may_be_the_first(typed):
                return self._known_ending(typed) or typed
        return self._known_ending(typed)

    def _may_be_the_first(self, typed: str) -> bool:
        """A reader may type IDs of any form, but it must not look as if somebody had joined in."""
        if self._known() or self._head or self._has_paused:
            return False
        return _could_be_an_id(typed) and not _USUAL.search(re.sub("[G-Z]", "", typed))

    def _whole_with_no_enter(self, silent: bool) -> str | None:
        typed, known = (self._head + self._text).strip(), self._known()
        # Nothing more is to come, as far as anybody can tell.
        over = silent and not self.sends_enter
        if ending := self._known_ending(typed):
            is_part_of_another = any(ending in other for other in known - {ending})
            return ending if over or not is_part_of_another else None
        if (twice := self._said_twice()) and (silent or not self.sends_enter):
            return twice
        if self._head:
            return None
        if self.sends_enter is False and any(_alike(typed, other) for other in known):
            is_longest = len(typed) >= max(10, *map(len, known))
            return typed if silent or is_longest else None
        if self._shared and not _FULL.fullmatch(typed):
            return None
        return typed if over and len(typed) >= _SHORTEST_WITH_NO_ENTER else None

    def _said_twice(self) -> str | None:
        """With no Enter between: a tag was tapped again, or it rests on the reader."""
        text = self._text.strip()
        if repeated := _REPEATED.fullmatch(text):
            return repeated[1]
        is_again = len(text) >= _SHORTEST_WITH_NO_ENTER and text == self._doubted
        return text if is_again and _could_be_an_id(text) else None

    def _accept(self, text: str) -> str:
        self._head = self._text = self._doubted = ""
        self._seen.add(uid := typed_uid(text))
        return uid

    def _known(self) -> set[str]:
        return {uid.removeprefix(TYPED) for uid in self._seen.union(self._enrolled())}

    def _known_ending(self, typed: str) -> str | None:
        """Whatever came before an enrolled ID was stray."""
        return max(filter(typed.endswith, self._known()), key=len, default=None)

    def _looks_whole(self, text: str) -> bool:
        return bool(_USUAL.fullmatch(text)) or any(_alike(text, each) for each in self._known())


def _alike(one: str, other: str) -> bool:
    """The same, but for the digits."""
    return re.sub("[0-9A-F]", "0", one) == re.sub("[0-9A-F]", "0", other)


def _could_be_an_id(text: str) -> bool:
    return len(text) >= _SHORTEST and any(map(str.isdigit, text))
