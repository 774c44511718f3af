"""What the cover says, column by column."""

from companion.core.words import N_
from companion.kit.game_kit import Section

HOSTS = ("monkey-happy", "manager-calm")
TOOLS = Section(
    "hand",
    N_("You need"),
    (
        N_("White card of 160 to 200 g/m², and a cereal box for the thick parts."),
        N_("Scissors or a craft knife, a ruler and glue."),
        N_(
            "Round 25 mm NFC stickers, such as NTAG213, and a few spares. Use no foil, staples or "
            "metallic card: metal silences them."
        ),
    ),
)
_MAKE = Section(
    "star",
    N_("Make the pieces"),
    (
        N_("<b>1. Score</b> between the dotted fold marks, with a ruler and a blunt knife."),
        N_(
            "<b>2. Cut</b> from mark to mark, or along the outline. Stop the knife short of the "
            "page's edge, so that the other marks stay in place."
        ),
        N_(
            "<b>3. Stick</b> a sticker on the blank side of each card and token, in the middle of "
            "one half. The guides on the last page find the spot. Never crease or cut a sticker."
        ),
        N_("<b>4. Fold</b> with the pictures outside, glue, and leave to dry under a heavy book."),
        N_(
            "<b>Take care:</b> the knife is for an adult. Small parts can choke, so keep them from "
            "children under three."
        ),
    ),
)
_ENROL = Section(
    "reader",
    N_("Teach the table"),
    (
        N_(
            "Keep the pieces in the order that they are printed, left to right and row by row. The "
            "screen asks for them in that order."
        ),
        N_(
            "Open <b>Settings</b>, <b>Table</b>, and then <b>Tags</b>. With a new USB reader, "
            "choose <b>Connect a reader</b> there."
        ),
        N_("Tap each piece on the slot when the screen shows it. Skip any that have no sticker."),
    ),
)
_SECRETS = Section(
    "monkey-puzzled",
    N_("Keep the secrets"),
    (
        N_(
            "No monkey, and no back of a card or token, may look different from the rest. Use the "
            "same paper for them all, write nothing on them, and print a spoilt one again."
        ),
    ),
)
MAKING = ((_MAKE,), (_ENROL, _SECRETS))
