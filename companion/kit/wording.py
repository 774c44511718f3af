"""What the cover says, column by column."""

from companion.kit.game_kit import Section

HOSTS = ("monkey-happy", "manager-calm")
TOOLS = Section(
    "hand",
    "You need",
    (
        "White card of 160 to 200 g/m², and a cereal box for the thick parts.",
        "Scissors or a craft knife, a ruler and glue.",
        "Round 25 mm NFC stickers, such as NTAG213, and a few spares. Use no foil, staples or "
        "metallic card: metal silences them.",
    ),
)
_MAKE = Section(
    "star",
    "Make the pieces",
    (
        "<b>1. Score</b> between the dotted fold marks, with a ruler and a blunt knife.",
        "<b>2. Cut</b> from mark to mark, or along the outline. Stop the knife short of the "
        "page's edge, so that the other marks stay in place.",
        "<b>3. Stick</b> a sticker on the blank side of each card and token, in the middle of one "
        "half. The guides on the last page find the spot. Never crease or cut a sticker.",
        "<b>4. Fold</b> with the pictures outside, glue, and leave to dry under a heavy book.",
    ),
)
_ENROL = Section(
    "reader",
    "Teach the table",
    (
        "Keep the pieces in the order that they are printed, left to right and row by row. The "
        "screen asks for them in that order.",
        "Start <b>companion enrol</b>, and tap each piece on the slot when the screen shows it. "
        "Skip any that have no sticker.",
    ),
)
_SECRETS = Section(
    "monkey-puzzled",
    "Keep the secrets",
    (
        "No monkey, and no back of a card or token, may look different from the rest. Use the "
        "same paper for them all, write nothing on them, and print a spoilt one again.",
    ),
)
MAKING = ((_MAKE,), (_ENROL, _SECRETS))
