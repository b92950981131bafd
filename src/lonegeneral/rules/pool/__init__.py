"""Deck and Pool: the loop, and the figures, settings and scenarios above it."""
