"""A choice of operations each turn. `offers` and `sequels` know nothing of how one is fought.

Manual: campaign.md, "Operations".
"""
