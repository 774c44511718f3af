"""The sizes that paper shares with the printed and cardboard parts, and the screen's colours."""

STICKER = 25
CARD_WIDTH, CARD_HEIGHT = 88, 63
LIANA_PITCH = 90
MONKEY_WIDTH = 36
BASE = 40
TOKEN = 36

INK = "#3A2317"
WHITE = "#FFFFFF"
CREAM = "#FFF4DC"
SAND = "#EED9AE"
FADED = "#B49B74"
WOOD = "#8A5630"
GOLD = "#FFC93C"
LIME = "#DDF0B4"
BLUSH = "#FFD3C2"
JUNGLE = "#1F6B47"
FRUIT_GROUNDS = {
    "strawberry": "#FFD9D4",
    "banana": "#FFF0B0",
    "grape": "#E6D6F7",
    "durian": "#DCEFB8",
}
