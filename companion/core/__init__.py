"""What every game is made of, and the clock, errors and words that all parts share."""
