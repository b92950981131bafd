"""Grimdark Warfare campaigns: one army, battle after battle.

Manual: campaign.md, "The gauntlet".
"""
