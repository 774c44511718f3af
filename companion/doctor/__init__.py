"""The wiring doctor: what each reader and button is doing, and what to try next."""
