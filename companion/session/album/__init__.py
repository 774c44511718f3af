"""The album: past matches, and what the players made of them."""
