"""A warband's and a platoon's campaigns: all that differs from an army's.

Manual: histories.md, "What carries over".
"""
