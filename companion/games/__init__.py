"""One folder a game, and the catalogue that lists them."""
