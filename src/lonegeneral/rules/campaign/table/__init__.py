"""A campaign's battle, fought with miniatures.

Manual: campaign.md, "On the table".
"""
