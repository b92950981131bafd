"""Grimdark Warfare: one battle, from Recon to Aftermath.

Manual: battle.md, "Grimdark Warfare: a battle".
"""
