"""Grimdark Warfare: one battle, from Recon to Aftermath."""
