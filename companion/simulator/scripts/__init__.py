"""The simulated table in the players' words, for table scripts and pytest suites."""
