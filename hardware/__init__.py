"""The table's wiring and physical parts. `python -m hardware.build` redraws them."""
