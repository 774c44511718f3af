"""Robots that pupils write: one Python file each, with a function `choose`."""
