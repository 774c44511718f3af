"""Rules only: a frozen state and an action in, a new state out. No I/O, clock or global random."""
