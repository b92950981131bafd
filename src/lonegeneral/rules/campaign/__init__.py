"""Grimdark Warfare campaigns: one army, battle after battle."""
