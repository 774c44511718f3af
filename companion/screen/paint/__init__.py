"""Pixels: layout boxes, colours, lettering and pictures, at any scale."""
