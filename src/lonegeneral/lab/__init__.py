"""Odds, advice and playtests. The only room that uses NumPy."""
