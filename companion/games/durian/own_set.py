"""Reading an owner's own deck."""

import re
from pathlib import Path

from companion.core.errors import CompanionError, one_of
from companion.files.spreadsheets import hyphenated, read_rows
from companion.files.text import blame
from companion.games.durian.rules.cards import FRUITS, GORILLAS, build_deck

MAX_COPIES = 26
DECK_SIZES = range(10, 61)
_FACES = [
    *(
        f"{left}1-{right}{amount}"
        for left in FRUITS
        for right in FRUITS
        for amount in (2, 3)
        if left != right
    ),
    *GORILLAS,
]


def load_deck(path: Path) -> tuple[tuple[str, ...], dict[str, Path]]:
    counts: dict[str, int] = {}
    for where, (card, copies) in read_rows(path, ("card", "copies")):
        with blame(where):
            face = one_of(hyphenated(card), _FACES, "card")
            if face in counts:
                raise CompanionError(f"'{face}' is listed twice. Give it one row.")
            whole = re.fullmatch(r"(\d{1,9})(?:[.,]0{1,2})?", copies)
            if not whole or int(whole[1]) > MAX_COPIES:
                raise CompanionError(
                    f"The column 'copies' needs a whole number from 0 to {MAX_COPIES}, "
                    f"not '{copies[:20]}'."
                )
            counts[face] = int(whole[1])
    deck = build_deck(counts)
    if len(deck) not in DECK_SIZES:
        least, most = DECK_SIZES[0], DECK_SIZES[-1]
        raise CompanionError(f"{path}: a deck has {least} to {most} cards, not {len(deck)}.")
    return deck, {}


OWN_SET = load_deck
