"""The sizes that paper shares with the printed and cardboard parts, in millimetres."""

STICKER = 25
CARD_WIDTH, CARD_HEIGHT = 88, 63
LIANA_PITCH = 90
MONKEY_WIDTH = 36
BASE = 40
TOKEN = 36
TOKEN_SQUARE = TOKEN + 6
