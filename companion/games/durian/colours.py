"""The colour behind each fruit, on the screen and on paper."""

FRUIT_GROUNDS = {
    "strawberry": "#FFD9D4",
    "banana": "#FFF0B0",
    "grape": "#E6D6F7",
    "durian": "#DCEFB8",
}
