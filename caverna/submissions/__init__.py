"""Reads a class's submissions and its roster, and tells whose work each submission is."""
