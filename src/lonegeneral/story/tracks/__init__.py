"""Tracks and Turrets in words."""

from lonegeneral.story.tracks.teller import TracksTeller

__all__ = ["TracksTeller"]
