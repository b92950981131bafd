"""Text with slots in it, such as "{a} was found asleep at {place}".

Manual: campaign.md, "Story events".
"""

from lonegeneral.engine.slots import check_slots, could_give, fill, inline, slots_in

__all__ = ["check_slots", "could_give", "fill", "inline", "slots_in"]
