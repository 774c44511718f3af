"""Robots, reviews and experiments. They use the rules alone: no readers, clock or screen."""
