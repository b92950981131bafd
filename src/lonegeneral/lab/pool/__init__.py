"""Deck and Pool in the lab: the advisor and playtests."""
