"""Jungle Companion: an RFID referee for the table games Monkeyland and Durian.

The public Python API is `companion.testing`. Every other module may change.
"""

__version__ = "1.0.0"
