"""Polls with time stamps in; arrivals and departures of pieces out."""
