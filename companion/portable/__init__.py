"""Code that runs on CPython and on MicroPython: relative imports, and no `typing` at run time.

Nothing here sleeps or reads a clock. Whatever must wait is a generator that yields microseconds.
"""
