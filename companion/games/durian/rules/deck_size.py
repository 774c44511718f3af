"""How small an owner's deck may be."""

from companion.core.errors import CompanionError
from companion.core.words import ngettext


def check_deck(deck: tuple[str, ...], players: int) -> None:
    """A card to deal to everybody, and one for everybody to draw."""
    if len(deck) < (least := 2 * players):
        words = ngettext(
            "This deck is too small: so many players need at least {count} card.",
            "This deck is too small: so many players need at least {count} cards.",
            least,
        )
        raise CompanionError(words.format(count=least))
