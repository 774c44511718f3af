"""Real readers and buttons, behind the `Backend` protocol."""
