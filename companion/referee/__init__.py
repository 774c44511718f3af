"""Arrivals, presses and time in; actions, prompts and repairs out."""
