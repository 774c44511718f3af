"""A table with no hardware: pieces, faults, a chip model and table scripts."""
