"""Tracks and Turrets: cards decide how many activation dice a model rolls."""
