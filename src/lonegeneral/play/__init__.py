"""Saved games in play: the calls that the browser, the terminal and the library share."""
