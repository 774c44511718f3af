"""The palette, chosen to go with the pictures. A fourth pair of digits is opacity."""

INK = "#3A2317"
WHITE = "#FFFFFF"
CREAM = "#FFF4DC"
SAND = "#EED9AE"
FADED = "#B49B74"
WOOD = "#8A5630"
GOLD = "#FFC93C"
LEAF = "#3E9B3A"
SPROUT = "#8FE04A"
LIME = "#DDF0B4"
RED = "#D63B2F"
BLUSH = "#FFD3C2"
CANOPY = "#2A8A63"
UNDERGROWTH = "#124A3B"
SHADE = "#06281F70"
GLADE = "#FFF4DC26"
VEIL = "#06281FC8"
JUNGLE = "#1F6B47"
CORAL = "#F58A76"
FRUIT_GROUNDS = {
    "strawberry": "#FFD9D4",
    "banana": "#FFF0B0",
    "grape": "#E6D6F7",
    "durian": "#DCEFB8",
}
