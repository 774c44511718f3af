"""The Inside view on the screen: a pipeline beside the game, and its controls below."""
