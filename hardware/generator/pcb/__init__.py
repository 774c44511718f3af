"""The circuit board: its parts, their places and the tracks, written as KiCad files."""
