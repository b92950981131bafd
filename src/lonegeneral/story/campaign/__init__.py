"""A campaign in words: its journal, its chronicle, its roster and its memorial."""

from lonegeneral.story.campaign.teller import CampaignTeller

__all__ = ["CampaignTeller"]
