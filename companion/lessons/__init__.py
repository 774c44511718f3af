"""Lessons for teachers. Each has a plan and a worksheet, and a game's own are in its folder."""
