"""Lone General: a companion for solo tabletop wargamers."""
