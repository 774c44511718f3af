"""Simulated readers and buttons: simple ones, or the real drivers on the chip model."""
