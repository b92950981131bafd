"""Tracks and Turrets in words."""
